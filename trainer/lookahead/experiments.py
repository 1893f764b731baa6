"""Runs the paper's experiments as stages, and keeps the results and the reports up to date after each."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from assistant.models.designs import COMPARED, DESIGNS, SERVED, WINDOWS
from assistant.results.documents import html_document, markdown
from assistant.results.lookahead import FILE, Results, Setup, read_results, write_results
from assistant.results.lookahead_report import report
from trainer.lookahead import comparison, robustness, statistics, windows
from trainer.lookahead.data import read_folder, read_hub
from trainer.lookahead.settings import STAGES, Settings
from trainer.lookahead.smoke import made_up_corpus, write_tiny_backbones
from trainer.lookahead.study import Study, digest
from trainer.progress import say


@dataclass(frozen=True)
class Stage:
    run: Callable[[Study], Any]
    models: tuple[str, ...]


_STAGES = {
    "statistics": Stage(statistics.run, ()),
    "windows": Stage(windows.run, WINDOWS),
    "comparison": Stage(comparison.run, COMPARED),
    "robustness": Stage(robustness.run, SERVED),
}


def open_study(preset: str, settings: Settings, out: Path, data: Path | None, corpus_name: str | None) -> Study:
    corpus = read_folder(data, corpus_name) if data else made_up_corpus() if preset == "smoke" else read_hub()
    if preset == "smoke":
        tiny: dict[str, Any] = write_tiny_backbones(out / "backbones")
        settings = replace(settings, **{role: folder for role, folder in tiny.items() if not getattr(settings, role)})
    out.mkdir(parents=True, exist_ok=True)
    return Study(corpus, settings, out)


def say_plan(study: Study, preset: str, tasks: Sequence[str]) -> None:
    settings, corpus = study.settings, study.corpus
    layers = settings.adapted_layers
    lines = [
        f"Preset {preset}, on {study.bench.hardware}. Everything goes to {study.out}.",
        f"Data: {corpus.name}, {len(study.train):,} abstracts for training, {len(study.validation):,} for validation "
        f"and {len(study.test):,} for test. Labels: {', '.join(corpus.labels)}.",
        f"Each model: epochs {settings.epochs}, " + (f"adapted layers {layers}." if layers else "fine-tuned in full."),
        *(f"  {number}. {task}" for number, task in enumerate(tasks, start=1)),
        "Stop at any time. The same command resumes, and does not repeat what is finished.",
    ]
    say("\n".join(lines))


def fit_models(study: Study, preset: str, names: Sequence[str]) -> None:
    say_plan(study, preset, [f"Train {DESIGNS[name].title}" for name in names])
    for name in names:
        accuracy = max(study.trained(name).training["validation_accuracies"])
        say(f"{DESIGNS[name].title}: {accuracy:.1%} on validation, in {study.checkpoint(name)}")


def run_stages(study: Study, preset: str, names: Sequence[str]) -> None:
    say_plan(study, preset, [_describe(name) for name in names])
    path, setup = study.out / FILE, _setup(study, preset)
    earlier = read_results(path) if path.exists() else None
    results = earlier if earlier and earlier.setup == setup else Results(setup, (), {})
    for number, name in enumerate(names, start=1):
        say(f"\nStage {number} of {len(names)}: {STAGES[name]}")
        part = _STAGES[name].run(study)
        hardware = tuple(sorted({*results.hardware, *study.hardware}))
        results = replace(results, hardware=hardware, weights=results.weights | study.weights, **{name: part})
        write_results(results, path)
        sections = report(read_results(path))
        (study.out / "report.md").write_text(markdown(sections), encoding="utf-8")
        (study.out / "report.html").write_text(html_document(sections), encoding="utf-8")
    say(f"\nWrote report.md, report.html and {FILE} in {study.out}.")


def _describe(name: str) -> str:
    models = ", ".join(_STAGES[name].models)
    return STAGES[name] + (f" ({models})" if models else "")


def _setup(study: Study, preset: str) -> Setup:
    corpus, parts = study.corpus, ("train", "validation", "test")
    return Setup(
        preset=preset,
        corpus=corpus.name,
        data_sha256=digest(corpus),
        labels=corpus.labels,
        abstracts={part: len(getattr(corpus, part)) for part in parts},
        abstracts_used={part: len(getattr(study, part)) for part in parts},
        settings=asdict(study.settings),
    )
