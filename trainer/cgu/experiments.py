"""Runs the CGU experiments as stages, and keeps the results and the reports up to date after each."""

from collections.abc import Callable
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from assistant.results.cgu import FILE, Results, Setup, read_results
from trainer import team
from trainer.cgu import bert2bert, multitask, pairs, summariser
from trainer.cgu.data import read_hub_library, read_hub_tasks, read_library, read_tasks
from trainer.cgu.settings import Settings
from trainer.cgu.smoke import made_up_library, made_up_tasks
from trainer.cgu.study import Study
from trainer.lookahead.study import digest
from trainer.lookahead.workbench import Workbench
from trainer.reports import write_run

_STAGES: dict[str, Callable[[Study], Any]] = {
    "summariser": summariser.run,
    "multitask": multitask.run,
    "bert2bert": bert2bert.run,
    "pairs": pairs.run,
}
_SHARED_SETTINGS = ("encoder", "seq2seq", "seed", "adapted_layers", "rank", "backbone_rate", "head_rate")


def open_study(preset: str, settings: Settings, bench: Workbench, out: Path, data: Path | None) -> Study:
    if data:
        library, tasks = read_library(data), read_tasks(data)
    elif preset == "smoke":
        library, tasks = made_up_library(), made_up_tasks()
    else:
        library, tasks = read_hub_library(settings.train_papers), read_hub_tasks()
    return Study(library, tasks, settings, bench, out)


def describe_data(study: Study) -> str:
    return (
        "Papers for training, validation and test: "
        + "; ".join(
            f"{study.library.names[style]} {', '.join(f'{len(rows):,}' for rows in parts.values())}"
            for style, parts in study.articles.items()
        )
        + "."
    )


def run_stage(study: Study, preset: str, name: str) -> None:
    path, setup = study.out / FILE, _setup(study, preset)
    earlier = team.by_first(lambda: read_results(path) if path.exists() else None)
    results = earlier if earlier and earlier.setup == setup else Results(setup, (), {}, {})
    part = _STAGES[name](study)
    hardware = tuple(sorted({*results.hardware, *study.hardware}))
    results = replace(results, hardware=hardware, weights=results.weights | study.weights, **{name: part})
    write_run(replace(results, steps=results.steps | study.steps), path)


def _setup(study: Study, preset: str) -> Setup:
    return Setup(
        preset=preset,
        corpora=study.library.names,
        data_sha256=digest(study.articles, study.tasks),
        papers={style: {part: len(rows) for part, rows in parts.items()} for style, parts in study.articles.items()},
        settings=asdict(study.settings) | {name: getattr(study.shared, name) for name in _SHARED_SETTINGS},
    )
