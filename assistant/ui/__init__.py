"""The Gradio page: one module a tab, and the server around them."""
