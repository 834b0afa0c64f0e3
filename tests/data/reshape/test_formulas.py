"""Every function against pandas or plain Python, and what a mistake is told."""

import math
from decimal import ROUND_DOWN, ROUND_HALF_UP, ROUND_UP, Decimal

import numpy as np
import pandas as pd
import pytest
from dateutil.relativedelta import relativedelta

from kmdesk.data.read.reader import ReadOptions, read_text
from kmdesk.data.reshape.apply import StepError, apply_steps
from kmdesk.data.reshape.formula.functions import FUNCTIONS
from kmdesk.data.reshape.formula.syntax import one_of, reference
from kmdesk.data.reshape.steps import AddColumn
from kmdesk.progress import Cancelled, Progress, watched

F = pd.DataFrame(
    {
        "a": [2.675, -1.5, 0, None, 1250.5, 7, 0.1],
        "b": [2, 0, -3, 4, None, 7, 3],
        "t": ["Hà Nội", "big  red box", None, "UK", "uk", "a.b.c", "x12"],
        "d": [
            "2024-01-31 13:45:00",
            "2024-02-29 00:00:00",
            None,
            "2023-12-31 23:59:00",
            "2021-01-03 08:00:00",
            "1969-07-20 20:17:00",
            "2024-03-30 06:30:00",
        ],
        "e": ["2024-03-01", "2025-02-28", "2024-01-01", None, *["2024-04-30"] * 3],
    }
)
TABLE = read_text(F.to_csv(index=False))
a, b, t, d, e = F.a, F.b, F.t, pd.to_datetime(F.d), pd.to_datetime(F.e)
both, blank = a.notna() & b.notna(), t.fillna("")


def rounded(digits, how):
    unit = Decimal(1).scaleb(-digits)
    return a.map(lambda x: float(Decimal(str(x)).quantize(unit, how)), na_action="ignore")


def apart(part):
    pairs = zip(d, e, strict=True)
    return [part(relativedelta(y, x.normalize())) if y >= x else None for x, y in pairs]


with np.errstate(all="ignore"):
    CASES = {
        "=a + b * 2 - 1": a + b * 2 - 1,
        "A / [B]": a / b,
        "-b^2 + 2^-1 + 2^3^2": b**2 + 64.5,
        "a * 10%": a / 10,
        "a * b = 0.3": (a == 0.1).where(both),
        "a <> b": (a != b).where(both),
        "(a >= 0) + (b < 3)": ((a >= 0) * 1 + (b < 3)).where(both),
        't = "UK"': blank.str.lower() == "uk",
        't <> ""': t.notna(),
        'a = ""': a.isna(),
        't & "-" & b': blank + "-" + b.map(str, na_action="ignore").fillna(""),
        'IF(a > 0, "up", "down")': (a > 0).map({True: "up", False: "down"}).where(a.notna()),
        'IF(b = 0; ""; a * 1,5)': (a * 1.5).where((b != 0) & b.notna()),
        "IF(b, a)": a.where((b != 0) & b.notna()),
        "AND(a > 0, b > 0)": (a.astype("Float64") > 0) & (b.astype("Float64") > 0),
        "OR(a > 0, b > 0)": (a.astype("Float64") > 0) | (b.astype("Float64") > 0),
        "a > 0 and not b > 2 or FALSE": (a.astype("Float64") > 0) & ~(b.astype("Float64") > 2),
        "NOT(a > 0)": (a <= 0).where(a.notna()),
        'ONEOF(t, "uk", "")': blank.isin(["UK", "uk", ""]),
        "ONEOF(b, 2, 7)": b.isin([2, 7]).where(b.notna()),
        "ISBLANK(d)": d.isna(),
        "ISNUMBER(a)": a.notna(),
        "IFERROR(a / b, b, -1)": (a / b.replace(0, np.nan)).fillna(b).fillna(-1),
        "ABS(a)": a.abs(),
        "SIGN(a)": np.sign(a),
        "ROUND(a, 2)": rounded(2, ROUND_HALF_UP),
        "ROUND(a)": rounded(0, ROUND_HALF_UP),
        "ROUNDUP(a, -2)": rounded(-2, ROUND_UP),
        "ROUNDDOWN(a; 1)": rounded(1, ROUND_DOWN),
        "INT(a)": np.floor(a),
        "FLOOR(a, 5)": np.floor(a / 5) * 5,
        "CEILING(a)": np.ceil(a),
        "MOD(a, b)": a % b,
        "POWER(a, b)": (a**b).where(both),
        "SQRT(a)": np.sqrt(a),
        "EXP(a)": np.exp(a),
        "LN(a)": np.log(a),
        "LOG(a)": np.log10(a),
        "LOG(a, 2)": np.log2(a),
        "SIN(a)": np.sin(a),
        "COS(a)": np.cos(a),
        "PI()": [math.pi] * 7,
        "MIN(a, b)": np.minimum(a, b),
        "MAX(d, e)": pd.concat([d, e], axis=1).max(axis=1, skipna=False),
        "SUM(a, b)": F[["a", "b"]].sum(axis=1),
        "AVERAGE(a, b)": F[["a", "b"]].mean(axis=1),
        'CONCAT(t, """", e)': blank + '"' + F.e.fillna(""),
        "LEN(t)": t.str.len(),
        "LEFT(t, 2)": t.str[:2],
        "RIGHT(t)": t.str[-1:],
        "MID(t, 3, 2)": t.str[2:4].replace("", None),
        "UPPER(t)": t.str.upper(),
        "LOWER(t)": t.str.lower(),
        "PROPER(t)": t.str.title(),
        "TRIM(t)": t.str.split().str.join(" "),
        'SUBSTITUTE(t, ".", "$1")': t.str.replace(".", "$1"),
        'SUBSTITUTE(t, " ", "")': t.str.replace(" ", ""),
        'CONTAINS(t, "K")': blank.str.contains("k", case=False),
        'FIND("i", t)': (t.str.find("i") + 1).replace(0, np.nan),
        'SEARCH("K", t)': (t.str.lower().str.find("k") + 1).replace(0, np.nan),
        'EXACT(t, "UK")': t == "UK",
        "VALUE(RIGHT(t, 2))": pd.to_numeric(t.str[-2:], errors="coerce"),
        "e - d": (e - d) / pd.Timedelta(days=1),
        "e + b": e + pd.to_timedelta(b, "D"),
        'd >= "2024-02-29"': (d >= "2024-02-29").where(d.notna()),
        "DATE(YEAR(e), MONTH(e) + 13, 0)": e + pd.offsets.MonthEnd(0) + pd.offsets.MonthEnd(12),
        "DATEVALUE(d)": d.dt.normalize(),
        "YEAR(d)": d.dt.year,
        "QUARTER(d)": d.dt.quarter,
        "MONTH(d)": d.dt.month,
        "ISOWEEKNUM(d)": d.dt.isocalendar().week,
        "DAY(d)": d.dt.day,
        "WEEKDAY(d)": (d.dt.day_of_week + 1) % 7 + 1,
        "WEEKDAY(d, 2)": d.dt.day_of_week + 1,
        "HOUR(d)": d.dt.hour,
        "MINUTE(d)": d.dt.minute,
        "DAYS(e, d)": (e - d.dt.normalize()).dt.days,
        'DATEDIF(d, e, "y")': apart(lambda span: span.years),
        'DATEDIF(d, e, "D")': (e - d.dt.normalize()).dt.days,
        'DATEDIF(d, DATE(2024, 5, 31), "M")': (2024 - d.dt.year) * 12 + 5 - d.dt.month,
        "EDATE(d, -1)": d.dt.normalize() - pd.DateOffset(months=1),
        "EOMONTH(d, 0)": d.dt.normalize() + pd.offsets.MonthEnd(0),
    }
# A spreadsheet does not count from 29 February to the next 28th as a whole year.
CASES['DATEDIF(d, e, "y")'][1] = 0


def added(formula, table=TABLE):
    return apply_steps(table, [AddColumn("new", formula)]).table["new"]


@pytest.mark.parametrize("formula", CASES)
def test_a_formula_agrees_with_pandas(formula):
    column, expected = added(formula), pd.Series(CASES[formula])
    if column.kind == "number":
        numbers = [np.nan if pd.isna(x) or math.isinf(x) else float(x) for x in expected]
        np.testing.assert_allclose(column.numbers, numbers, rtol=1e-13)
    else:
        read = pd.Timestamp if column.kind == "date" else str
        found = [cell and read(cell) for cell in column.text]
        assert found == [None if pd.isna(x) else x for x in expected]


def test_every_function_is_tried():
    assert set(FUNCTIONS) <= {formula.partition("(")[0] for formula in CASES}


@pytest.mark.parametrize("formula", CASES)
def test_no_rows_or_only_gaps_are_no_fault(formula):
    for cells in ([], [None]):
        columns = [c.with_cells(c.text.clear(len(cells)), None) for c in TABLE.columns]
        assert len(added(formula, type(TABLE)(tuple(columns), len(cells))).text) == len(cells)


@pytest.mark.parametrize(
    ("formula", "place", "cause"),
    [
        ("a + nope", "nope", "no column"),
        ("ROUDN(a)", "ROUDN", "ROUND"),
        ("a + * b", "*", "cannot come here"),
        ("IF(a > 0, 1", "", "ends too soon"),
        ('t & "x', '"', "never closed"),
        ("a + t", "t", "a number is needed"),
        ("d * 2", "d", "a number is needed"),
        ("1 + SUM(a)", "SUM(a)", "Write it as"),
        ("a > 1,000", "1,000", "two ways"),
        ("IF(a > 1.000; 1; 0)", "1.000", "two ways"),
        ('d > "03/04/2024"', '"03/04/2024"', "beyond doubt"),
        ("d > 2024-01-31", "2024-01-31", "Write a date as"),
        ("0 < a < 5", "<", "two values"),
        ("a % 2", "2", "MOD"),
        ("TODAY() - d", "TODAY()", "every day"),
        ('DATEDIF(d, e, "W")', '"W"', "one of"),
        ('read_csv("x")', "read_csv", "no function"),
        ("a" + "+a" * 200, "a" + "+a" * 100, "deep"),
        ("1" + " " * 8192, " ", "longer"),
    ],
)
def test_a_mistake_has_its_place(formula, place, cause):
    with pytest.raises(StepError, match=cause) as caught:
        added(formula)
    assert formula[slice(*caught.value.place)] == place


def test_nesting_makes_neither_endless_text_nor_endless_work():
    with pytest.raises(StepError, match="32,767"):
        added("SUBSTITUTE(" * 9 + '"a"' + ', "a", "aaaaaaaaaa")' * 9)
    assert added("ROUND(" * 99 + "b" + ")" * 99).text[0] == "2"
    assert added("(" * 4000 + "b" + ")" * 4000).text[0] == "2"
    with watched(Progress(cancelled=True)), pytest.raises(Cancelled):
        added("a + b")


@pytest.mark.parametrize(
    "name", ["Đơn giá", "x[1]", "true", "not", "and", "2024", "a;b", 'say "x"']
)
def test_any_name_and_value_can_be_written(name):
    table = read_text('k\n"1;5 ""x"""\nother\nother\n', ReadOptions(separator=",", header_row=1))
    table = type(table)((table[0].changed(name=name),), table.n_rows)
    assert added(f"LEN({reference(name)})", table).text[1] == "5"
    assert added(one_of(name, ['1;5 "x"']), table).text.to_list() == ["1", "0", "0"]


def test_percentages_truths_and_codes_are_what_a_spreadsheet_makes_of_them():
    table = read_text("off,member,zip,ymd\n5%,TRUE,0123,20240131\n20%,false,0045,20240229\n")
    for formula, cells in {
        "200 * (1 - off)": ["190", "160"],
        "off > 6%": ["0", "1"],
        "off > 6": ["0", "1"],
        one_of("off", ["5%"]): ["1", "0"],
        "member + TRUE()": ["2", "1"],
        "LEFT(zip, 2) & MAX(zip, 99)": ["01123", "0099"],
        "DAY(ymd)": ["31", "29"],
    }.items():
        assert added(formula, table).text.to_list() == cells, formula
    with pytest.raises(StepError, match="per cent"):
        added("off > 0.06", table)


def test_a_european_file_gets_its_own_marks():
    table = read_text("Ngày;Đơn giá\n03/04/2024;1,5\n25/04/2024;1.200,25\n")
    assert added("[đơn giá] * 1,1", table).text.to_list() == ["1,65", "1320,275"]
    assert added(one_of("Ngày", ["03/04/2024"]), table).text.to_list() == ["1", "0"]
    assert added("MONTH(ngày)", table).text.to_list() == ["4", "4"]
    assert added("VALUE(LEFT([Đơn giá]; 3))", table).text[0] == "1,5"
    assert added('"x" & [Đơn giá] * 1', table).text[0] == "x1,5"
