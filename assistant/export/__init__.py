"""A draft as a journal wants it: arranged under its headings, and written in a file format."""
