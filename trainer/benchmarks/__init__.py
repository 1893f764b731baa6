"""What is timed: keystrokes, the page, a summary, and many people at once."""
