"""Scores for forecasts of the next sentence's section."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.int64]
Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Targets:
    """One entry for each sentence that is forecast."""

    label: Integers
    previous_label: Integers  # -1 where the sentence before has none
    abstract: Integers


@dataclass(frozen=True)
class Scores:
    accuracy: float
    accuracy_interval: tuple[float, float]
    # None where the section never changes.
    accuracy_at_changes: float | None
    # None for a forecaster that gives no probabilities.
    log_loss: float | None
    calibration_error: float | None


def score(probabilities: Floats, targets: Targets, *, probabilistic: bool = True) -> Scores:
    correct = probabilities.argmax(axis=1) == targets.label
    changes = targets.label != targets.previous_label
    return Scores(
        accuracy=float(correct.mean()),
        accuracy_interval=bootstrap_interval(correct, targets.abstract),
        accuracy_at_changes=float(correct[changes].mean()) if changes.any() else None,
        log_loss=float(surprise(probabilities, targets).mean()) if probabilistic else None,
        calibration_error=calibration_error(probabilities.max(axis=1), correct) if probabilistic else None,
    )


def surprise(probabilities: Floats, targets: Targets) -> Floats:
    """Each sentence's log loss."""
    return -np.log(probabilities[np.arange(len(probabilities)), targets.label].clip(min=1e-6))


def calibration_error(confidence: Floats, correct: NDArray[np.bool_], bins: int = 10) -> float:
    """The gap between confidence and accuracy in equally wide bins, weighted by how full they are."""
    bin_of = (confidence * bins).astype(int).clip(max=bins - 1)
    return float(np.abs(np.bincount(bin_of, weights=confidence - correct)).sum() / len(correct))


def draw_abstracts(abstracts: int, draws: int = 2000) -> Integers:
    """(draws, abstracts). A bootstrap draws whole abstracts, since their sentences are not independent."""
    return np.random.default_rng(0).integers(abstracts, size=(draws, abstracts))


def bootstrap_interval(values: NDArray[np.bool_], abstract: Integers) -> tuple[float, float]:
    """The 95% interval of a mean."""
    _, group = np.unique(abstract, return_inverse=True)
    sums, sizes = np.bincount(group, weights=values), np.bincount(group)
    drawn = draw_abstracts(len(sizes))
    low, high = np.percentile(sums[drawn].sum(axis=1) / sizes[drawn].sum(axis=1), [2.5, 97.5])
    return float(low), float(high)
