"""Reading typed and pasted text. Nothing here imports torch."""
