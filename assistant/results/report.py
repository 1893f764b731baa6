"""One report on both papers, from the results that a folder holds."""

from pathlib import Path

from assistant.results import cgu, cgu_report, lookahead, lookahead_report
from assistant.results.documents import Section


def full_report(folder: Path) -> list[Section]:
    first, second = folder / lookahead.FILE, folder / cgu.FILE
    return [
        *(lookahead_report.report(lookahead.read_results(first)) if first.exists() else ()),
        *(cgu_report.report(cgu.read_results(second)) if second.exists() else ()),
    ]
