"""Finds a paper's abstract among its blocks: by the file's own marking, by its heading, or by its place."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from assistant.papers import names
from assistant.papers.blocks import Block, Kind
from assistant.text.headings import Heading, Role, match_heading

_FEWEST_WORDS = 30
_MOST_WORDS = 700
_FEWEST_LABELS = 3
_SENTENCE_END = re.compile(r"[.?!][\"'”’)\]]*(?: \[[\d, –-]+\])?$")
_KEYWORDS = re.compile(r"(?:^| )(?:Key ?[Ww]ords?|KEY ?WORDS?|Index Terms)(?: ?[:—–.]| [A-Z])|(?:^| )(?:©|Copyright ©)")


@dataclass(frozen=True)
class Found:
    text: str
    # The index of the first block after it.
    end: int


def is_prose(block: Block) -> bool:
    """Unlike a list of authors or an address, it is mostly in lower case."""
    words = block.text.split()
    in_lower_case = sum(not word[0].isupper() and word[0].isalpha() for word in words)
    return block.kind is Kind.PARAGRAPH and len(words) >= 6 and in_lower_case >= 0.45 * len(words)


def find_abstract(blocks: Sequence[Block], *, titled: bool) -> Found | None:
    if marked := [index for index, block in enumerate(blocks) if block.kind is Kind.ABSTRACT]:
        return _found(blocks, marked[0], marked[-1] + 1)
    headings = [(index, names.name_of(b.text)) for index, b in enumerate(blocks) if b.kind is Kind.HEADING]
    body = next((index for index, name in headings if names.BODY.fullmatch(name)), len(blocks))
    for index, name in headings:
        # Further on, "Summary" is a paper's conclusion.
        is_abstract = names.ABSTRACT.fullmatch(name) and ("abstract" in name or index < body)
        if is_abstract and (end := _end(blocks, index + 1)) > index + 1:
            return _found(blocks, index + 1, end)
    return _labelled(blocks, body) or (_by_place(blocks, body) if titled else None)


def _label(block: Block) -> Heading | None:
    """The label of a structured abstract that the block is, or begins with."""
    whole = block.kind is Kind.HEADING
    found = match_heading(block.text.rstrip(":.") + ":" if whole else block.text[:200], 0)
    if not found or (whole and found[1] < len(block.text)):
        return None
    return found[0] if found[0].sections or found[0].role is Role.END_MATTER else None


def is_label(text: str) -> bool:
    """Whether the text is only a label, such as "Objective" or "Trial registration"."""
    return len(text) < 60 and _label(Block(Kind.HEADING, text)) is not None


def _end(blocks: Sequence[Block], start: int) -> int:
    """Where an abstract ends that starts here."""
    structured = start < len(blocks) and _label(blocks[start]) is not None
    size, words, concluded = None, 0, False
    paragraph_ends: list[int] = []
    end = start
    for block in blocks[start:]:
        label = _label(block) if structured else None
        if _KEYWORDS.match(block.text) or (block.kind is Kind.HEADING and not structured):
            break
        if concluded and label and label.role is Role.SECTION and "conclusions" not in label.sections:
            break
        if block.kind is Kind.HEADING:
            name = names.name_of(block.text)
            if (words and names.OPENING.fullmatch(name) and (name == "introduction" or words > 150)) or (
                not label and (concluded or names.is_known(block.text))
            ):
                break
        else:
            if size is not None and abs(block.size - size) > 0.3:
                break
            size, words = block.size, words + block.words
            if words > _MOST_WORDS and paragraph_ends:
                # The body follows without a heading of its own.
                return _last_labelled(blocks, paragraph_ends) if structured else paragraph_ends[0]
            paragraph_ends.append(end + 1)
        concluded = concluded or bool(label and "conclusions" in label.sections)
        end += 1
    return paragraph_ends[-1] if paragraph_ends else start


def _last_labelled(blocks: Sequence[Block], paragraph_ends: list[int]) -> int:
    labelled = [end for end in paragraph_ends if _label(blocks[end - 1]) or blocks[end - 2].kind is Kind.HEADING]
    return (labelled or paragraph_ends)[-1]


def _labelled(blocks: Sequence[Block], body: int) -> Found | None:
    """A structured abstract without the word "Abstract", which a body has to follow."""
    start = next((index for index, block in enumerate(blocks[: body + 1]) if _label(block)), None)
    if start is None:
        return None
    end = _end(blocks, start)
    sections = {label.sections for block in blocks[start:end] if (label := _label(block)) and label.sections}
    starts_anew = any(
        block.kind is Kind.HEADING and names.OPENING.fullmatch(names.name_of(block.text)) for block in blocks[end:]
    )
    run_in = blocks[start].kind is Kind.PARAGRAPH
    return _found(blocks, start, end) if len(sections) >= _FEWEST_LABELS and (starts_anew or run_in) else None


def _by_place(blocks: Sequence[Block], body: int) -> Found | None:
    """The first paragraph under a title, if its type sets it apart or the introduction is still to come."""
    front = [
        index
        for index, block in enumerate(blocks[:body])
        if is_prose(block) and block.words >= _FEWEST_WORDS and _SENTENCE_END.search(_without_keywords(block.text))
    ]
    if not front or blocks[front[0]].words > _MOST_WORDS:
        return None
    start = front[0]
    if start and blocks[start - 1].kind is Kind.HEADING and names.is_known(blocks[start - 1].text):
        return None
    if body < len(blocks) and names.OPENING.fullmatch(names.name_of(blocks[body].text)):
        return _found(blocks, start, _end(blocks, start))
    return _found(blocks, start, start + 1) if blocks[start].set_apart else None


def _without_keywords(text: str) -> str:
    return _KEYWORDS.split(text, maxsplit=1)[0]


def _found(blocks: Sequence[Block], start: int, end: int) -> Found:
    """Labels are run in: "Methods: We ..."."""
    text = "".join(
        f"{block.text.rstrip(':.')}: " if block.kind is Kind.HEADING else f"{_without_keywords(block.text)}\n\n"
        for block in blocks[start:end]
    )
    return Found(text.strip(), end)
