"""Measured results of the papers' experiments, and the report that the trainer writes and the page shows."""
