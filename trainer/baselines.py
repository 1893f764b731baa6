"""The simple forecasters that a model has to beat, and the sentences on which all are scored."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import hstack
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression

from assistant.sections import SECTIONS
from trainer.corpora import Abstract
from trainer.metrics import Floats, Scores, Targets, score

_LAST_POSITION = 20


@dataclass(frozen=True)
class Cases:
    """Every labelled sentence after the first of its abstract."""

    written: list[tuple[str, ...]]
    coming: list[str]
    targets: Targets


def make_cases(corpus: list[Abstract]) -> Cases:
    places = [
        (number, abstract, position)
        for number, abstract in enumerate(corpus)
        for position in range(1, len(abstract.sentences))
        if abstract.labels[position]
    ]
    index: dict[str | None, int] = {None: -1} | {section: i for i, section in enumerate(SECTIONS)}
    return Cases(
        written=[abstract.sentences[:position] for _, abstract, position in places],
        coming=[abstract.sentences[position] for _, abstract, position in places],
        targets=Targets(
            label=np.array([index[abstract.labels[position]] for _, abstract, position in places]),
            previous_label=np.array([index[abstract.labels[position - 1]] for _, abstract, position in places]),
            abstract=np.array([number for number, _, _ in places]),
        ),
    )


def score_baselines(training: Cases, cases: Cases) -> dict[str, Scores]:
    shares = np.bincount(training.targets.label, minlength=len(SECTIONS)) / len(training.coming)
    previous = cases.targets.previous_label
    repeated = np.eye(len(SECTIONS))[np.where(previous < 0, shares.argmax(), previous)]
    return {
        "the most common section": score(np.tile(shares, (len(previous), 1)), cases.targets),
        "repeat the last true label": score(repeated, cases.targets, probabilistic=False),
        "TF-IDF on the last sentence": score(_tfidf(training, cases, with_position=False), cases.targets),
        "TF-IDF and the position": score(_tfidf(training, cases, with_position=True), cases.targets),
    }


def _tfidf(training: Cases, cases: Cases, *, with_position: bool) -> Floats:
    vectorizer = TfidfVectorizer(ngram_range=(1, 2), min_df=2, sublinear_tf=True)
    vectorizer.fit(written[-1] for written in training.written)

    def features(part: Cases) -> object:
        words = vectorizer.transform(written[-1] for written in part.written)
        positions = np.eye(_LAST_POSITION + 1)[[min(len(written), _LAST_POSITION) for written in part.written]]
        return hstack([words, positions], format="csr") if with_position else words

    classifier = LogisticRegression(max_iter=1000).fit(features(training), training.targets.label)
    probabilities = np.zeros((len(cases.coming), len(SECTIONS)))
    probabilities[:, classifier.classes_] = classifier.predict_proba(features(cases))
    return probabilities
