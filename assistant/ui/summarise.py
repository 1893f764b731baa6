"""The Summarise tab."""

from assistant.papers.limits import MOST_BYTES, MOST_MARKUP_BYTES
from assistant.summarizing import LENGTHS, REWRITTEN_BY_DEFAULT
from assistant.ui import summary_steps as steps
from assistant.ui.parts import add_part
from assistant.ui.worker import Message, Worker


def summarise_tab(*, may_download: bool) -> None:
    worker = Worker()
    allowed = [steps.warm_up, steps.read, steps.select, *([steps.rewrite, steps.score] if may_download else [])]
    by_name = {step.__name__: step for step in allowed}

    def summary_step(request: Message) -> Message:
        return worker.ask(by_name[request["step"]], request)

    add_part(
        "summarise.html",
        ("nodes.js", "uploads.js", "summary.js", "summarise.js"),
        functions=[summary_step],
        mayDownload=may_download,
        rewrittenByDefault=REWRITTEN_BY_DEFAULT,
        lengths=[LENGTHS[0], LENGTHS[-1]],
        mostBytes=MOST_BYTES,
        mostCharacters=MOST_MARKUP_BYTES,
    )
