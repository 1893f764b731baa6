"""Lookahead: a local writing assistant for scientific abstracts."""

from assistant.errors import InputError, WeightsError
from assistant.forecasting import Forecast, Sentence, forecast

__all__ = ["Forecast", "InputError", "Sentence", "WeightsError", "forecast"]
