"""Lookahead: a local writing assistant for scientific abstracts."""

from assistant.errors import InputError, WeightsError
from assistant.forecasting import Forecast, Sentence, forecast
from assistant.papers.reading import read_paper
from assistant.papers.structure import Paper, Section

__all__ = ["Forecast", "InputError", "Paper", "Section", "Sentence", "WeightsError", "forecast", "read_paper"]
