"""The working of one swap, tried by a run or by the user, and the table of all of them."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from kmdesk import engine
from kmdesk.arrays import Floats, Rows
from kmdesk.model.page.colours import cluster_colour
from kmdesk.model.page.sheets import Cell, Field, Sheet, listed
from kmdesk.model.run import Run, compute
from kmdesk.model.steps.parts import Blocks, Working, cluster_item, name, phrase, row_sheet
from kmdesk.text import addition, counted, number, signed, tr
from kmdesk.weighting import total

_SIGNS = ("(1)", "(2)", "(3)", "(4)")
_SHORT = 5  # characters of a figure
_TAGS = 30  # more would hide the points


@dataclass(frozen=True, eq=False)
class TriedSwap:
    """The row `candidate` in place of the medoid of `cluster`. Rows are the matrix's."""

    run: Run
    medoids: Rows
    cluster: int
    candidate: int

    @property
    def names(self) -> dict[str, str]:
        old = int(self.medoids[self.cluster])
        return {"new": phrase(self.run, self.candidate), "old": phrase(self.run, old)}

    @property
    def swapped(self) -> Rows:
        medoids = self.medoids.copy()
        medoids[self.cluster] = self.candidate
        return medoids

    def obstacle(self) -> str:
        """Why this is no swap; empty if it is one."""
        run, matrix = self.run, self.run.features.matrix
        if run.settings.limits or run.settings.kept:
            return tr("S takes no account of size limits or fixed centres. Run without them.")
        if self.candidate in self.medoids:
            return tr("{new} is a medoid already. Choose another row.", **self.names)
        if run.weights is not None and not run.weights[self.candidate]:
            return tr("{new} has the weight 0. Choose another row.", **self.names)
        dists = run.distances_to(np.array([self.candidate]), matrix[self.medoids])[0]
        dists[self.cluster] = np.inf
        if dists.min() == 0:
            return tr(
                "{new} is the same point as the medoid {twin}. Choose another row.",
                twin=phrase(run, self.medoids[dists.argmin()]),
                **self.names,
            )
        return ""

    def worked(self, rows: Rows | None = None) -> engine.SwapShares:
        matrix, metric = self.run.features.matrix, self.run.metric
        found = engine.swap_working(
            matrix, self.medoids, self.cluster, self.candidate, metric, rows
        )
        # Equal distances can differ in their last bit.
        shares = np.where(abs(found.shares) > engine.TIE * found.before, found.shares, 0)
        if (weights := self.run.weights) is not None:
            shares *= weights if rows is None else weights[rows]
        return replace(found, shares=shares)

    def taken(self) -> tuple[Run, ...]:
        """The run again, starting from the medoids after this swap."""
        run = self.run
        start = tuple(run.features.rows[self.swapped].tolist())
        snapshot = run.snapshot.changed(start_rows=start, start_centers=())
        if quicker := run.method.resumed_by:
            settings = snapshot.settings.with_methods([(run.algorithm, quicker)])
            snapshot = replace(snapshot, settings=settings)
        return compute(snapshot)


def work_swap(trial: TriedSwap) -> tuple[Working, float]:
    """The working, and S."""
    found, weights = trial.worked(), trial.run.weights
    before, count = total(found.before, weights), len(found.shares)
    delta = _total(found.shares, before)
    values = {"s": signed(delta), "before": number(before), "after": number(before + delta)}
    if delta < 0:
        verdict = tr(
            "S is below 0, so the swap helps: the cost falls from {before} to {after}.", **values
        )
    else:
        verdict = tr(
            "S is not below 0, so the swap is rejected: the cost stays {before}.", **values
        )
    lines = [
        f"S = {addition(found.shares, count)} = {signed(delta)}",
        tr(
            "Cost with the swap = {terms} = {after}",
            terms=addition(found.after, count, weights),
            **values,
        ),
        verdict,
    ]
    heading = tr("Try {new} for {old}: S = {s}", **trial.names, **values)
    cases = _cases_sheet(trial, found, before)
    return Working(heading, _rows_sheet(trial), cases, lines, _tags(trial, found)), delta


def _total(shares: Floats, cost: float) -> float:
    delta = float(shares.sum())
    return delta if abs(delta) > engine.TIE * cost else 0.0


def _meanings(trial: TriedSwap) -> list[str]:
    names = trial.names
    return [
        tr("was with {old}, goes to another medoid", **names),
        tr("was with {old}, goes to {new}", **names),
        tr("was with another medoid, and stays", **names),
        tr("was with another medoid, goes to {new}", **names),
    ]


def _cases_sheet(trial: TriedSwap, found: engine.SwapShares, cost: float) -> Sheet:
    cases = [found.shares[found.cases == case] for case in (1, 2, 3, 4)]
    fields = [
        listed(tr("Case"), _SIGNS, left=True),
        listed(tr("Rows"), [counted(len(shares)) for shares in cases]),
        listed(tr("Share of S"), [signed(_total(shares, cost)) for shares in cases]),
        listed(tr("The row"), _meanings(trial), left=True),
    ]
    return Sheet(tr("The four cases"), 4, fields)


def _rows_sheet(trial: TriedSwap) -> Sheet:
    run, matrix = trial.run, trial.run.features.matrix
    targets, meanings = np.append(trial.medoids, trial.candidate), _meanings(trial)
    dists = Blocks(len(matrix), lambda rows: run.distances_to(rows, matrix[targets]))
    worked = Blocks(len(matrix), trial.worked)
    # With many decimals there is room for the results alone.
    terse = any(len(number(dist)) > _SHORT for dist in dists.first[:, -1])

    def distance(target: int) -> Field:
        cluster = trial.cluster if target == run.k else target
        leaving = target == trial.cluster

        def item(row: int) -> Cell:
            found, at = worked.at(row)
            nearest = not leaving and found.labels_after[at] == cluster
            shade = cluster_colour(cluster) if nearest else ""
            text = number(dists.at(row)[0][at, target])
            return Cell(text, strong=bool(nearest), muted=leaving, shade=shade)

        who = phrase(run, targets[target])
        if leaving:
            head = Cell(tr("to {centre} (out)", centre=who), tr("The medoid that would go"))
        elif target == run.k:
            head = Cell(tr("to {centre} (in)", centre=who), tr("The candidate for its place"))
        else:
            head = Cell(tr("to {centre}", centre=who), tr("A medoid that stays"))
        return Field(head, item)

    def cluster(row: int) -> Cell:
        found, at = worked.at(row)
        return cluster_item(found.labels_before, found.labels_after, at)

    def case(row: int) -> Cell:
        found, at = worked.at(row)
        return Cell(_SIGNS[found.cases[at] - 1], meanings[found.cases[at] - 1])

    def share(row: int) -> Cell:
        found, at = worked.at(row)
        change = found.shares[at]
        text = f"{number(found.after[at])} − {number(found.before[at])}"
        if run.weights is not None:
            text = f"{number(run.weights[row])}×({text})"
        text += f" = {signed(change)}"
        shown, hint = (signed(change), text) if terse else (text, "")
        return Cell(shown, hint, strong=bool(change), muted=not change)

    def changed(row: int) -> bool:
        found, at = worked.at(row)
        return bool(found.labels_before[at] != found.labels_after[at])

    hint = tr("The distance to the nearest medoid after the swap, less that before")
    outcome = [
        Field(Cell(tr("Cluster")), cluster, left=True),
        Field(Cell(tr("Case")), case),
        Field(Cell(tr("Share of S"), hint), share),
    ]
    columns = [distance(target) for target in range(len(targets))]
    return row_sheet(run, tr("Each row's share of S"), columns, outcome, changed, terse=terse)


def _tags(trial: TriedSwap, found: engine.SwapShares) -> dict[int, str]:
    """For every row of a few, else for those with the largest shares."""
    rows = np.arange(len(found.shares))
    if len(rows) > _TAGS:
        rows = np.argpartition(-abs(found.shares), _TAGS // 2)[: _TAGS // 2]
        rows = rows[found.shares[rows] != 0]
    return {
        int(trial.run.features.rows[row]): (
            f"{_SIGNS[found.cases[row] - 1]} {signed(float(f'{found.shares[row]:.3g}'))}"
        )
        for row in rows
    }


def all_swaps(run: Run, medoids: Rows) -> tuple[Sheet, Rows] | None:
    """The table of S, and the candidate on each of its lines. None if the rows are too many."""
    matrix = run.features.matrix
    if len(matrix) > engine.TABLE_ROWS:
        return None
    candidates = np.setdiff1d(np.arange(len(matrix)), medoids)
    if run.weights is not None:
        candidates = candidates[run.weights[candidates] > 0]
    table = engine.swap_table(matrix, medoids, run.metric, run.weights)[:, candidates]

    def replacing(cluster: int) -> Field:
        def item(line: int) -> Cell:
            delta = table[cluster, line]
            if np.isnan(delta):
                return Cell("–", tr("The same point as another medoid"), muted=True)
            shade = cluster_colour(cluster) if delta < 0 else ""
            return Cell(signed(delta), strong=bool(delta < 0), shade=shade)

        old = phrase(run, medoids[cluster])
        return Field(Cell(tr("S, for {old}", old=old)), item)

    first = Field(Cell(tr("Candidate")), lambda line: Cell(name(run, candidates[line])), left=True)
    fields = [first, *map(replacing, range(run.k))]
    return Sheet(tr("S for every swap"), len(candidates), fields), candidates
