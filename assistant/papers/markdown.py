"""Markdown, with the title and the abstract of a YAML header as Pandoc and Quarto have them."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise

import yaml
from markdown_it import MarkdownIt
from markdown_it.token import Token

from assistant.papers.blocks import Block, Kind

_HEADER = re.compile(r"\s*---\r?\n(.{0,20000}?)\r?\n(?:---|\.\.\.)\r?\n", re.DOTALL)
_PANDOC = re.compile(r" ?\[[^\[\]@]{0,60}@[^\[\]]{1,400}\]| ?\[\^[\w-]{1,30}\]| ?\{[#.-][^{}]{0,100}\}|^:::.*")
_MARKED_HEADING = re.compile(r"^#{1,6} \S", re.MULTILINE)


def looks_like_markdown(text: str) -> bool:
    return bool(_HEADER.match(text) or _MARKED_HEADING.search(text))


def read_markdown(text: str) -> Iterator[Block]:
    parser = MarkdownIt("commonmark").enable("table")
    if header := _HEADER.match(text):
        text = text[header.end() :]
        with suppress(yaml.YAMLError, RecursionError, AttributeError):
            fields = yaml.load(header[1], yaml.BaseLoader)
            for name, kind in (("title", Kind.TITLE), ("abstract", Kind.ABSTRACT)):
                if isinstance(value := fields.get(name), str):
                    yield from (Block(kind, _text(parser.parseInline(part)[0])) for part in value.split("\n\n"))
    tokens = parser.parse(text)
    for opening, token in pairwise(tokens):
        if opening.type == "heading_open":
            yield Block(Kind.HEADING, _text(token), int(opening.tag[1]))
        elif opening.type == "paragraph_open" and not token.content.startswith("[^"):
            yield Block(Kind.PARAGRAPH, _text(token))


def _text(inline: Token) -> str:
    parts = (
        "\n" if child.type.endswith("break") else child.content if child.type in ("text", "code_inline") else ""
        for child in inline.children or ()
    )
    return _PANDOC.sub("", "".join(parts))
