"""The columns that a step names: finding them, and following a new name."""

from collections.abc import Callable, Collection, Iterator
from contextlib import suppress

from msgspec import structs

from kmdesk.data.reshape.formula.syntax import FormulaError, Node, parse, readings, reference
from kmdesk.data.reshape.steps import (
    AddColumn,
    DropDuplicates,
    DropFar,
    DropValues,
    GroupBy,
    KeepRows,
    PreparingStep,
    Rfm,
)
from kmdesk.data.table.table import fold

Rename = Callable[[str], str]


def respelt(step: PreparingStep, rename: Rename, names: Collection[str]) -> PreparingStep:
    """With each column that it reads passed through `rename`. `names` need no brackets alone."""
    folded = set(map(fold, names))

    def either(text: str) -> str:
        return rename(text) if fold(text) in folded else _formula(text, rename)

    match step:
        case AddColumn():
            return structs.replace(step, formula=_formula(step.formula, rename))
        case KeepRows():
            return structs.replace(step, condition=_formula(step.condition, rename))
        case DropDuplicates() | DropFar():
            return structs.replace(step, columns=tuple(map(rename, step.columns)))
        case DropValues():
            return structs.replace(step, column=rename(step.column))
        case GroupBy():
            summaries = tuple(structs.replace(s, of=either(s.of)) for s in step.summaries)
            return structs.replace(step, by=tuple(map(rename, step.by)), summaries=summaries)
        case Rfm():
            read = {name: either(getattr(step, name)) for name in ("date", "amount", "order")}
            return structs.replace(step, customer=rename(step.customer), **read)
    return step


def read_by(step: PreparingStep, names: Collection[str]) -> set[str]:
    """Folded."""
    found = set[str]()

    def note(name: str) -> str:
        found.add(fold(name))
        return name

    respelt(step, note, names)
    return found


def _formula(text: str, rename: Rename) -> str:
    for decimal_comma in readings(text):
        with suppress(FormulaError):
            for node in sorted(_columns(parse(text, decimal_comma)), key=lambda n: -n.start):
                name = (node.column or "").removeprefix("@")
                if (new := rename(name)) != name:
                    text = text[: node.start] + reference(new) + text[node.end :]
            break
    return text


def _columns(node: Node) -> Iterator[Node]:
    if node.column is not None:
        yield node
    for argument in node.arguments:
        yield from _columns(argument)
