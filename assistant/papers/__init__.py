"""Reads a paper from a file or from pasted text. Each format gives blocks, and `structure` makes a `Paper` of them."""
