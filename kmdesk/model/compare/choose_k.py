"""Choose k for a snapshot. A sweep always uses the best method, or bad starts would bend it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from kmdesk import engine
from kmdesk.data.prepare.recipe import Features
from kmdesk.engine.core.spec import Algorithm
from kmdesk.model.run import Run
from kmdesk.model.settings import Settings
from kmdesk.model.snapshot import Snapshot

LOW, HIGH = 2, 20


def best_with_k(settings: Settings, k: int) -> Settings:
    return replace(settings.with_mode("best"), k=k, restarts=1)


@dataclass(eq=False)
class Sweep:
    """`work` runs on a worker. Whoever takes its trials adds them to `trials`."""

    snapshot: Snapshot
    algorithm: Algorithm
    low: int = LOW
    high: int = HIGH
    trials: list[engine.Trial] = field(default_factory=list)
    _features: Features | None = None

    def work(self) -> Iterator[engine.Trial]:

        snapshot = replace(self.snapshot, settings=best_with_k(self.snapshot.settings, 1))
        self._features = features = snapshot.features(self.algorithm)
        yield from engine.sweep(
            features.matrix, snapshot.spec(self.algorithm, features), self.low, self.high
        )

    @property
    def shown(self) -> list[engine.Trial]:
        """Those in the range, and k = 1 where it adjoins, as an elbow at 2 needs it to be seen."""
        first = 1 if self.low == 2 else self.low
        return [trial for trial in self.trials if first <= trial.k <= self.high]

    def suggestion(self) -> engine.Suggestion:
        """Once all the trials are in."""

        return engine.suggest(self.trials, self.low, self.high)

    def holds_for(self, snapshot: Snapshot, algorithm: Algorithm) -> bool:
        def space(of: Snapshot, by: Algorithm) -> tuple[object, ...]:
            return of.key(by), by, of.settings.distance(by)

        return space(snapshot, algorithm) == space(self.snapshot, self.algorithm)

    def run_for(self, snapshot: Snapshot) -> Run | None:
        """What Run would give for this snapshot, if a trial has worked out exactly that."""
        settings = snapshot.settings
        trial = next((trial for trial in self.trials if trial.k == settings.k), None)
        if (
            trial is None
            or trial.sampled
            or self._features is None
            or snapshot.revision != self.snapshot.revision
            or settings != best_with_k(self.snapshot.settings, settings.k)
            or settings.algorithms != (self.algorithm,)
        ):
            return None
        return Run(
            snapshot,
            self.algorithm,
            self._features,
            trial.result,
            trial.seconds,
            estimate=trial.silhouette,
        )


def suggest_k(snapshot: Snapshot) -> engine.Suggestion:
    """Over the default range. With both algorithms, k-means decides."""
    sweep = Sweep(snapshot, snapshot.settings.algorithms[0])
    sweep.trials.extend(sweep.work())
    return sweep.suggestion()
