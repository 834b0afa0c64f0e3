"""Reduced-error pruning, cut by cut."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from kmdesk import engine
from kmdesk.data.table.table import Table as Data
from kmdesk.model.explain.attributes import Equals, percent
from kmdesk.model.explain.tree import DecisionTree, rows_text
from kmdesk.model.output.solution.classes.parts import MOST_LINES, first_lines, names_field
from kmdesk.model.page.page import Blocks, Paragraph
from kmdesk.model.page.sheets import Cell, Field, listed
from kmdesk.text import tr


@dataclass(frozen=True, eq=False)
class PruningWorking:
    """Round n looks at the tree after n cuts. The last round finds nothing to cut."""

    table: Data
    tree: DecisionTree
    cuts: engine.Cuts

    @property
    def last(self) -> int:
        return len(self.cuts.order)

    def tree_at(self, number: int) -> DecisionTree:
        return self.tree.showing(self.cuts.after(number))

    def cut_at(self, number: int) -> int | None:
        return int(self.cuts.order[number]) if number < self.last else None

    def accuracy(self, right: float) -> str:
        n = self.tree.examples.total(self.cuts.held_out)
        return f"{rows_text(right)}/{rows_text(n)} = {percent(right / n)}"

    def blocks(self, number: int) -> Blocks:
        tree, cut = self.tree_at(number), self.cut_at(number)
        now, if_cut = self.cuts.right(number)
        yield Paragraph(
            tr("Accuracy on the held-out rows: {accuracy}.", accuracy=self.accuracy(now))
        )
        nodes = [node for node in tree.walk() if tree.tree.children(node)]
        nodes.sort(key=lambda node: (node != cut, -if_cut[node]))

        def line(node: int) -> tuple[str, str, str]:
            return (
                _node_name(tree, node),
                tree.target.title(tree.label(node)),
                self.accuracy(if_cut[node]),
            )

        def field(place: int, head: str) -> Field:
            return Field(
                Cell(head),
                lambda at: Cell(line(nodes[at])[place], strong=nodes[at] == cut),
                place < 2,
            )

        if nodes:
            heads = tr("Cut at"), tr("Leaf"), tr("Accuracy then")
            yield from first_lines(len(nodes), [field(*h) for h in enumerate(heads)])
        if cut is None:
            why = (
                tr("Every cut would lower the accuracy: stop.")
                if nodes
                else tr("Only a leaf is left: stop.")
            )
            yield Paragraph(why)
            return
        what = tr(
            "Cut at {node}: it becomes the leaf {outcome}, the majority of its training rows.",
            node=_node_name(tree, cut),
            outcome=Equals(tree.target, tree.label(cut)).text(),
        )
        if if_cut[cut] > now + 1e-6:
            why = tr("No other cut raises the accuracy more.")
        else:
            why = tr("The accuracy stays, and the tree is smaller.")
        if len(nodes) > 1 and if_cut[nodes[1]] > if_cut[cut] - 1e-6:
            why += " " + tr("Of equal cuts on one path, the higher is made.")
        yield Paragraph(f"{what} {why}")

    def conclusion(self) -> str:
        return tr(
            "Accuracy on the held-out rows is {before} before pruning and {after} after it.",
            before=self.accuracy(self.cuts.right(0)[0]),
            after=self.accuracy(self.cuts.right(self.last)[0]),
        )

    def held_out(self, number: int) -> Blocks:
        """The rows, and what the tree says of each in that round and after its cut."""
        rows, target = self.cuts.held_out, self.tree.target
        first = rows[:MOST_LINES]

        def said(head: str, cuts: int) -> Field:
            found = self.cuts.after(cuts).predict(self.tree.examples, first)
            pairs = zip(found, found != target.codes[first], strict=True)
            cells = [Cell(target.title(c) + " ✗" * bool(bad), strong=bool(bad)) for c, bad in pairs]
            return listed(head, cells, left=True)

        fields = [
            names_field(tr("Held-out row"), self.table, first.astype(np.int64)),
            listed(target.name, [target.title(c) for c in target.codes[first]], left=True),
            said(tr("The tree says"), number),
        ]
        if number < self.last:
            fields.append(said(tr("After the cut"), number + 1))
        yield from first_lines(len(rows), fields)


def _node_name(tree: DecisionTree, node: int) -> str:
    return tree.premise(node) if node else tr("the root")
