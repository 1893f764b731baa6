"""Lookahead: a local writing assistant for scientific abstracts."""

from assistant.checks.checklists import Item
from assistant.checks.findings import Finding
from assistant.errors import InputError, WeightsError
from assistant.exporting import Export, export_draft
from assistant.forecasting import Forecast, Sentence, forecast
from assistant.papers.reading import read_paper
from assistant.papers.structure import Paper, Section
from assistant.reviewing import Review, review
from assistant.summarizing import Scores, Summary, score_summary, summarize
from assistant.summary.composing import SummarySentence

__all__ = [
    "Export",
    "Finding",
    "Forecast",
    "InputError",
    "Item",
    "Paper",
    "Review",
    "Scores",
    "Section",
    "Sentence",
    "Summary",
    "SummarySentence",
    "WeightsError",
    "export_draft",
    "forecast",
    "read_paper",
    "review",
    "score_summary",
    "summarize",
]
