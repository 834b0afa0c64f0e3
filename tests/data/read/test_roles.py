"""Which columns are features, and which rows are totals."""

import numpy as np
import polars as pl
import pytest

from kmdesk.data.read.options import ReadOptions
from kmdesk.data.read.reader import read_table, read_text
from kmdesk.data.table.unused import Unused

RNG = np.random.default_rng(1)
N = 60
A, B = RNG.normal(50, 9, (2, N)).round(2)
SCATTERED = RNG.permutation(9000)[:N] + 100
AGREE = ["Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree"]


def read(**columns):
    frame = pl.DataFrame({name: [str(cell) for cell in cells] for name, cells in columns.items()})
    return read_text(frame.write_csv())


def used(table):
    return [table[index].name for index in table.used]


def drawn(values):
    return RNG.permutation(np.resize(values, N))


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("ORDERNUMBER", drawn(range(10100, 10110))),
        ("storenum", drawn(range(1, 13))),
        ("iso_num", drawn([4, 276, 704, 840, 392])),
        ("Sample code number", SCATTERED),
        ("MASV", SCATTERED),
        ("hhid", SCATTERED),
        ("subject", drawn(range(1, 16))),
        ("v", np.delete(np.arange(N + 9), [3, 8, 9, 20, 31, 40, 41, 50, 60]) + 1),
        ("v", RNG.permutation(N) + 1),
        ("v", np.arange(N) // 2 + 1),
        ("v", SCATTERED * 1237 + 700_000_000),
    ],
)
def test_numbers_that_only_name_something(name, cells):
    table = read(**{name: cells}, a=A, b=B)
    assert (used(table), table[0].passed_over) == (["a", "b"], Unused.IDENTIFIER)


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        *((name, SCATTERED) for name in ("math", "mark", "mass", "thyroid", "lipid", "bid")),
        ("order_num", RNG.geometric(0.35, N)),
        ("education_num", drawn(range(1, 17))),
        ("income", np.sort(SCATTERED)),
        ("age", np.sort(drawn(range(18, 48)))),
        ("weight", A),
        ("sample weight", A),
        ("duration", SCATTERED),
        ("latitude", A),
    ],
)
def test_measurements_with_misleading_names_or_order(name, cells):
    assert used(read(**{name: cells}, a=A, b=B)) == [name, "a", "b"]


@pytest.mark.parametrize(
    "own",
    [
        ["Progress", "Duration (in seconds)", "LocationLatitude", "Q_RecaptchaScore"],
        ["Respondent ID", "Collector ID", "Custom Data 1", "Time spent"],
        ["_gps_latitude", "_gps_altitude", "_gps_precision", "_submission_time", "_submitted_by"],
        ["lastpage", "seed", "interviewtime", "groupTime12"],
        ["fnlwgt"],
    ],
)
def test_a_survey_tools_columns(own):
    assert used(read(a=A, b=B, **{name: drawn(SCATTERED[:20]) for name in own})) == ["a", "b"]


@pytest.mark.parametrize("imported", ["", '"{""ImportId"":""x""}",' * 5 + "\n"])
def test_qualtrics_headers_of_several_rows(imported):
    head = "Progress,Duration (in seconds),RecordedDate,Q1,Q2\n"
    head += "Progress,Duration (in seconds),Recorded Date,Progress matters,Status matters\n"
    rows = (f"{80 + n % 3},{n * n},2024-01-02,{n % 5 + 1},{n % 4 + 1}\n" for n in range(20))
    assert read_text(head + imported.replace(",\n", "\n") + "".join(rows)).used == [3, 4]


def test_quarters_are_not_questions():
    assert len(used(read(duration=A, Q1=B, Q2=A, Q3=B))) == 4


def test_dont_know_is_a_gap_on_a_scale_of_numbers():
    column = read(q=drawn([1, 2, 3, 4, 5, "Don't know"]), a=A)["q"]
    assert column.gaps().sum() == N / 6 and not column.strays().any()


def test_a_weight_that_averages_one():
    assert read(a=A, b=B, weight=(A / A.mean()).round(4))["weight"].passed_over is Unused.WEIGHT


@pytest.mark.parametrize(
    "scale",
    [
        "Strongly Disagree|Somewhat disagree|Neither agree nor disagree|STRONGLY AGREE",
        "Very dissatisfied|Slightly dissatisfied|Slightly satisfied|Satisfied|Extremely satisfied",
        "Not at all important|Not very important|Moderately important|Very important|Essential",
        "Never|Seldom|Occasionally|Sometimes|Often|Very often|Always",
        "Extremely unlikely|Unlikely|Likely|Very likely",
        "Poor|Fair|Good|Very good|Excellent",
        "5 - Strongly disagree|4 - Disagree|3 - Neutral|2 - Agree|1 - Strongly agree",
        "Never (1)|Rarely (2)|Sometimes (3)",
        "1 = Not at all likely|2|3|4|5 = Very likely",
        "Rất không đồng ý|Không đồng ý|Phân vân|Đồng ý|Rất đồng ý",
        "hoan toan khong hai long|khong hai long|binh thuong|hai long|rat hai long",
        "1. Không bao giờ|2. Hiếm khi|3. Thỉnh thoảng|4. Thường xuyên|5. Rất thường xuyên",
        "Không quan trọng|Ít quan trọng|Khá quan trọng|Quan trọng|Rất quan trọng",
        "Kém|Yếu|Trung bình|Khá|Tốt|Xuất sắc",
        "Chắc chắn không|Có thể không|Có thể có|Chắc chắn có",
    ],
)
def test_answers_are_ranked_in_their_true_order(scale):
    answers = scale.split("|")
    column = read(q=drawn([*answers, "Don’t know", "Không biết"]), a=A)["q"]
    ranks = dict(zip(column.text, column.categories.codes.tolist(), strict=True))
    assert column.ordinal
    assert ranks["Don’t know"] == ranks["Không biết"] == -1
    assert (np.diff([-1, *(ranks[answer] for answer in answers)]) > 0).all()


def test_an_answer_has_one_rank_in_every_question_and_spelling():
    few = ["Strongly disagree", "agree", "Agree", "AGREE ", "Strongly agree"]
    table = read(q1=drawn(few), q2=drawn(AGREE[3:]))
    for column in table.columns:
        wanted = [AGREE.index(cell.strip().capitalize()) for cell in column.text]
        assert column.categories.codes.tolist() == wanted
    assert table.to_numpy()[:, 1].tolist() == wanted


@pytest.mark.parametrize("cells", [["Good", "Fair", "Premium"], ["Yes", "No"], ["1 bed", "2 bath"]])
def test_other_words_are_not_ranked(cells):
    assert not read(q=drawn(cells), a=A)["q"].ordinal


def test_a_table_is_clustered_on_what_it_mostly_holds():
    questions = {f"q{n}": drawn(AGREE) for n in range(3)}
    sorts = {f"c{n}": drawn(list("xyz")) for n in range(5)}
    survey = read(age=A, sex=drawn(["f", "m"]), nps=drawn(range(11)), **questions)
    assert used(survey) == ["nps", *questions]
    assert used(read(age=A, **sorts)) == list(sorts)
    assert used(read(a=A, b=B, **sorts)) == ["a", "b", *sorts]
    assert used(read(a=A, b=B, c0=sorts["c0"], verdict=drawn(["Good", "Bad"]))) == ["a", "b"]


def report(label, first, grand=""):
    """Four groups with a subtotal each, and a rate that does not add up."""
    rows, totals = [], []
    for group in range(4):
        parts = RNG.integers(100, 900, (3 + group, 2))
        own = [
            [f"Place {group}{i}", *part, round(part[0] / part[1], 2)]
            for i, part in enumerate(parts)
        ]
        x, y = parts.sum(axis=0)
        totals.append([label.format(group), x, y, round(x / y, 2)])
        rows += [totals[-1], *own] if first else [*own, totals[-1]]
    if grand:
        x, y = (sum(total[i] for total in totals) for i in (1, 2))
        totals.append([grand, x, y, round(x / y, 2)])
        rows.insert(0, totals[-1])
    text = "\n".join(",".join(map(str, row)) for row in [["place", "x", "y", "rate"], *rows])
    return text, [index for index, row in enumerate(rows) if row in totals]


@pytest.mark.parametrize("first", [True, False])
@pytest.mark.parametrize("label", ["Zone {}", "Zone {} total", "Cộng"])
@pytest.mark.parametrize("grand", ["", "Utopia"])
def test_totals_are_found_by_their_values(label, first, grand):
    text, totals = report(label, first, grand)
    table = read_text(text)
    assert table.left_out.rows.tolist() == [row for row in totals if row < table.n_rows]
    assert not read_text(text, ReadOptions(keep_totals=True)).left_out


@pytest.mark.parametrize(
    "text",
    [
        "firm,sales\nShell,300\nTotal,200\nBP,250\nEni,90\n",
        "point,x,y\nA,1,2\nB,2,1\nC,3,3\nD,6,6\n",
        "x,y\n1000,2000\n2000,1000\n3000,3000\n6000,6000\n",
        "who,spend,visits\nA,100,2\nB,9000,90\nC,120,3\nD,90,1\n",
    ],
)
def test_rows_that_only_resemble_totals(text):
    assert not read_text(text).left_out


def test_the_country_and_its_regions(shared):
    table = read_table(shared / "tables" / "gso_V02.01.xlsx")
    assert (table.n_rows, table.left_out.rows.tolist()) == (70, [0, 1, 13, 28, 43, 49, 56])
