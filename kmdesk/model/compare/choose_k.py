"""Choose k for a snapshot. A sweep always uses the best method, or bad starts would bend it."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from kmdesk.data.prepare.features import Features
from kmdesk.model.run import Run
from kmdesk.model.settings import Settings
from kmdesk.model.snapshot import Snapshot

if TYPE_CHECKING:
    from kmdesk.engine.choose_k.suggestion import Suggestion
    from kmdesk.engine.choose_k.sweep import Trial

LOW, HIGH = 2, 20


def best_with_k(settings: Settings, k: int) -> Settings:
    return replace(settings.with_mode("best"), k=k, restarts=1)


@dataclass(eq=False)
class Sweep:
    """`work` runs on a worker. Whoever takes its trials adds them to `trials`."""

    snapshot: Snapshot
    algorithm: str
    low: int = LOW
    high: int = HIGH
    trials: list["Trial"] = field(default_factory=list)
    _features: Features | None = None

    def work(self) -> Iterator["Trial"]:
        from kmdesk.engine.choose_k.sweep import sweep

        snapshot = replace(self.snapshot, settings=best_with_k(self.snapshot.settings, 1))
        self._features = features = snapshot.features(self.algorithm)
        yield from sweep(
            features.matrix, snapshot.spec(self.algorithm, features), self.low, self.high
        )

    @property
    def shown(self) -> list["Trial"]:
        """Those in the range, and k = 1 where it adjoins, as an elbow at 2 needs it to be seen."""
        first = 1 if self.low == 2 else self.low
        return [trial for trial in self.trials if first <= trial.k <= self.high]

    def suggestion(self) -> "Suggestion":
        """Once all the trials are in."""
        from kmdesk.engine.choose_k.suggestion import suggest

        return suggest(self.trials, self.low, self.high)

    def holds_for(self, snapshot: Snapshot, algorithm: str) -> bool:
        def space(of: Snapshot, by: str) -> tuple[object, ...]:
            settings = of.settings
            return of.revision, by, settings.distance(by), settings.scaling, settings.gaps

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
        run = Run(snapshot, self.algorithm, self._features, trial.result, trial.seconds)
        run.silhouette = trial.silhouette
        return run


def suggest_k(snapshot: Snapshot) -> "Suggestion":
    """Over the default range. With both algorithms, k-means decides."""
    sweep = Sweep(snapshot, snapshot.settings.algorithms[0])
    sweep.trials.extend(sweep.work())
    return sweep.suggestion()
