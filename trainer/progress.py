"""Progress on standard error: a bar in a terminal, and now and then a line in a log."""

import sys
from collections.abc import Collection, Iterable
from typing import TypeVar

from tqdm import tqdm

Item = TypeVar("Item")


def progress(items: Collection[Item], title: str, *, done: int = 0) -> Iterable[Item]:
    return tqdm(
        items,
        desc=title,
        initial=done,
        total=done + len(items),
        leave=False,
        smoothing=0,
        mininterval=0.5 if sys.stderr.isatty() else 30,
        maxinterval=60,
    )


def say(line: str) -> None:
    tqdm.write(line)
    sys.stdout.flush()
