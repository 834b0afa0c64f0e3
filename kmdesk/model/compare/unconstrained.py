"""Whether a refused run would go ahead without its size limits and fixed centres."""

from dataclasses import replace

from kmdesk import engine
from kmdesk.errors import Refusal
from kmdesk.model.snapshot import Snapshot


def constraints_are_to_blame(snapshot: Snapshot) -> bool:
    settings = snapshot.settings
    if not (settings.limits or settings.kept):
        return False
    free = replace(snapshot, settings=settings.unconstrained())
    try:
        for algorithm in settings.algorithms:
            features = free.features(algorithm)
            if not engine.can_start(features.matrix, free.spec(algorithm, features)):
                return False
    except Refusal:
        return False
    return True
