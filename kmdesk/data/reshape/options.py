"""Steps as the command line spells them, both ways."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from msgspec import structs

from kmdesk.data.reshape.formula.syntax import reference
from kmdesk.data.reshape.steps import (
    STATISTICS,
    AddColumn,
    DropDuplicates,
    DropFar,
    DropRows,
    DropValues,
    GroupBy,
    KeepRows,
    PreparingStep,
    Rfm,
    Summary,
)
from kmdesk.errors import Refusal

_SPELLINGS = {
    **{"average": "mean", "avg": "mean", "minimum": "min", "maximum": "max"},
    **dict.fromkeys(("distinct_count", "count_distinct", "countd", "nunique"), "distinct"),
    **{"days_since_last": "days_since"},
}
_NAMED = re.compile(r"\s*(?:\[((?:[^\]]|\]\])*)\]|([^=]*?))\s*=(.*)", re.DOTALL)
_CALL = re.compile(r"\s*=?\s*(\w+)\s*\((.*)\)\s*", re.DOTALL)


def options_of(steps: Iterable[PreparingStep]) -> list[str]:
    """The arguments for the steps that are on, not yet quoted for a shell."""
    pairs = [pair for step in steps if step.on for pair in _pairs(step)]
    # A value that begins with a dash would pass for an option.
    return [word for o, v in pairs for word in ([f"{o}={v}"] if v[:1] in "-" else [o, v])]


def _pairs(step: PreparingStep) -> list[tuple[str, str]]:
    match step:
        case AddColumn():
            return [("--add", _naming(step.name, step.formula))]
        case KeepRows():
            return [("--keep", step.condition)]
        case DropDuplicates():
            return [("--drop-duplicates", _joined(step.columns) or "*")]
        case DropFar():
            plain = step.deviations == DropFar().deviations
            limit = [] if plain else [("--deviations", repr(step.deviations))]
            return [("--drop-far", _joined(step.columns) or "*"), *limit]
        case DropRows():
            return [("--drop-rows", ",".join(str(row + 1) for row in step.rows))]
        case DropValues():
            return [("--drop-values", _joined([step.column, *step.values]))]
        case Rfm():
            names = [step.customer, step.date, step.amount, *filter(None, [step.order])]
            return [("--rfm", _joined(names))]
        case GroupBy():
            summaries = (_naming(s.name, f"{s.statistic}({s.of})") for s in step.summaries)
            return [("--group-by", _joined(step.by)), *(("--summary", s) for s in summaries)]


def steps_of(pairs: Sequence[tuple[str, str]]) -> list[PreparingStep]:
    """From each option and its value, in the order given."""
    steps: list[PreparingStep] = []
    for option, value in pairs:
        last = steps[-1] if steps else None
        if option == "--summary":
            if not isinstance(last, GroupBy):
                raise Refusal("--summary must follow --group-by, or another --summary.")
            steps[-1] = structs.replace(last, summaries=(*last.summaries, _summary(value)))
        elif option == "--deviations":
            if not isinstance(last, DropFar) or not re.fullmatch(r"\d+(\.\d+)?", value):
                raise Refusal("--deviations takes a number, and must follow --drop-far.")
            steps[-1] = structs.replace(last, deviations=float(value))
        else:
            steps.append(_step(option, value))
    if any(isinstance(step, GroupBy) and not step.summaries for step in steps):
        raise Refusal("--group-by must be followed by a summary, as in --summary 'n = count()'.")
    return steps


def _step(option: str, value: str) -> PreparingStep:
    if option == "--add":
        return AddColumn(*_named(option, value, "total = Quantity * [Unit price]"))
    if option == "--keep":
        return KeepRows(value)
    items = tuple(listed(value))
    match option:
        case "--group-by":
            return GroupBy(items, ())
        case "--drop-duplicates":
            return DropDuplicates(() if value == "*" else items)
        case "--drop-far":
            return DropFar(() if value == "*" else items)
        case "--drop-rows" if all(re.fullmatch(r"\d{1,18}", item.strip()) for item in items):
            return DropRows(tuple(int(item) - 1 for item in items))
        case "--drop-values" if len(items) > 1:
            return DropValues(items[0], items[1:])
        case "--rfm" if len(items) in (3, 4):
            return Rfm(items[0], items[1], items[2], "".join(items[3:]))
    form = {"--rfm": "CUSTOMER,DATE,AMOUNT[,ORDER]", "--drop-rows": "rows, as in 7,41"}
    raise Refusal(f"{option} takes {form.get(option, 'COLUMN,VALUE,…')}, not {value}.")


def _summary(text: str) -> Summary:
    name, rest = _named("--summary", text, "spent = sum(Amount)")
    call = _CALL.fullmatch(rest)
    word = _SPELLINGS.get(call[1].lower(), call[1].lower()) if call else ""
    for statistic in STATISTICS:
        if call and statistic == word:
            of = call[2].strip()
            return Summary(name, statistic, "" if of == "*" else of)
    raise Refusal(
        f"--summary {text} is not NAME = SUMMARY(COLUMN). The summaries are: "
        f"{', '.join(STATISTICS)}."
    )


def _named(option: str, text: str, example: str) -> tuple[str, str]:
    if not (found := _NAMED.fullmatch(text)) or not (found[1] or found[2]):
        raise Refusal(f"{option} {text} needs a name and =, as in {option} '{example}'.")
    return found[1].replace("]]", "]") if found[1] else found[2], found[3].strip()


def _naming(name: str, formula: str) -> str:
    return f"{reference(name)} = {formula.strip()}"


def listed(text: str) -> list[str]:
    """The items of a list option. One that has a comma is quoted, as in CSV."""
    lines = csv.reader(io.StringIO(text, newline=""), skipinitialspace=True)
    return [item for line in lines for item in line]


def _joined(items: Sequence[str]) -> str:
    line = io.StringIO()
    spaced = any(item.startswith(" ") for item in items)
    csv.writer(line, quoting=csv.QUOTE_ALL if spaced else csv.QUOTE_MINIMAL).writerow(items)
    return line.getvalue().removesuffix("\r\n")
