"""Undoing what PDF, Word, Markdown and LaTeX do to text. Training and serving both read text through here."""

import re
import unicodedata

from assistant.text import latex as tex
from assistant.text.lexicon import keeps_hyphen, lexicon, usual_spelling
from assistant.text.tracked import Tracked, strike_out

_LINE_END = re.compile(r"\r\n?|[\v\f\x85\u2028]")
_PARAGRAPH_END = re.compile("\u2029")
_SOFT_BREAK = re.compile("[\xad\x02\ufffe][ \t]*\n[ \t]*")
_UNUSUAL = re.compile(r"[^ -~\n][\u0300-\u036f]*|[a-zA-Z][\u0300-\u036f]+")
_SPACES = re.compile(r" +\n *|\n +| {2,}")
_BROKEN_WORD = re.compile(r"(?<![^\W_])([^\W_]{1,40})-\n{1,2}(?=([^\W_]{1,40}))")
_BREAK_AFTER_JOINER = re.compile(r"(?<=[^\s-][–—/-])\n(?=\w)(?!(?:and|or|to)\b)")
_BLANK_LINE_IN_SENTENCE = re.compile(
    r"(?<=[^.?!\n])\n{2,}(?=[a-z]+\b(?!:)|[(<>=]|\d(?![.)] ))"
    r"|(?:(?<=[,;<>=])|(?<= (?:of|in|to|by|vs))|(?<= (?:the|and|for|vs\.))|(?<= with))\n{2,}"
)
_TITLE_LINE = re.compile(r"^[*#_ ]{0,5}title[*_ ]{0,3}:(.*)", re.IGNORECASE | re.MULTILINE)
_NUMBERED_LINE = re.compile(r"\n[ \t]{0,8}(\d{1,4})(?=\s)")
_FEWEST_NUMBERED_LINES = 3

_BOLD = re.compile(r"\*\*|^#+ ")
_ITALIC_OPENER = re.compile(r"(?<![\w*])([*_])(?=\w[^*_]{0,80}\1(?!\w))")
_ITALIC_CLOSER = re.compile(r"(?<=\S)[*_](?!\w)")
_WHITESPACE = re.compile(r"\s{2,}|\n")

_PLAIN_FORMS = str.maketrans(
    dict.fromkeys("‘’‚′", "'")
    | dict.fromkeys("“”„«»", '"')
    | dict.fromkeys("–—―−‒", "-")
    | {"≤": "<=", "⩽": "<=", "≥": ">=", "⩾": ">=", "±": "+/-", "×": "x", "·": ".", "⁄": "/", "∼": "~"}
)
_CITATION_MARK = re.compile(r" ?\[\d{1,3}(?: ?[,-] ?\d{1,3}){0,20}\]|(?<=[a-z)]\.)\d{1,3}(?:[,-] ?\d{0,3}){0,20}$")
_SPELLED_WORD = re.compile(r"[a-z]+(?:-[a-z]+)?")
_DASH = re.compile(r" ?-+ ?")
_SPACED_SIGN = re.compile(r" ?([<>=]=?|\+/-) ?| (?=%)")


def blank_out(text: str, *, latex: bool) -> str:
    """Strike out what only the whole draft shows not to be prose. The length does not change."""
    return tex.blank_unprinted(_blank_line_numbers(text), latex=latex)


def _blank_line_numbers(text: str) -> str:
    runs: list[list[re.Match[str]]] = []
    for number in _NUMBERED_LINE.finditer("\n" + text):
        if runs and int(number[1]) == int(runs[-1][-1][1]) + 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    numbers = (number for run in runs if len(run) >= _FEWEST_NUMBERED_LINES for number in run)
    return strike_out(text, ((number.start(1) - 1, number.end(1) - 1) for number in numbers))


def clean(source: str, *, latex: bool) -> Tracked:
    """Plain characters and whole words. Line ends and Markdown marks stay, because they show the headings."""
    text = Tracked.of(source).sub(_LINE_END, "\n").sub(_PARAGRAPH_END, "\n\n").sub(_SOFT_BREAK, "")
    text = tex.to_text(text.sub(_UNUSUAL, _plain_character), latex=latex).sub(_UNUSUAL, _plain_character)
    text = text.sub(_SPACES, lambda match: match[0].strip(" ") or " ")
    text = text.sub(_TITLE_LINE, "")
    return text.sub(_BROKEN_WORD, _mend).sub(_BREAK_AFTER_JOINER, "").sub(_BLANK_LINE_IN_SENTENCE, "\n")


def stated_title(text: str) -> str:
    """What follows "Title:" on a line of the draft, which is not read as prose."""
    line = _TITLE_LINE.search("\n".join(text.removeprefix("\ufeff").splitlines()))
    return line[1].strip(" *_") if line else ""


def mend_line_ends(text: str) -> str:
    """Whole words where lines broke them."""
    return _BREAK_AFTER_JOINER.sub("", _BROKEN_WORD.sub(_mend, _SOFT_BREAK.sub("", text)))


def _plain_character(match: re.Match[str]) -> str:
    character = match[0][0]
    if character.isspace():
        return " "
    if unicodedata.category(character) in ("Cc", "Cf", "Cs", "Co") or character in "\ufffc\ufffe":
        return ""
    return unicodedata.normalize("NFKC", match[0]).replace("\u2010", "-")


def _mend(match: re.Match[str]) -> str:
    left, right = match.groups()
    alone = not match.string.startswith("-", match.end() + len(right))
    if right in ("and", "or", "to") and alone and (left + right).lower() not in lexicon():
        return f"{left}- "  # "pre- and post-test"
    return f"{left}-" if keeps_hyphen(left, right) else left


def as_prose(sentence: Tracked) -> Tracked:
    """One line without Markdown marks or outer spaces."""
    sentence = sentence.sub(_BOLD, "").sub(_WHITESPACE, " ")
    if _ITALIC_OPENER.search(sentence.text):
        sentence = sentence.sub(_ITALIC_OPENER, "").sub(_ITALIC_CLOSER, "")
    return sentence[len(sentence.text) - len(sentence.text.lstrip()) : len(sentence.text.rstrip())]


def for_model(sentence: str) -> str:
    """One spelling for all the ways to typeset a sentence, so that they all give one forecast."""
    sentence = _CITATION_MARK.sub("", sentence.translate(_PLAIN_FORMS).replace("''", '"').replace("``", '"'))
    sentence = _SPELLED_WORD.sub(lambda match: usual_spelling(match[0]), sentence.lower())
    return _SPACED_SIGN.sub(lambda match: match[1] or "", _DASH.sub("-", sentence)).strip()
