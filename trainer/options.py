"""Settings that are also command-line options."""

from dataclasses import field
from typing import Any


def option(default: Any, help: str) -> Any:
    return field(default=default, metadata={"help": help})


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")
