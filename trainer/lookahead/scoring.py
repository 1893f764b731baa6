"""The paper's measures and ours, each with a 95% interval from a bootstrap over abstracts."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from assistant.results.lookahead import Estimate, Measures
from trainer.metrics import Floats, Targets, draw_abstracts, surprise


class Scorer:
    """Every forecaster is scored on the same sentences and the same draws, so that differences are paired."""

    def __init__(self, targets: Targets) -> None:
        self.targets = targets
        self._group = np.unique(targets.abstract, return_inverse=True)[1]

    @cached_property
    def _times_drawn(self) -> Floats:
        """(1 + draws, abstracts). The first row is the test part itself."""
        abstracts = self._group.max() + 1
        drawn = [np.bincount(row, minlength=abstracts) for row in draw_abstracts(abstracts)]
        return np.array([np.ones(abstracts), *drawn])

    def _totals(self, values: NDArray) -> Floats:
        by_abstract = np.zeros((self._times_drawn.shape[1], *values.shape[1:]))
        np.add.at(by_abstract, self._group, values)
        return self._times_drawn @ by_abstract

    def mean(self, values: NDArray, among: NDArray[np.bool_] | None = None) -> Estimate:
        counted = np.ones(len(values)) if among is None else among
        return estimate(self._totals(values * counted) / self._totals(counted).clip(min=1))

    def correct(self, probabilities: Floats) -> Floats:
        return (probabilities.argmax(axis=1) == self.targets.label).astype(float)

    def gain(self, probabilities: Floats, other: Floats) -> Estimate:
        return self.mean(self.correct(probabilities) - self.correct(other))

    def extra_log_loss(self, probabilities: Floats, other: Floats) -> Estimate:
        return self.mean(surprise(probabilities, self.targets) - surprise(other, self.targets))

    def measure(self, probabilities: Floats, *, probabilistic: bool = True) -> Measures:
        """Precision, recall and F1 are weighted by each label's share, which makes recall equal to accuracy."""
        one_hot = np.eye(probabilities.shape[1])
        true, said = one_hot[self.targets.label], one_hot[probabilities.argmax(axis=1)]
        hits, trues, saids = self._totals(true * said), self._totals(true), self._totals(said)

        def weighted(out_of: Floats) -> Estimate:
            return estimate((hits / out_of.clip(min=0.5) * trues).sum(axis=1) / trues.sum(axis=1))

        changes = self.targets.label != self.targets.previous_label
        return Measures(
            accuracy=self.mean(self.correct(probabilities)),
            precision=weighted(saids),
            recall=weighted(trues),
            f1=weighted((saids + trues) / 2),
            log_loss=self.mean(surprise(probabilities, self.targets)) if probabilistic else None,
            accuracy_at_changes=self.mean(self.correct(probabilities), changes) if changes.any() else None,
        )


def estimate(values: Floats) -> Estimate:
    """From the value on the test part itself, followed by those on the draws."""
    low, high = np.percentile(values[1:], [2.5, 97.5])
    return Estimate(float(values[0]), float(low), float(high))
