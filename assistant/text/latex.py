"""LaTeX in a draft. pylatexenc knows the symbols; the rules here tell LaTeX from plain text that looks like it."""

import re
from functools import cache, lru_cache

from pylatexenc.latex2text import LatexNodes2Text

from assistant.text.latex_parsing import parse_latex
from assistant.text.tracked import Tracked, strike_out

_COMMAND = re.compile(r"\\(?:[%&]|[a-z]{2,}\*?[{\[]|(?:pm|times|alpha|beta|mu|leq?|geq?|sim|noindent|par|bf|it|em)\b)")
_PERCENT = re.compile(r"%(?<!\\%)")
_REST_OF_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)?")
_GROUP = r"\{(?:[^{}]|\{[^{}]{0,200}\}){0,600}\}"
_OPTIONS = r"(?:\[[^\[\]]{0,80}\]){0,2}"
_UNPRINTED = re.compile(
    rf"\\(?:footnote|thanks|todo|label|index|[vh]space|documentclass|usepackage|title|author|date|keywords)"
    rf"\*?{_OPTIONS}{_GROUP}"
)
_ENVIRONMENT = re.compile(r"\\(?:begin|end)\{[a-z*]{1,20}\}|\\(?:par|item|maketitle|(?:small|med|big)skip)\b")
_CITATION = re.compile(rf"[ ~]?\\(?:[a-z]{{0,6}}cite[a-z]{{0,6}}|(?:eq|auto|[cC])?ref)\*?{_OPTIONS}{_GROUP}")
_STRONG = re.compile(
    r"(?:\\(?:textbf|textsc|paragraph|(?:sub){0,2}section)\*?\{|\{\\(?:bf|bfseries)\b ?)([^{}]{1,120})\}"
)
# Dollars open and close as in Pandoc, which leaves "$5 to $10" alone.
_MATH = re.compile(
    r"(?<![\\$A-Z])\$(?=[^\s$])[^$]{1,200}(?<=[^\s\\(/–-])\$(?!\d)|\$\s?[^$\w]{0,3}\\[^$]{1,200}\$"
    r"|\$[<>=+-]\$|\\\(.{1,200}?\\\)"
)
_QUANTITY = re.compile(r"\\(?:SI|qty)\{([^{}]{1,30})\}\{([^{}]{1,40})\}")
_MACRO = re.compile(
    r"""\\(?:['`^"~=.](?:\{\\?[a-zA-Z]\}|[a-zA-Z])|[cvuH]\{[a-zA-Z]\}|[a-zA-Z]{1,30}\*?\{?|[%&_#$,;:!@/ \n\\{}-])"""
    r"|[{}]|-{2,3}|``|''"
)
_TIE = re.compile(r"(?<=[^\s\d(=<>\\])~(?=\S)|(?<=\d)~(?=[^\s\d])")
_SENTENCE_END = re.compile(r"[.?!]\s+[A-Z]|\n\n")
_SCRIPT_MARK = re.compile(r"[_^]")
_SPACING = {"\\\\": "\n", "\\\n": "\n", "\\-": "", "\\@": "", "\\percent": "%", "\\LaTeX": "LaTeX"}


def looks_like_latex(text: str) -> bool:
    return "\\" in text and _COMMAND.search(text) is not None


def blank_unprinted(text: str, *, latex: bool) -> str:
    """Strike out comments, footnotes and the like, which may hold sentences of their own."""
    comments, done = [], 0
    for percent in _PERCENT.finditer(text):
        start = percent.start()
        if start < done or text[start - 1 : start].isdigit():
            continue
        line = _REST_OF_LINE.match(text, start)
        assert line
        if _is_comment(text[max(done, start - 40) : start], line[0], latex=latex):
            comments.append(line.span())
            done = line.end()
    text = strike_out(text, comments)
    return strike_out(text, (match.span() for match in _UNPRINTED.finditer(text))) if latex else text


def _is_comment(before: str, line: str, *, latex: bool) -> bool:
    if latex:
        # An unescaped "12 %" or "(%)" is a slip, and the words after it were meant to be read.
        return not (before.rstrip(" ")[-1:].isdigit() or before.endswith("("))
    after_sentence = before.rstrip()[-1:] in ("", ".", "?", "!") and not before.rstrip().endswith("vs.")
    return after_sentence and line.startswith(("% ", "%%")) and line[-1] in "\r\n" and len(line) < 120


def to_text(source: Tracked, *, latex: bool) -> Tracked:
    """What LaTeX would print, with bold and section titles as Markdown bold."""
    source = source.sub(_MATH, _print_math)
    if latex:
        source = source.sub(_ENVIRONMENT, "\n\n").sub(_CITATION, "")
        source = source.sub(_QUANTITY, lambda match: f"{match[1]} {match[2]}".replace(" \\percent", "%"))
        source = source.sub(_STRONG, lambda match: f"**{match[1].strip()}**").sub(_MACRO, _print_macro)
    return source.sub(_TIE, " ")


@cache
def _converter() -> LatexNodes2Text:
    return LatexNodes2Text(strict_latex_spaces=False, math_mode="text")


def _print(latex: str) -> str:
    try:
        return str(_converter().nodelist_to_text(parse_latex(latex)))
    except Exception:  # pylatexenc raises all sorts on a formula that is only half typed.
        return latex


def print_with_scripts(formula: str) -> str | None:
    """A formula that has raised or lowered parts, with their marks kept: "$10^{-3}$" as "10^-3". Else None."""
    match = _MATH.fullmatch(formula)
    return _print_formula(formula) if match and _SCRIPT_MARK.search(formula) else None


def _print_math(match: re.Match[str]) -> str:
    if _SENTENCE_END.search(match[0]):
        return match[0]  # two stray dollars, with prose between them
    return _SCRIPT_MARK.sub("", _print_formula(match[0]))


def _print_formula(formula: str) -> str:
    # The parser takes a space after a command as the command's end, and would drop it.
    formula = re.sub(r"(\\[a-zA-Z]+) (?=[^{])", r"\1{} ", formula).replace("^\\circ", "°")
    return _print(formula.replace("^{\\circ}", "°"))


def _print_macro(match: re.Match[str]) -> str:
    macro = match[0]
    if macro in ("{", "}"):
        return ""
    return _SPACING[macro] if macro in _SPACING else _print_symbol(macro.rstrip("{") if len(macro) > 2 else macro)


@lru_cache(maxsize=512)
def _print_symbol(macro: str) -> str:
    # A command with arguments prints as its arguments, which follow in the text.
    printed = _print(macro + "{}")
    return printed if len(printed) <= 3 and not printed.startswith("<>") else ""
