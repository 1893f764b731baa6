"""A PDF's boxes as title, headings and paragraphs, without sidebars, captions, tables and footnotes."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import median

from assistant.papers import names
from assistant.papers.abstracts import is_prose
from assistant.papers.blocks import Block, Kind, tidy
from assistant.papers.pdf_layout import Box, ends_sentence, in_reading_order, line_pitches, make_boxes, paragraphs
from assistant.papers.pdf_lines import Line, Type, read_lines

_MASTHEAD = re.compile(r"\b(?:journal|proceedings|volume|vol\.|www|preprint|open access)\b|article$", re.IGNORECASE)
_IMPRINT = re.compile(r"(?:https?://|DOI:? |©|\W?Correspond(?:ence|ing author))", re.IGNORECASE)
_CITATION_LINE = re.compile(r"doi\.org/|\bdoi: ?10\.", re.IGNORECASE)
_WORD = re.compile(r"[^\W\d]{3}")
_LABELLED = re.compile(r"[A-Z][A-Za-z ]{2,30}:")
_MOST_SCRAPS = 100
_FRONT_PAGES = 3
_FULL_LINE = 30


@dataclass(frozen=True)
class _Body:
    type: Type
    width: float


def read_pdf(content: bytes) -> Iterator[Block]:
    document = read_lines(content)
    if not any(document.pages):
        return
    body, pitches = _find_body(document.pages), line_pitches(document.pages)
    pages = [make_boxes(lines, pitches) for lines in document.pages if lines]
    if title := _find_title(pages[0], body, document.stated_title):
        yield Block(Kind.TITLE, title.text)
        pages[0] = [box for box in pages[0] if box.top > title.top]
    usual_headings = {box.type for page in pages for box in page if names.BODY.fullmatch(names.name_of(box.text))}
    blocks: list[Block] = []
    # Sizes of type that have stood under a heading, as a smaller one does for the methods in some journals.
    sizes = {body.type.size}
    before_headings = True
    for number, boxes in enumerate(pages):
        for box in in_reading_order([box for box in boxes if not _is_aside(box, boxes, body)]):
            for block in _blocks(box, body, usual_headings):
                if block.kind is Kind.HEADING:
                    before_headings = before_headings and not names.is_known(block.text)
                    blocks.append(block)
                    continue
                under_heading = bool(blocks) and blocks[-1].kind is Kind.HEADING and names.is_known(blocks[-1].text)
                opens_abstract = number < _FRONT_PAGES and block.text.lower().startswith("abstract")
                if is_prose(block) and (under_heading or opens_abstract):
                    sizes.add(block.size)
                may_be_abstract = before_headings and number == 0 and block.words > 60
                if block.size in sizes or block.size > body.type.size - 0.4 or may_be_abstract:
                    _append(blocks, block)
    yield from _without_labels(blocks)


def _find_body(pages: Sequence[Sequence[Line]]) -> _Body:
    lines = [line for page in pages for line in page]
    references = (i for i, line in enumerate(lines) if i > 20 and names.REFERENCES.fullmatch(names.name_of(line.text)))
    lines = lines[: next(references, None)]
    full = [line for line in lines if len(line.text) > _FULL_LINE] or lines
    ((kind, _),) = Counter(line.type for line in full).most_common(1)
    return _Body(kind, median(line.right - line.left for line in full if line.type == kind))


def _find_title(boxes: list[Box], body: _Body, stated: str) -> Box | None:
    """The one that the file's properties name, or else the largest type that is not the journal's name."""

    def letters(text: str) -> str:
        return re.sub(r"\W", "", tidy(text).lower())

    def rank(box: Box) -> tuple[bool, bool, float, float]:
        words = len(box.text.split())
        masthead = words < 4 or (words < 9 and bool(_MASTHEAD.search(box.text)))
        return words > 3 and letters(box.text) == letters(stated), not masthead, box.type.size, -box.top

    large = [box for box in boxes if box.type.size > body.type.size + 0.5 and not names.is_known(box.text)]
    first_prose = min(
        (box.top for box in boxes if len(box.text.split()) > 80 and box.right - box.left > 0.8 * body.width),
        default=1e6,
    )
    return max((box for box in large if box.top < first_prose and len(box.text.split()) <= 50), key=rank, default=None)


def _is_aside(box: Box, page: list[Box], body: _Body) -> bool:
    """A caption, an imprint, or small type in a narrow column beside the text."""
    if names.CAPTION.match(box.text) and (box.type != body.type or not box.lines[0].uniform or len(box.lines) <= 2):
        return True
    if _IMPRINT.match(box.text):
        return True
    narrow = box.right - box.left < 0.6 * body.width and box.type.size < body.type.size - 0.4
    columns = [other for other in page if len(other.lines) > 2 and other.right - other.left > 0.8 * body.width]
    in_column = any(box.overlaps(column) for column in columns)
    return narrow and not (in_column and len(box.lines) <= 2) and not names.is_known(box.text)


def _blocks(box: Box, body: _Body, usual_headings: set[Type]) -> Iterator[Block]:
    for part in paragraphs(box):
        text, kind = part.text, part.type
        if len(part.lines) == 1 and _CITATION_LINE.search(text) and not text.endswith("."):
            continue
        numbered = names.numbered_level(text)
        brief = len(part.lines) <= 3 and len(text.split()) <= 25 and not text[0].islower() and _WORD.search(text)
        other_type = kind.font != body.type.font or kind.size > body.type.size
        marked = (other_type and all(line.uniform for line in part.lines)) or text.isupper()
        marked = (marked or bool(numbered and len(text.split()) <= 8)) and not text.endswith((".", ","))
        if brief and (marked or names.is_known(text)):
            # Numbering outranks size, then come capitals, and then the type of "Methods" and its like.
            rank = -kind.size - 0.2 * text.isupper() - 0.1 * (kind in usual_headings)
            yield Block(Kind.HEADING, text, numbered - 100 if numbered else rank)
        else:
            wide = part.right - part.left > 1.3 * body.width
            yield Block(Kind.PARAGRAPH, text, size=kind.size, set_apart=kind != body.type or wide)


def _append(blocks: list[Block], paragraph: Block) -> None:
    """Joins a paragraph to its beginning in the column or on the page before, past the scraps of a table."""
    for index in reversed(range(max(len(blocks) - _MOST_SCRAPS, 0), len(blocks))):
        earlier = blocks[index]
        if earlier.kind is Kind.HEADING and names.is_known(earlier.text):
            break
        if is_prose(earlier) and abs(earlier.size - paragraph.size) <= 0.3:
            unfinished = index == len(blocks) - 1 and earlier.words > 12 and is_prose(paragraph)
            if (paragraph.text[0].islower() or unfinished) and not ends_sentence(earlier.text):
                blocks[index:] = [replace(earlier, text=f"{earlier.text}\n{paragraph.text}")]
                return
            break
    blocks.append(paragraph)


def _without_labels(blocks: list[Block]) -> list[Block]:
    """Without the scraps of figures and tables: what is neither a sentence nor a heading over one."""
    kept: list[Block] = []
    headings_since_prose = 3
    for block in reversed(blocks):
        if block.kind is Kind.HEADING:
            headings_since_prose += 1
            keep = headings_since_prose <= 2 or names.is_known(block.text)
        else:
            keep = (
                is_prose(block) or (block.words > 2 and ends_sentence(block.text)) or bool(_LABELLED.match(block.text))
            )
            headings_since_prose = 0 if keep else 3
        if keep or block is blocks[0]:
            kept.append(block)
    return kept[::-1]
