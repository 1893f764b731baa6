"""What every format's reader yields, and the spelling that they share."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto

from assistant.text.cleaning import mend_line_ends

_LIGATURE = re.compile("[\ufb00-\ufb06]")
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\xad\u200b-\u200f\u2060\ufeff\ufffc\ufffe\ud800-\udfff]")
RAISED = str.maketrans("0123456789+-−–", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻")
_EXPONENT = re.compile(r"[+\-−–]?\d{1,3}|\d?[+\-−]")
_CITATION = re.compile(r"\d{1,3}(?: ?[,–-] ?\d{1,3}){0,30},?")
_TAKES_ANY_EXPONENT = re.compile(r"(?:(?<![\d.])10|[\s(]|^)$")
_TAKES_SQUARE = re.compile(r"(?<![^\W\d])(?:[cdkmnµμ]m|[^\W\d]|[Cc]hi|ft)$")


class Kind(Enum):
    TITLE = auto()
    ABSTRACT = auto()  # a paragraph that the file itself marks as one of the abstract
    HEADING = auto()
    PARAGRAPH = auto()


@dataclass(frozen=True)
class Block:
    kind: Kind
    text: str
    # Of a heading: a smaller one stands above a larger. None where the file does not say.
    level: float | None = None
    # In a PDF: the size of the type, and whether it is set apart from the body's.
    size: float = 0
    set_apart: bool = False

    @property
    def words(self) -> int:
        return len(self.text.split())


def tidy(text: str) -> str:
    """One line of whole words. Unlike in a draft, raised digits stay raised, so that 10⁶ never becomes 106."""
    text = _LIGATURE.sub(lambda match: unicodedata.normalize("NFKC", match[0]), unicodedata.normalize("NFC", text))
    return " ".join(_INVISIBLE.sub("", mend_line_ends(text.replace("\u2010", "-"))).split())


def join_runs(runs: Iterable[tuple[str, bool]]) -> str:
    """Pieces of text, each raised or not. Raised digits are an exponent, or else a citation: "risk [3,4]"."""
    parts: list[str] = []
    raised = ""
    for text, is_raised in [*runs, ("", False)]:
        if is_raised:
            raised += text
            continue
        if raised:
            parts.append(_superscript("".join(parts[-8:])[-8:], raised))
            raised = ""
        parts.append(text)
    return "".join(parts)


def _superscript(before: str, raised: str) -> str:
    text, space = raised.strip(), raised[len(raised.rstrip()) :]
    squared = text in ("2", "3") and _TAKES_SQUARE.search(before)
    if _EXPONENT.fullmatch(text) and (squared or _TAKES_ANY_EXPONENT.search(before) or not text.isdigit()):
        return text.translate(RAISED) + space
    return f" [{text.rstrip(',')}]{space}" if _CITATION.fullmatch(text) else raised
