import msgspec
import numpy as np
import pandas as pd
import pytest

from kmdesk.cli.main import _parser
from kmdesk.cli.steps import given_steps
from kmdesk.data.read.reader import read_text
from kmdesk.data.reshape.apply import StepError, apply_steps
from kmdesk.data.reshape.leaving_out import choosing
from kmdesk.data.reshape.options import options_of
from kmdesk.data.reshape.order_log import guess_rfm, is_order_log
from kmdesk.data.reshape.steps import (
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
from kmdesk.data.table.left_out import Why
from kmdesk.data.table.numbers import NumberStyle
from kmdesk.errors import Refusal


def orders(n=600):
    rng = np.random.default_rng(1)
    order = np.sort(rng.integers(0, n // 3, n))
    minutes = pd.to_timedelta(rng.integers(0, 900_000, n // 3)[order], "min")
    frame = pd.DataFrame(
        {
            "InvoiceNo": [f"{'' if each % 30 else 'C'}{5000 + each}" for each in order],
            "InvoiceDate": pd.Timestamp("2023-01-01") + minutes,
            "CustomerID": rng.integers(1, 70, n // 3)[order] * 17.0,
            "Kind": rng.choice(["tea", "cà phê", "cups"], n),
            "Quantity": rng.integers(-2, 9, n).astype(float),
            "UnitPrice": rng.lognormal(1, 1, n).round(2),
        }
    )
    return frame.mask(rng.random(frame.shape) < 0.1)


LINES = orders()
TABLE = read_text(LINES.to_csv(index=False))
KEPT = LINES[LINES.UnitPrice > 1]
BY = KEPT.groupby("CustomerID")
LATEST = KEPT.InvoiceDate.max().normalize()


def assert_same(column, expected):
    if column.kind == "number":
        np.testing.assert_allclose(column.numbers, expected.astype(float), rtol=1e-12, atol=1e-12)
    else:
        read = pd.Timestamp if column.kind == "date" else str
        found = [cell and read(cell) for cell in column.text]
        assert found == [None if pd.isna(x) else x for x in expected]


@pytest.mark.parametrize(
    ("statistic", "of", "expected"),
    [
        ("sum", "Quantity", BY.Quantity.sum(min_count=1)),
        ("sum", 'Kind = "tea"', BY.Kind.agg(lambda kinds: (kinds == "tea").sum())),
        *((name, "Quantity", BY.Quantity.agg(name)) for name in ("mean", "median")),
        *((n, of, BY[of].agg(n)) for n in ("min", "max") for of in ("Quantity", "InvoiceDate")),
        *(
            (name, of, BY[of].agg(name.replace("distinct", "nunique")))
            for name in ("count", "distinct", "first", "last")
            for of in ("Quantity", "Kind", "InvoiceDate")
        ),
        ("count", "", BY.size()),
        ("days_since", "InvoiceDate", (LATEST - BY.InvoiceDate.max().dt.normalize()).dt.days),
    ],
)
def test_a_summary_agrees_with_pandas(statistic, of, expected):
    step = GroupBy(("customerid",), (Summary("x", statistic, of),))
    table = apply_steps(TABLE, [KeepRows("UnitPrice > 1"), step]).table
    assert table[0].text.cast(float).to_list() == list(expected.index)
    assert_same(table["x"], expected)
    assert apply_steps(TABLE, [KeepRows("FALSE"), step]).table.shape == (0, 2)


def test_shares_keep_their_columns_in_another_file():
    step = GroupBy(("CustomerID",), (Summary("of", "share", "Kind"),))
    done = apply_steps(TABLE, [KeepRows("UnitPrice > 1"), step])
    expected = pd.crosstab(KEPT.CustomerID, KEPT.Kind, normalize="index").reindex(BY.size().index)
    for kind in expected:
        assert_same(done.table[f"of_{kind}"], expected[kind])
    later = apply_steps(TABLE, [KeepRows('Kind = "tea"'), *done.steps]).table
    assert later.names == done.table.names and not later["of_cups"].numbers.any()


def test_several_keys_and_a_second_grouping_map_each_line():
    first = GroupBy(("Kind", "CustomerID"), (Summary("n", "count"),))
    done = apply_steps(TABLE, [first])
    some = LINES.dropna(subset=["Kind", "CustomerID"], how="all")
    assert_same(done.table["n"], some.groupby(["Kind", "CustomerID"], dropna=False).size())
    done = apply_steps(TABLE, [first, GroupBy(("Kind",), (Summary("n", "sum", "n"),))])
    assert done.by_line(done.table["Kind"].text).to_list() == TABLE["Kind"].text.to_list()


@pytest.mark.parametrize("dates", ["%Y-%m-%d %H:%M:%S", "%m/%d/%Y %H:%M", "%d.%m.%Y"])
def test_rfm_is_guessed_and_agrees_with_pandas(dates):
    table = read_text(LINES.to_csv(index=False, date_format=dates))
    step = guess_rfm(table)
    assert step == Rfm("CustomerID", "InvoiceDate", "Quantity * UnitPrice", "InvoiceNo")
    done = apply_steps(table, [step])
    by = LINES.assign(paid=LINES.Quantity * LINES.UnitPrice).groupby("CustomerID")
    days = LINES.InvoiceDate.max().normalize() - by.InvoiceDate.max().dt.normalize()
    assert_same(done.table["recency"], days.dt.days)
    assert_same(done.table["frequency"], by.InvoiceNo.nunique())
    assert_same(done.table["monetary"], by.paid.sum(min_count=1))
    assert done.outcomes[0].gaps == LINES.CustomerID.isna().sum() == (done.rows < 0).sum()
    assert done.table.used == [1, 2, 3]
    assert is_order_log(table) and not is_order_log(done.table)


def test_vietnamese_headings_are_guessed_and_a_customer_list_is_no_log():
    text = "Mã đơn;Ngày sinh;Ngày mua;Mã KH;Số lượng;Đơn giá;Thành tiền\n"
    lines = [f"D{n};20/01/1990;2{n}/03/2024;K{n // 2};2;1{n};2{n}\n" for n in range(6)]
    table = read_text(text + "".join(lines))
    assert guess_rfm(table) == Rfm("Mã KH", "Ngày mua", "Thành tiền", "Mã đơn")
    assert is_order_log(table) and not is_order_log(read_text(text + "".join(lines[::2])))


def test_keys_are_neither_merged_nor_split_by_their_spelling():
    keys = ["9007199254740993", "9007199254740992", " 007", "7", "007", "NA", "7"]
    cells = zip(keys, [1, 2, 1.1, 0.1, -1.1, 5, 0.2], strict=True)
    table = read_text("customer id,x\n" + "\n".join(f"{key},{x}" for key, x in cells))
    done = apply_steps(table, [GroupBy(("customer id",), (Summary("x", "sum", "x"),))]).table
    assert done[0].text.to_list() == ["007", "7", keys[1], keys[0]]
    assert done[1].text.to_list() == ["0", "0.3", "2", "1"]


def test_rows_left_out_stay_with_their_reason_and_gaps_are_counted():
    steps = [
        AddColumn("each", "UnitPrice / Quantity"),
        KeepRows("Quantity > 0"),
        KeepRows("nonsense(", on=False),
        DropDuplicates(("Kind", "CustomerID")),
        DropFar(("UnitPrice",), 2),
    ]
    done = apply_steps(TABLE, steps)
    kept = LINES[LINES.Quantity > 0]
    single = kept.drop_duplicates(["Kind", "CustomerID"])
    price = single.UnitPrice
    far = single.index[(price - price.mean()).abs() > 2 * price.std()]
    assert done.table.columns[:6] == TABLE.columns and not TABLE.left_out
    assert done.table.left_out.because(Why.FAR).tolist() == list(far)
    sizes = [600, len(kept), len(kept), len(single), len(single) - len(far)]
    assert [outcome.after for outcome in done.outcomes] == sizes
    each = LINES.UnitPrice / LINES.Quantity
    assert done.outcomes[0].gaps == (~np.isfinite(each)).sum()
    assert done.outcomes[0].undefined == np.isinf(each).sum()
    assert done.outcomes[1].gaps == LINES.Quantity.isna().sum()


def test_a_selection_is_named_by_identifier_where_one_tells_it():
    customers = apply_steps(TABLE, [guess_rfm(TABLE)]).table
    step = choosing(customers, [4, 2])
    assert step == DropValues("CustomerID", tuple(customers[0].text.gather([2, 4])))
    assert apply_steps(customers, [step]).table.left_out.rows.tolist() == [2, 4]
    assert choosing(read_text("x,y\n1,5\n3,2\n"), [1]) == DropRows((1,))


def test_a_failure_names_its_step():
    many = GroupBy(("Kind",), (Summary("s", "share", "UnitPrice"),))
    with pytest.raises(StepError, match="more than 200 categories") as caught:
        apply_steps(TABLE, [DropFar(), many])
    assert (caught.value.index, caught.value.place) == (1, None)


def test_steps_survive_a_project_and_a_command_line():
    steps = [
        AddColumn("a = [b]", '=IF(x; "it\'s"; 1,5)'),
        KeepRows("-x>1"),
        DropDuplicates(),
        DropFar(("a,b", " c"), 2.5),
        DropRows((0, 6)),
        DropValues("id", ("-1", 'a,"b"')),
        Rfm("who", "when", "ROUND(a, 2)"),
        GroupBy(("a", "b"), (Summary("n", "count"), Summary("m", "max", "Size (cm)"))),
    ]
    assert msgspec.json.decode(msgspec.json.encode(steps), type=list[PreparingStep]) == steps
    options = options_of([*steps, KeepRows("x", on=False)])
    assert given_steps(_parser("prepare").parse_args(["prepare", "file", *options])) == steps


@pytest.mark.parametrize(
    ("steps", "said"),
    [
        ([GroupBy(("CustomerID",), (Summary("s", "share", "Kind"),) * 10**5)], "500 summaries"),
        ([KeepRows("Quantity > 0" + " " * 8000)] * 7, "50,000 characters"),
    ],
)
def test_steps_that_would_work_without_end_are_refused(steps, said):
    with pytest.raises(Refusal, match=said):
        apply_steps(TABLE, steps)


@pytest.mark.parametrize("kind", [DropFar, DropDuplicates])
def test_a_column_that_is_named_over_and_over_counts_once(kind):
    once, often = (apply_steps(TABLE, [kind(("UnitPrice",) * n)]) for n in (1, 10**5))
    assert often.table.left_out.equals(once.table.left_out) and once.table.left_out


@pytest.mark.parametrize("values", [5, 200, 10**9])
def test_distinct_counts_with_many_few_or_no_repeats_over_several_blocks(values, monkeypatch):
    monkeypatch.setattr("kmdesk.data.reshape.grouping.BLOCK", 64)
    rng = np.random.default_rng(0)
    lines = pd.DataFrame({"key": rng.integers(0, 50, 900), "item": rng.integers(0, values, 900)})
    step = GroupBy(("key",), (Summary(name="n", statistic="distinct", of="item"),))
    table = apply_steps(read_text(lines.to_csv(index=False)), [step]).table
    expected = lines.groupby("key").item.nunique()
    assert table["key"].text.to_list() == list(map(str, expected.index))
    assert table["n"].numbers.tolist() == expected.tolist()


def test_a_formula_column_is_spelled_by_the_steps_unless_it_is_grouped_away(monkeypatch):
    spelled, spell = [], NumberStyle.spell
    monkeypatch.setattr(NumberStyle, "spell", lambda s, v: spelled.append(len(v)) or spell(s, v))
    add = AddColumn("Amount", "Quantity * UnitPrice")
    total = GroupBy(("Kind",), (Summary(name="spent", statistic="sum", of="Amount"),))
    apply_steps(TABLE, [add, total])
    apply_steps(TABLE, [add])
    assert spelled == [3, TABLE.n_rows]
