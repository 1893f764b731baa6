"""The Results tab: the report on the models that ship."""

from assistant.results.documents import html
from assistant.results.lookahead import Results
from assistant.results.lookahead_report import report
from assistant.ui.parts import add_part


def results_tab(results: Results) -> None:
    add_part("results.html", ("charts.js", "results.js"), value=html(report(results)))
