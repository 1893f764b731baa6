"""Plain text, as it is saved or pasted: a paragraph a line, or wrapped."""

import re
from collections.abc import Iterator
from statistics import quantiles

from assistant.papers import names
from assistant.papers.blocks import Block, Kind
from assistant.text.cleaning import blank_out

_ENDS_SENTENCE = re.compile(r"[.?!:][\"'”’)\]]*(?: ?\[?[\d,–-]{1,20}\]?)?$")
_RULE_OR_PAGE_NUMBER = re.compile(r"[-=_*]{3,}|\d{1,4}|[Pp]age \d+(?: of \d+)?")
_WIDEST_WRAP = 200
_MOST_HEADING_WORDS = 12


def read_plain(text: str) -> Iterator[Block]:
    lines = [
        line.strip() for line in blank_out("\n".join(text.splitlines()), latex=False).replace("\0", "").split("\n")
    ]
    lines = [line for line in lines if not _RULE_OR_PAGE_NUMBER.fullmatch(line)]
    lengths = [len(line) for line in lines if line]
    width = quantiles(lengths, n=10, method="inclusive")[-1] if len(lengths) > 1 else 0
    paragraph: list[str] = []
    filled = [(line, index > 0 and not lines[index - 1]) for index, line in enumerate(lines) if line]
    for (line, _), (following, gap) in zip(filled, [*filled[1:], ("", True)][: len(filled)], strict=True):
        if not paragraph and _is_heading(line, following, width):
            yield Block(Kind.HEADING, line, names.numbered_level(line))
            continue
        paragraph.append(line)
        finished = bool(_ENDS_SENTENCE.search(line))
        short = width > _WIDEST_WRAP or len(line) + len(following.partition(" ")[0]) < 0.85 * width
        runs_on = following[:1].islower() and not finished
        announced = not following[:1].islower() and names.is_known(following)
        if not runs_on and (gap or short or announced):
            yield Block(Kind.PARAGRAPH, "\n".join(paragraph))
            paragraph = []


def _is_heading(line: str, following: str, width: float) -> bool:
    if names.is_known(line):
        return not (following[:1].islower() and following.partition(" ")[0].islower())
    marked = line.isupper() or names.numbered_level(line) is not None
    brief = len(line.split()) <= _MOST_HEADING_WORDS and len(line) < 0.8 * width
    return marked and brief and line[-1] not in ".,;" and not following[:1].islower()
