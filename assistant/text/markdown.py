"""Text that stays text in Markdown, with no more backslashes than it needs."""

import re

_MARK = re.compile(
    r"[\\`*\[\]|$~^]|<(?=\S)(?![\d=.])|&(?=#?\w+;)|(?<![^\W_])_|_(?![^\W_])"
    r"|^[#>]|^[+-](?=[ +-]|$)|(?<= )#+$"
)
_LIST_NUMBER = re.compile(r"^(\d+)([.)](?: |$))")


def escape_markdown(text: str) -> str:
    """On one line."""
    return _LIST_NUMBER.sub(r"\1\\\2", _MARK.sub(r"\\\g<0>", " ".join(text.split())))
