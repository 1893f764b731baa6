"""Progress on standard error: a bar in a terminal, and now and then a line in a log. Only the first process speaks."""

import sys
from collections.abc import Collection, Iterable
from typing import TypeVar

from tqdm import tqdm

from trainer.launch import RANK

Item = TypeVar("Item")


def progress(items: Collection[Item], title: str, *, done: int = 0) -> Iterable[Item]:
    return tqdm(
        items,
        desc=title,
        initial=done,
        total=done + len(items),
        leave=False,
        disable=RANK > 0,
        smoothing=0,
        mininterval=0.5 if sys.stderr.isatty() else 30,
        maxinterval=60,
    )


def say(line: str) -> None:
    if RANK == 0:
        tqdm.write(line)
        sys.stdout.flush()
