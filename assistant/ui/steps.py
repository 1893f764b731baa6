"""The steps of a summary, as the worker runs them. Between steps the browser alone holds the paper."""

import base64
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import asdict
from functools import partial
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from assistant import InputError, Paper, Summary, score_summary, summary_models
from assistant.papers.reading import parse_paper, read_content
from assistant.summarizing import as_paper, finish, next_rewrites, plan_summary, summary_prose
from assistant.summary.composing import Plan
from assistant.ui.worker import Message

Kind = TypeVar("Kind")

_SECONDS_BEFORE_A_REPORT = 0.5

_downloader = ThreadPoolExecutor(2)
_downloads: dict[str, Future[Any]] = {}
_downloaded: dict[str, int] = {}


def warm_up(_: Message) -> Message:
    summary_models.selector(True)
    return {}


def read(request: Message) -> Message:
    """A file comes in the request, and is never written to disk."""
    if "content" in request:
        return {"paper": asdict(read_content(base64.b64decode(request["content"]), request["name"]))}
    return {"paper": asdict(parse_paper(request["text"]))}


def select(request: Message) -> Message:
    paper, use_gate = as_paper(_checked(Paper, request["paper"])), request["useGate"]
    plan = plan_summary(paper, request["style"], request["words"], use_gate=use_gate)
    return {"plan": asdict(plan), "summary": _shown(finish(plan, (), paper.abstract, use_gate=use_gate))}


def rewrite(request: Message) -> Message:
    """The next few rewrites after those in the request, and with the last of them the summary."""
    if download := _download("Rewriter"):
        return download
    plan, use_gate = _checked(Plan, request["plan"]), request["useGate"]
    rewrites = [*request["rewrites"], *next_rewrites(plan, len(request["rewrites"]), use_gate=use_gate)]
    planned = len(plan.to_rewrite)
    summary = (
        _shown(finish(plan, rewrites, request["abstract"], use_gate=use_gate)) if len(rewrites) >= planned else None
    )
    return {"rewrites": rewrites, "planned": planned, "summary": summary}


def score(request: Message) -> Message:
    paper = _checked(Paper, request["paper"])
    # A summary that cannot be scored is refused before anything is downloaded.
    summary_prose(request["text"])
    return _download("Multitask") or {"scores": asdict(score_summary(request["text"], paper))}


def _download(kind: str) -> Message | None:
    """How far the model's backbone has come, or None once it is there."""
    pin = summary_models.backbone_pin(kind)
    if kind not in _downloads:
        _downloads[kind] = _downloader.submit(
            summary_models.backbone_folder, pin, partial(_downloaded.__setitem__, kind)
        )
    if wait([_downloads[kind]], _SECONDS_BEFORE_A_REPORT).not_done:
        return {"download": {"done": _downloaded.get(kind), "size": pin.size}}
    # One that failed raises here, and is tried again at the next request.
    _downloads.pop(kind).result()
    return None


def _checked(kind: type[Kind], given: Any) -> Kind:
    try:
        return TypeAdapter(kind).validate_python(given)
    except ValidationError:
        # Its message would quote the paper.
        raise InputError("The page and the server do not agree. Reload the page.") from None


def _shown(summary: Summary) -> Message:
    return asdict(summary) | {"headed": summary.headed}
