"""The runs that are kept for comparing."""

from kmdesk.model.run import Run

KEPT_RUNS = 12
_KEPT_CELLS = 40_000_000  # of the feature matrices and labels that only kept runs hold


def kept_with(kept: list[Run], runs: tuple[Run, ...]) -> list[Run]:
    def superseded(old: Run) -> bool:
        repeated = any((old.algorithm, old.settings) == (r.algorithm, r.settings) for r in runs)
        return repeated or old.snapshot.revision != runs[0].snapshot.revision

    kept = [old for old in kept if not superseded(old)] + list(runs)
    while len(kept) > KEPT_RUNS or (len(kept) > 2 and _cells(kept) > _KEPT_CELLS):
        del kept[0]
    return kept


def _cells(runs: list[Run]) -> int:
    matrices = {id(run.features): run.features.matrix.size for run in runs}
    return sum(matrices.values()) + sum(2 * run.table.n_rows for run in runs)
