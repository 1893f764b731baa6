"""pylatexenc's parser, kept quiet and within a bound."""

import logging
from typing import Any

from pylatexenc.latexwalker import LatexWalker

# Its warnings quote the text, which is never logged.
logging.getLogger("pylatexenc").setLevel(logging.CRITICAL + 1)

_READS_A_CHARACTER = 8


class _Bounded(LatexWalker):
    """It goes back after an unclosed "[", and each further one would double the time."""

    reads = 0

    def get_token(self, *arguments: Any, **options: Any) -> Any:
        self.reads += 1
        if self.reads > _READS_A_CHARACTER * (len(self.s) + 100):
            raise TimeoutError
        return super().get_token(*arguments, **options)


def parse_latex(source: str, context: Any = None) -> list[Any]:
    return _Bounded(source, latex_context=context, tolerant_parsing=True).get_latex_nodes()[0]
