"""The Results tab: the report on the models that ship."""

from collections.abc import Sequence

from assistant.results.documents import Section, html
from assistant.ui.parts import add_part


def results_tab(report: Sequence[Section]) -> None:
    add_part("results.html", ("charts.js", "results.js"), value=html(report))
