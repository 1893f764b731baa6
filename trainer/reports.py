"""Writes the report on whatever results a run's folder holds."""

from pathlib import Path

from assistant.results.documents import html_document, markdown
from assistant.results.report import full_report


def write_reports(out: Path) -> None:
    sections = full_report(out)
    (out / "report.md").write_text(markdown(sections), encoding="utf-8")
    (out / "report.html").write_text(html_document(sections), encoding="utf-8")
