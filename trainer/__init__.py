"""Training, evaluation and benchmarks. Run `python -m trainer --help`."""
