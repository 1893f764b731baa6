"""The draft model: its examples, training, export, evaluation and benchmark."""
