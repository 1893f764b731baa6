"""The command line: `python -m assistant forecast [FILE]`."""

import argparse
import io
import json
import sys
import textwrap
from dataclasses import asdict
from pathlib import Path

from assistant import Forecast, InputError, WeightsError, forecast
from assistant.forecasting import MODELS
from assistant.text.draft import MAX_CHARACTERS
from assistant.wording import headline, section_name, word_count

_BAR_WIDTH = 20
_MOST_BYTES = 4 * MAX_CHARACTERS + 4


def read_text(file: Path | None) -> str:
    name = file or "Standard input"
    try:
        with file.open("rb") if file else sys.stdin.buffer as stream:
            content = stream.read(_MOST_BYTES + 1)
        if len(content) > _MOST_BYTES:
            raise InputError(f"{name} is over the limit of {MAX_CHARACTERS:,} characters. Keep only the abstract.")
        return content.decode("utf-8-sig")
    except OSError as error:
        raise InputError(f"{name} cannot be read: {error.strerror}.") from error
    except UnicodeError as error:
        raise InputError(f"{name} is not UTF-8 text. Save it as plain text in UTF-8.") from error


def describe(result: Forecast) -> str:
    if result.notice:
        return result.notice
    rows = [(section_name(sentence.section), sentence.text) for sentence in result.sentences]
    rows += [("(unfinished)", result.pending)] if result.pending else []
    lines = [textwrap.fill(text, 100, initial_indent=f"{name:<14}", subsequent_indent=" " * 14) for name, text in rows]
    said = headline(result)
    lines += ["", f"{said.lead}: {said.verdict}. {said.reason}".rstrip()]
    lines += [
        f"  {section_name(section):<12}{probability:>4.0%} {'#' * round(probability * _BAR_WIDTH)}".rstrip()
        for section, probability in result.probabilities.items()
    ]
    return "\n".join([*lines, word_count(result.words)]).lstrip("\n")


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m assistant", description="A writing assistant for abstracts.")
    command = parser.add_subparsers(required=True, metavar="COMMAND").add_parser(
        "forecast", help="label a draft's sentences and forecast the next section"
    )
    command.add_argument("file", nargs="?", type=Path, help="the draft, as UTF-8 text (default: standard input)")
    command.add_argument("--json", action="store_true", help="print the forecast's fields as JSON")
    model = command.add_mutually_exclusive_group()
    model.add_argument("--model", choices=MODELS, default="draft", help="a model that ships (default: draft)")
    model.add_argument("--weights", type=Path, metavar="PATH", help="an exported folder, or a look-ahead checkpoint")
    options = parser.parse_args(arguments)
    try:
        result = forecast(read_text(options.file), model=options.weights or options.model)
    except (InputError, WeightsError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    print(json.dumps(asdict(result), indent=2) if options.json else describe(result))
    return 0


if __name__ == "__main__":
    sys.exit(main())
