"""Read a sweep: one k with its reason, or no clear clusters.

The silhouette alone prefers a few distant groups to the clusters within them, and always has a
best k, even for noise. So a sharp elbow comes first, and the gap statistic must confirm either.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf, isnan, log

from kmdesk.engine.choose_k.sweep import Trial
from kmdesk.text import tr

_SHARP = 2.5  # the cost's fall before an elbow, over its fall after
_SLIGHT = 0.25  # silhouettes, on the scale of Kaufman and Rousseeuw
_REASONABLE = 0.5


@dataclass(frozen=True)
class Suggestion:
    k: int  # where there are no clear clusters, merely the one with the best silhouette
    clear: bool
    elbow: bool
    silhouette: float
    best_silhouette: bool
    at_limit: bool  # the range may have ended too soon

    @property
    def headline(self) -> str:
        if self.clear:
            return tr("Suggested: k = {k}.", k=self.k)
        return tr("The data shows no clear clusters.")

    @property
    def reason(self) -> str:
        width = f"{self.silhouette:.2f}"
        if not self.clear and self.silhouette < _SLIGHT:
            text = tr(
                "No k has a silhouette above {width}, so any split is arbitrary.", width=width
            )
        elif not self.clear:
            text = tr("Its best split is not clearly tighter than one of evenly spread points.")
        elif self.elbow and self.best_silhouette:
            text = tr(
                "The cost has an elbow there, and the silhouette is highest ({width}).",
                width=width,
            )
        elif self.elbow:
            text = tr(
                "The cost has an elbow there, and the silhouette is near its highest ({width}).",
                width=width,
            )
        else:
            text = tr("The silhouette is highest there ({width}).", width=width)
        if self.clear and self.silhouette < _REASONABLE:
            text += " " + tr("The clusters overlap.")
        if self.clear and self.at_limit:
            text += " " + tr("A wider range may find a better k.")
        return text


def suggest(trials: Sequence[Trial], low: int, high: int) -> Suggestion:
    """From all the trials of `sweep` over this range."""
    by_k = {trial.k: trial for trial in trials}
    # Clusters of a row or two look tight whatever the data.
    limit = min(high, max(low, len(trials[0].result.labels) // 3))
    options = [trial for trial in trials if low <= trial.k <= limit]
    widest = max(options, key=lambda trial: trial.silhouette.mean)
    fair = min(_REASONABLE, 0.7 * widest.silhouette.mean)
    elbows = [
        trial
        for trial in options
        if _bend(by_k, trial.k) >= _SHARP
        and trial.silhouette.mean >= fair
        and _beats_chance(trial, by_k[1])
    ]
    chosen = max(elbows, key=_strength, default=widest)
    width = chosen.silhouette.mean
    clear = bool(elbows) or (width >= _SLIGHT and _beats_chance(chosen, by_k[1]))
    at_limit = not elbows and chosen.k == high
    return Suggestion(chosen.k, clear, bool(elbows), width, chosen is widest, at_limit)


def _strength(trial: Trial) -> tuple[float, int]:
    return inf if isnan(trial.gap.value) else trial.gap.value, trial.k


def _bend(by_k: dict[int, Trial], k: int) -> float:
    if by_k[k].cost == 0:
        return inf
    if k + 1 not in by_k or by_k[k + 1].cost == 0:
        return 0.0
    before, here, after = (log(by_k[each].cost) for each in (k - 1, k, k + 1))
    return (before - here) / max(here - after, 1e-3)


def _beats_chance(trial: Trial, single: Trial) -> bool:
    """Whether the gap has risen since k = 1: clearly, or at all where the silhouette is telling."""
    gap, width = trial.gap, trial.silhouette.mean
    if isnan(gap.value):
        return width >= _SLIGHT
    rise = gap.value - single.gap.value
    return rise > 0.04 + 2 * gap.error or (rise > 0 and width > gap.silhouette + 0.05)
