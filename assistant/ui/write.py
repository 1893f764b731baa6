"""The Write tab. The browser owns the editor and the stored draft; the server only answers with a `Panel`."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import gradio as gr

from assistant import Forecast, InputError, WeightsError, forecast
from assistant.locations import ASSETS
from assistant.openers import Opener, suggest_openers
from assistant.sections import SECTIONS
from assistant.text.draft import MAX_CHARACTERS
from assistant.wording import Headline, headline, section_name, word_count

STATIC = Path(__file__).parent / "static"


@dataclass(frozen=True)
class Line:
    text: str
    section: str
    name: str
    pending: bool = False


@dataclass(frozen=True)
class Panel:
    """Everything beside the editor. With a `notice` there is no forecast."""

    notice: str | None = None
    words: str = ""
    headline: Headline | None = None
    # What colours the headline: a section, or "complete".
    tone: str = ""
    likely: tuple[str, ...] = ()
    probabilities: dict[str, float] | None = None
    openers: tuple[Opener, ...] = ()
    typing: bool = False
    outline: tuple[Line, ...] = ()


def make_panel(text: str) -> Panel:
    try:
        result = forecast(text)
    except (InputError, WeightsError) as error:
        return Panel(notice=str(error))
    if result.notice:
        return Panel(notice=result.notice, words=word_count(result.words))
    return Panel(
        words=word_count(result.words),
        headline=headline(result),
        tone="complete" if result.complete else result.next,
        likely=result.likely,
        probabilities=result.probabilities,
        openers=suggest_openers(result),
        typing=bool(result.pending),
        outline=_outline(result),
    )


def _outline(result: Forecast) -> tuple[Line, ...]:
    lines = [Line(s.text, s.section or "other", section_name(s.section)) for s in result.sentences]
    if result.pending:
        section = None if result.complete else result.next
        lines.append(Line(result.pending, section or "other", section_name(section), pending=True))
    return tuple(lines)


def panel(request: dict[str, str]) -> dict[str, Any]:
    return asdict(make_panel(request["text"]))


def write_tab() -> None:
    settings = {
        "sections": {section: section_name(section) for section in SECTIONS},
        "limit": MAX_CHARACTERS,
        "examples": json.loads((ASSETS / "examples.json").read_text(encoding="utf-8"))["examples"],
    }
    scripts = [(STATIC / name).read_text(encoding="utf-8") for name in ("storage.js", "panel.js", "write.js")]
    # A server function answers in one request, where an event listener would wait on Gradio's queue.
    gr.HTML(
        html_template=(STATIC / "write.html").read_text(encoding="utf-8"),
        js_on_load="\n".join([f"const settings = {json.dumps(settings)};", *scripts]),
        server_functions=[panel],
        apply_default_css=False,
    )
