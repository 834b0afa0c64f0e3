"""Where rows form no separate groups: the k that still cut them into parts worth working with."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from kmdesk.engine.choose_k.trials import Trial, Trials
from kmdesk.engine.evaluate.stability import DISSOLVED, STABLE, stability
from kmdesk.progress import checkpoint, quietly
from kmdesk.text import tr

USEFUL = 0.05  # of the rows, in the smallest segment
_LOPSIDED = 2 / 3  # in the largest
_TRIED, _OFFERED = 7, 3


class Segments(NamedTuple):
    k: int
    stability: float  # the mean of the segments'
    smallest: float  # share of the rows


def stable_segments(trials: Trials, options: Sequence[Trial]) -> tuple[Segments, ...]:
    """A few of the first options, the best first: not lopsided, and then the best separated."""

    def merit(trial: Trial) -> tuple[bool, float]:
        return bool(trial.sizes.max() <= _LOPSIDED * trial.sizes.sum()), trial.silhouette.mean

    found: list[Segments] = []
    for trial in sorted(options[:_TRIED], key=merit, reverse=True):
        smallest = float(trial.sizes[trial.counted].min() / trial.sizes.sum())
        if smallest < USEFUL or len(found) == _OFFERED:
            continue
        checkpoint(text=tr("Resampling the clusters…"))
        with quietly():
            spec = replace(trials.spec, k=trial.k)
            scores = stability(trials.space.X, trial.result.labels, spec, rough=True).jaccard
        scores = np.nan_to_num(scores[trial.counted])
        if scores.mean() >= STABLE and scores.min() >= DISSOLVED:
            found.append(Segments(trial.k, float(scores.mean()), smallest))
    return tuple(found)
