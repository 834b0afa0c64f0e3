"""Finding the table among titles, headers and footers, and splitting its lines."""

import io

import pytest
import xlsxwriter

from kmdesk.data.prepare.features import Preparation, prepare
from kmdesk.data.read.formats import decoding
from kmdesk.data.read.options import ReadOptions
from kmdesk.data.read.reader import read_table, read_text
from kmdesk.data.write.writer import write_table
from kmdesk.errors import Refusal

HEADER = "name,age,income\n"
BODY = "Ann,31,1200.5\nBob,45,900\nCy,27,1500.25\nDi,52,700\nEd,38,1100\n"
ROWS = [line.split(",") for line in BODY.split()]


def cells(table):
    return [[table.cell(r, c) for c in range(table.shape[1])] for r in range(table.n_rows)]


SAME_TABLE = {
    "plain": HEADER + BODY,
    "no last line end": (HEADER + BODY).strip(),
    "crlf": (HEADER + BODY).replace("\n", "\r\n"),
    "old mac": (HEADER + BODY).replace("\n", "\r"),
    "doubled cr": (HEADER + BODY).replace("\n", "\r\r\n"),
    "tabs": (HEADER + BODY).replace(",", "\t"),
    "pipes": (HEADER + BODY).replace(",", "|"),
    "spaces": (HEADER + BODY).replace(",", "   ").replace("\n", " \n  "),
    "separator hint": "sep=^\n" + (HEADER + BODY).replace(",", "^"),
    "title": "Customers\n" + HEADER + BODY,
    "title and gap": "Customers, 2024\n\n" + HEADER + BODY,
    "padded title": "Customers,,\n,,\n" + HEADER + BODY,
    "title with a quote": '"Best customers\n' + HEADER + BODY,
    "details": "Report,Sales\nExported,2024-01-31\nRows,5\n\n" + HEADER + BODY,
    "details without gap": "Report:,Sales\nRows:,5\n" + HEADER + BODY,
    "comments": '# made by A, B, C and D\n# 5" disks\n' + HEADER + BODY,
    "many comments": "# a note\n" * 600 + HEADER + BODY,
    "commented header": "# " + HEADER + BODY,
    "comment between": HEADER + BODY.replace("Cy", "# checked, twice\nCy"),
    "blank rows": HEADER + "\n" + BODY.replace("Cy", ",,\n  \nCy") + ",,\n\n\n",
    "empty columns": "".join(f",{line},,\n" for line in (HEADER + BODY).split()),
    "no units": HEADER + ",-,-\n" + BODY,
    "centred title": ",person,\n" + HEADER + BODY,
    "source": HEADER + BODY + "Source: the office\n",
    "notes": HEADER + BODY + "\nSpecial value\n:,not available\n",
    "total": HEADER + BODY + "Total,193,5400.75\n",
    "total and note": HEADER + BODY + "\nTổng cộng,,5400.75\n\n(*) provisional\n",
    "unlabelled total": HEADER + BODY + ",193,5400.75\n",
    "joined files": HEADER + BODY.replace("Di", HEADER + "Di"),
    "code fence": "```csv\n" + HEADER + BODY + "```\n",
    "markdown": "".join(
        f"|{line.replace(',', '|')}|\n" for line in (HEADER + "---,---,---\n" + BODY).split()
    ),
}


@pytest.mark.parametrize("text", SAME_TABLE.values(), ids=SAME_TABLE)
def test_the_same_table_is_found(text):
    table = read_text(text)
    assert table.names == ["name", "age", "income"]
    assert cells(table) == ROWS


@pytest.mark.parametrize(
    ("text", "names", "n_rows"),
    [
        ("1,2\n3,4\n5,7\n", ["column_1", "column_2"], 3),
        ("1,2,3\n4,5,6\n7,8,9\n", ["column_1", "column_2", "column_3"], 3),
        ("A1,2,10\nA2,2,5\nA3,8,4\n", ["column_1", "column_2", "column_3"], 3),
        ("p,x,s\ne,x,s\ne,b,y\np,x,y\n", ["column_1", "column_2", "column_3"], 4),
        ("1,5;2,5\n3,5;4,25\n", ["column_1", "column_2"], 2),
        ("1,5 2,5\n3,5 4,25\n", ["column_1", "column_2"], 2),
        ("colour,size\nred,big\nblue,small\n", ["colour", "size"], 2),
        ("x\n1,5\n2,25\n3\n", ["x"], 3),
        ("full name\nAnn Lee\nBob Ray\n", ["full name"], 2),
        ("income\n1 200\n3 400\n", ["income"], 2),
        ("x,x,,X\n1,2,3,4\n", ["x", "x_2", "column_3", "X"], 1),
        (",a\n0,5.5\n1,6.5\n", ["column_1", "a"], 2),
        (",a,b\n1,x,u\n2,y,u\n3,x,v\n", ["column_1", "a", "b"], 3),
        (",1.5,7\nA,5,6\nB,7,8\n", ["column_1", "1.5", "7"], 2),
        (",7\n5,6\n9,8\n", ["column_1", "column_2"], 3),
        ("n,2019,2019\n,m,w\nA,1,2\nB,5,6\nC,3,3\n", ["n", "2019 m", "2019 w"], 3),
        ('1.5   8\t"a b"\n2.5   4\t"c d"\n', ["column_1", "column_2", "column_3"], 2),
        ("name,a,b\n#1 Best,5,6\nB,7,9\nC,1,2\nD,4,4\nE,5,1\n", ["name", "a", "b"], 5),
        ("%fat,bmi\n5,6\n7,9\n1,2\n", ["%fat", "bmi"], 3),
        ("firm,sales\nShell,300\nBP,250\nEni,90\nTotal,200\n", ["firm", "sales"], 4),
        ("who,mark,n\nA,Good,8\nB,Poor,3\nC,Average,5\n", ["who", "mark", "n"], 3),
        ("who,n\nA,8\nB,3\nC,4\nAverage,5\n", ["who", "n"], 3),
        ("#,a,b\n1,5,6\n2,7,9\n", ["#", "a", "b"], 2),
        ("hex,a\n#ff0000,5\n#00ff00,6\n#0000ff,7\n", ["hex", "a"], 3),
        ("# x y\n1.5 2\n3 4\n", ["x", "y"], 2),
        ("land,2019,2020\nA,5,6\nB,7,8\n", ["land", "2019", "2020"], 2),
        ("A,1990,2001\nB,1985,1999\nC,1970,2010\n", ["column_1", "column_2", "column_3"], 3),
        ("0,1\n0.5,0.25\n0.75,0.1\n", ["0", "1"], 2),
        ("land,1/22/20,1/23/20\nA,5,6\nB,7,8\n", ["land", "1/22/20", "1/23/20"], 2),
        ("n,m,,w,\n,a,b,a,b\nA,1,2,3,4\nB,5,6,7,9\n", ["n", "m a", "m b", "w a", "w b"], 2),
        ("n,2019,,2020\n,a,b,a\nA,1,2,3\nB,5,6,9\n", ["n", "2019 a", "2019 b", "2020 a"], 2),
        ("n,sales,\n,2019,2020\nA,1,2\nB,5,6\n", ["n", "sales 2019", "sales 2020"], 2),
        ('"a" "b"\n"1" 5 6\n"2" 7 9\n', ["column_1", "a", "b"], 2),
        ("id,tags\n1,a;b\n2,c;d\n3,e;f\n", ["id", "tags"], 3),
        ("name,age\nAnn,abc\nBob,4\nCy,5\nDi,6\n", ["name", "age"], 4),
        ("x,y\n1,2\nabc,def\n3,4\n5,6\n7,9\n", ["x", "y"], 5),
        ("x,y\n1,2\n3,4\n5,6\nabc,def\n", ["x", "y"], 4),
        ("x,y\n,\nNA,NA\n3,4\n5,6\n,7\n", ["x", "y"], 4),
        ("name,a,b\nAnn,1,2\nBob,3,4\nCy,,\n", ["name", "a", "b"], 3),
        ("sex,n\nMen,1\nWomen,2\nTotal,3\nMen,4\nWomen,5\nTotal,9\n", ["sex", "n"], 6),
        ("a,b,c,d,e\n1\n2,3\n4\n5,6,7,8,9\n", ["a", "b", "c", "d", "e"], 4),
        ("x,y\n", ["x", "y"], 0),
        ("x^2,y\n1,2\n", ["x^2", "y"], 1),
        ("1.5\t2\t\t3\n4\t5\t6\n7\t8.5\t9\n2\t5\t1\n", ["column_1", "column_2", "column_3"], 4),
    ],
)
def test_names_and_rows(text, names, n_rows):
    table = read_text(text)
    assert (table.names, table.n_rows) == (names, n_rows)


def test_aligned_text_keeps_blank_cells_and_spaces_in_their_columns():
    table = read_text(
        "city         area   people\n"
        "New York      784     8.4\n"
        "Paris                 2.1\n"
        "Ho Chi Minh  2061     9.0\n"
    )
    assert cells(table) == [
        ["New York", "784", "8.4"],
        ["Paris", "", "2.1"],
        ["Ho Chi Minh", "2061", "9.0"],
    ]


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ('5" disk', '5" disk'),
        ('"unclosed', '"unclosed'),
        ('"Big" Joe', '"Big" Joe'),
        (' "a, b"', "a, b"),
        (r'"say \"hi\", twice"', 'say "hi", twice'),
        ('"two\nlines"', "two\nlines"),
    ],
)
def test_odd_quotes_never_swallow_rows(written, meant):
    table = read_text(f'a,b\n{written},1\n"x, y",2\n{written},3\nz,4\n')
    assert cells(table) == [[meant, "1"], ["x, y", "2"], [meant, "3"], ["z", "4"]]


@pytest.mark.parametrize("size", [7, 16, 61])
def test_block_edges_change_nothing(monkeypatch, size):
    text = "a,b\r\n" + '"one\r\n""two""\r\nthree",1\r\n5" disk,2\r\nplain,3\r\n' * 9
    whole = cells(read_text(text))
    monkeypatch.setattr(decoding, "_FIRST_BLOCK", size)
    monkeypatch.setattr(decoding, "_BLOCK", size + 20)
    assert len(whole) == 27
    assert cells(read_text(text, ReadOptions(separator=","))) == whole


def test_a_slipped_line_is_named_until_the_separator_is_confirmed():
    text = HEADER + BODY.replace("Cy", "Cy, Jr")
    with pytest.raises(Refusal, match=r"Line 4 has more cells.*--separator"):
        read_text(text)
    assert "Line 4" in read_text(text, tentative=True).doubt
    assert read_text(text, ReadOptions(separator=",")).shape == (5, 4)


def test_a_short_line_among_spaces_is_named():
    with pytest.raises(Refusal, match="Line 3 has fewer than 3 cells"):
        read_text("a b c\n10 2.25 3\n4 6\n7.5 80 9\n1 2 3\n")


def test_the_header_row_can_be_overruled():
    assert read_text(HEADER + BODY, ReadOptions(header_row=0)).n_rows == 6
    table = read_text(HEADER + BODY, ReadOptions(header_row=2))
    assert (table.names, table.n_rows) == (ROWS[0], 4)
    with pytest.raises(Refusal, match="no row 99"):
        read_text(HEADER + BODY, ReadOptions(header_row=99))


def test_whatever_is_skipped_is_said():
    notes = " ".join(read_text("Customers\n" + SAME_TABLE["total and note"]).notes)
    assert all(words in notes for words in ("Customers", "Tổng cộng", "provisional"))


FOUR = "A,1,2,3,9\nB,5,6,7,9\nC,2,2,8,1\n"


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("id\tw\n1\t5\t2.5\n2\t5\t5\n3\t8\t7\n", "column_1|id|w"),
        ("name\tw\n1\tA\t2\n2\tB\t5\n3\tC\t7\n", "column_1|name|w"),
        ("h\tw\np1\t1.5\t2\np2\t4\t5\np3\t4\t7\n", "column_1|h|w"),
        ("# by R\nmpg;cyl\n3;21,5;6\n7;22,8;4\n12;21,4;6\n", "column_1|mpg|cyl"),
        ("Country,Code,2015\nA,AA,1500\nB,BB,2100\nC,CC,1999\n", "Country|Code|2015"),
        ("Vùng,2020\nA,15\nB,21\nC,19\n", "Vùng|2020"),
        ("Ann,2000\nBob,3500\nCy,1200\n", "column_1|column_2"),
        ("# orders,# visits\n1.5,2\n4,5\n7,9\n", "# orders|# visits"),
        ("#Software: x\n#Fields: a b\n1 3.5\n4 5\n7 9\n", "a|b"),
        ("#YY WSPD\n#yr m/s\n20 3.5\n21 6\n29 9\n", "YY|WSPD"),
        ("# x y\n1.5,2\n4,5\n7,9\n", "x|y"),
        ("#\tx\ty\n1.5\t2\n4\t5\n7\t9\n", "x|y"),
        ("# x,y\n# ---\n#\n1.5,2\n4,5\n7,9\n", "x|y"),
        ("# colour,size\nred,big\nblue,small\nred,tiny\n", "colour|size"),
        ("# Made by me\n1.5 2 3\n4 5 6\n7 9 9\n", "column_1|column_2|column_3"),
        ("net weight\n1.5 kg\n2 kg\n50 kg\n", "net weight"),
        ("when\nJan 5, 2020\nFeb 7, 2021\nMar 9, 2021\n", "when"),
        (
            "Week\t\nMay 1, 2024\t2,129,031\nMay 2, 2024\t3,1\nMay 3, 2024\t1,129,031\n",
            "Week|column_2",
        ),
        ("name,age,income\n,years,EUR\nA,1,2\nB,5,9\nC,3,3\n", "name|age years|income EUR"),
        (",Day,,Night,\nn,a,b,c,d\n" + FOUR, "n|Day a|Day b|Night c|Night d"),
        (",a,a,b,b\n,m,s,m,s\nkey,,,,\n" + FOUR, "key|a m|a s|b m|b s"),
        (",X,,,\n,g,,s,\nn,2019,2020,2019,2020\n" + FOUR, "n|X g 2019|X g 2020|X s 2019|X s 2020"),
        ("n,X,,,Y\n,g,,s,\n,a,b,a,\n" + FOUR, "n|X g a|X g b|X s a|Y"),
    ],
)
def test_a_column_has_one_name_inside_and_in_its_export(text, names):
    table, exported = read_text(text), io.BytesIO()
    assert ("|".join(table.names), table.n_rows) == (names, 3)
    write_table(table, exported)
    again = read_text(exported.getvalue().decode(), ReadOptions(header_row=1))
    assert again.names == table.names


def test_a_column_under_a_group_also_answers_to_its_own_name():
    table = read_text(",Day,,Night,\nn,a,b,c,d\n" + FOUR)
    assert table["c"] is table["Night c"]
    recipe = prepare(table, Preparation()).recipe
    new = read_text("d,c,b,a\n4,3,2,1\n", ReadOptions(known=recipe.known))
    assert recipe.apply(new).matrix.tolist() == [[1, 2, 3, 4]]


@pytest.mark.parametrize(
    ("between", "second"),
    [
        ("\nStock\n", "Stock"),
        (",,\nStock,,\n,,\n", "Stock"),
        ("Stock\n", "Stock"),
        ("\n", "Table 2"),
    ],
)
def test_a_second_table_is_offered_like_a_sheet(between, second):
    text = HEADER + BODY + between + "item,price,weight,size\nx,1.5,2,7\ny,3,4,1\n"
    table = read_text(text)
    assert (cells(table), table.dialect.sheets) == (ROWS, ("Table 1", second))
    assert second in table.notes[0]
    header_row = text[: text.index("item")].count("\n") + 1
    for options in (
        ReadOptions(sheet=second),
        ReadOptions(sheet=2),
        ReadOptions(header_row=header_row),
    ):
        assert read_text(text, options)["price"].numbers.tolist() == [1.5, 3]


def test_a_sheets_second_table_is_offered_too(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "two.xlsx") as book:
        sheet = book.add_worksheet("Shops")
        for row, line in enumerate((HEADER + BODY + "\nitem,price\nx,1\ny,3").splitlines()):
            sheet.write_row(row, 0, line.split(","))
    assert read_table(tmp_path / "two.xlsx").dialect.sheets == ("Shops [1]", "Shops [2]")
    assert cells(read_table(tmp_path / "two.xlsx", sheet="Shops [2]")) == [["x", "1"], ["y", "3"]]


@pytest.mark.parametrize("between", ["\n", "\n" + HEADER, "\nFay,ill,ill\n"])
def test_a_blank_row_alone_ends_no_table(between):
    assert read_text(HEADER + BODY + between + BODY).n_rows == 10 + ("Fay" in between)


@pytest.mark.parametrize("title", ["Sales, final\n", "Sales, by shop, final\n", "A,b,c\n\n"])
def test_a_title_with_commas_is_no_header(title):
    table = read_text(title + HEADER + BODY + "Total,193,5400.75\nSource: us\n")
    assert (table.names, cells(table)) == (["name", "age", "income"], ROWS)


def test_a_header_with_spaces_is_no_title():
    assert read_text("name, age, income\nZoe,NA,NA\n" + BODY).shape == (6, 3)


def test_a_column_of_amounts_needs_no_header():
    assert read_text("1,5 kg\n2 kg\n3,25 kg\n")[0].numbers.tolist() == [1.5, 2, 3.25]
    assert read_text("1,5 kg\n2,7 kg\n3,2 kg\n4,9 kg\n").shape == (4, 2)


def test_qualtrics_ids_are_no_part_of_the_names():
    ids = ",".join(f'"{{""ImportId"":""QID{n}""}}"' for n in range(3))
    table = read_text(f"FullName,Q1,Q2\nFull Name,Age?,Income?\n{ids}\n{BODY}")
    assert (table.names, cells(table)) == (["FullName", "Q1 Age?", "Q2 Income?"], ROWS)


def test_paragraphs_of_a_report_are_not_offered_as_tables():
    lines = "order: 16\ntest statistic: 47.2\np: 0.5\nadjusted statistic: 52.1\ndf: 50\nF: 3\n\n"
    text = "Portmanteau test\n" + lines + "LM test\n" + lines
    assert not read_text(text, tentative=True).dialect.sheets
