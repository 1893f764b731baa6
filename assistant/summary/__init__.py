"""The summariser's steps that need no network: a paper's sentences, what is known of each, the choice, the checks."""
