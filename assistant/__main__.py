"""The command line: `python -m assistant COMMAND`."""

import argparse
import io
import sys

from assistant import InputError, WeightsError
from assistant.commands import forecast, review, summarize


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m assistant", description="A writing assistant for abstracts.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, module in {"forecast": forecast, "review": review, "summarize": summarize}.items():
        command = commands.add_parser(name, help=module.HELP, description=module.HELP)
        command.set_defaults(run=module.run)
        module.add_arguments(command)
    options = parser.parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        return int(options.run(options))
    except (InputError, WeightsError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main())
