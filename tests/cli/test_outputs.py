import gzip
import json
import os
import shlex
import subprocess
import sys
import zipfile
from dataclasses import replace
from pathlib import Path

import openpyxl
import pytest

from kmdesk.cli import cluster
from kmdesk.cli.main import run
from kmdesk.model.project.file import Project, Showing, load_project, save_project

ROWS = "a,1.5,2\nb,1.25,3\nc,8.5,9\nd,9.5,8\ne,5.5,1\n"
PLAIN = "name,x,y\n" + ROWS


def kmdesk(command):
    return run(shlex.split(command))


def contents():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "here").mkdir()
    monkeypatch.chdir(tmp_path / "here")
    Path("plain.csv").write_text(PLAIN)
    Path("more.csv").write_text(PLAIN.replace("5.5", "6.5"))
    Path("titled.csv").write_text("Sales in 2020\n\n" + PLAIN)
    Path("noted.csv").write_text(PLAIN + "\nSource: our own survey\n")
    Path("packed.csv").write_bytes(gzip.compress(PLAIN.encode()))
    with zipfile.ZipFile("zipped.csv", "w") as archive:
        archive.writestr("one.csv", PLAIN)
    book = openpyxl.Workbook()
    for line in PLAIN.split():
        book.active.append(line.split(","))
    book.save("one.xlsx")
    book.create_sheet("Notes").append(["keep me"])
    book.save("book.xlsx")
    os.link("titled.csv", "hard.csv")
    assert kmdesk("cluster plain.csv -k 2 --project p.kmdesk --json") == 0
    os.link("p.kmdesk", "project.csv")
    os.link("plain.csv", "table.kmdesk")
    os.link("plain.csv", "plain.xlsx")


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("cluster book.xlsx -o book.xlsx", "Notes"),
        ("cluster one.xlsx -o one.xlsx", "formats"),
        ("cluster titled.csv -o ../here/titled.csv", "line 1, “Sales in 2020”"),
        ("cluster titled.csv -o hard.csv", "Sales in 2020"),
        ("cluster noted.csv -o noted.csv", "line 8, “Source: our own survey”"),
        ("cluster packed.csv -o packed.csv", "would be lost"),
        ("cluster zipped.csv -o zipped.csv", "would be lost"),
        ("cluster plain.csv -o plain.xlsx", "would be lost"),
        ("cluster plain.csv --centers plain.csv", "All that it holds"),
        ("cluster plain.csv --project table.kmdesk", "All that it holds"),
        ("cluster p.kmdesk -o project.csv", "All that it holds"),
        ("cluster more.csv --settings p.kmdesk -o project.csv", "All that it holds"),
        ("cluster more.csv --settings p.kmdesk --project p.kmdesk", "Its table"),
        ("cluster plain.csv -o x.csv --centers ./x.csv", "one file"),
        ("cluster plain.csv -o x.csv --centers X.CSV", "one file"),
        ("cluster plain.csv -o titled.csv --centers hard.csv", "one file"),
        ("assign p.kmdesk plain.csv -o project.csv", "All that it holds"),
        ("assign p.kmdesk titled.csv -o titled.csv", "Sales in 2020"),
        ("cluster plain.csv -o x.json", "not written as .json"),
        ("cluster plain.csv -o x.csv --centers x.HTML", "not written as .html"),
        ("assign p.kmdesk plain.csv -o x.sav", "not written as .sav"),
    ],
)
def test_a_harmful_output_is_refused_before_any_work(capfd, monkeypatch, command, said):
    before = contents()
    monkeypatch.setattr(cluster, "compute", None)
    assert kmdesk(command) == 2
    assert said in capfd.readouterr().err.splitlines()[-1]
    assert contents() == before


@pytest.mark.skipif(os.name == "nt", reason="links need rights there")
def test_a_symbolic_link_is_its_target():
    Path("link.csv").symlink_to("titled.csv")
    Path("ahead.csv").symlink_to("new.csv")
    assert kmdesk("cluster titled.csv -o link.csv") == 2
    assert kmdesk("cluster link.csv -o titled.csv") == 2
    assert kmdesk("cluster plain.csv -o ahead.csv --centers new.csv") == 2


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (PLAIN, "utf-8-sig"),
        (ROWS, "utf-8"),
        (PLAIN.replace("\n", "\r\n").replace("a,1", '"café, ""b""\nc",1'), "cp1252"),
        (PLAIN.replace(",", ";").replace(".", ","), "utf-16"),
        (PLAIN.replace(",", "  "), "utf-8"),
        (PLAIN.replace(",", "\t").replace("b\t", "=b\t").replace("\t3", "\t"), "utf-8"),
    ],
)
def test_a_plain_table_may_replace_itself_again_and_again(text, encoding):
    Path("own.csv").write_bytes(text.encode(encoding))
    for _ in range(2):
        assert kmdesk("cluster own.csv -k 2 -o own.csv") == 0
    assert "cluster_2" in Path("own.csv").read_text("utf-8")


def test_a_project_saved_onto_itself_keeps_what_the_window_put_there(capfd):
    saved = load_project("p.kmdesk").contents
    assert kmdesk("cluster plain.csv --settings p.kmdesk -k 3 --project p.kmdesk") == 0
    named = replace(
        saved, runs=(replace(saved.runs[0], names={0: "Low"}),), selection=[1], past=None
    )
    save_project(Project(named, Showing(panel="steps")), "p.kmdesk")
    assert kmdesk("cluster p.kmdesk --project p.kmdesk") == 0
    assert kmdesk("cluster p.kmdesk -k 3 --project p.kmdesk") == 0
    assert kmdesk("cluster p.kmdesk -k 2 --project p.kmdesk") == 0
    again = load_project("p.kmdesk")
    assert [record.model.k for record in again.contents.history()[0].in_order] == [2, 3]
    assert again.contents.runs[0].names == {0: "Low"}
    assert (list(again.contents.selection), again.showing.panel) == ([1], "steps")


@pytest.mark.parametrize("command", ["cluster", "inspect", "explain --target x", "assign p.kmdesk"])
@pytest.mark.parametrize(("mode", "said"), [("a", "redirected into"), ("w", "shell emptied")])
def test_redirection_onto_the_input_is_refused(capfd, monkeypatch, command, mode, said):
    with Path("plain.csv").open(mode) as file, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", file)
        assert kmdesk(f"{command} plain.csv") == 2
    assert said in capfd.readouterr().err
    assert Path("plain.csv").read_text() == (PLAIN if mode == "a" else "")


def test_redirection_onto_another_output_is_refused(monkeypatch):
    with Path("x.csv").open("w") as file, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", file)
        assert kmdesk("cluster plain.csv --centers x.csv") == 2


@pytest.mark.skipif(os.name == "nt", reason="no /dev/stdout")
def test_dev_stdout_adds_to_what_the_shell_has_opened():
    Path("log").write_text("earlier\n")
    with Path("log").open("a") as log:
        command = "-m kmdesk cluster plain.csv -o /dev/stdout --centers /dev/null"
        subprocess.run([sys.executable, *command.split()], stdout=log, check=True)
    assert Path("log").read_text("utf-8").startswith("earlier\n\ufeffname,x,y,cluster")


@pytest.mark.parametrize("name", ["out.txt", "out.dat", "out", "run.2", "run.a"])
def test_an_ending_that_names_no_format_gets_csv(name):
    assert kmdesk(f"cluster plain.csv -o {name}") == 0
    assert Path(name).read_text("utf-8-sig").startswith("name,x,y,cluster")


def test_centres_in_a_workbook_are_numbers():
    assert kmdesk("cluster plain.csv -k 1 --centers c.xlsx") == 0
    assert list(openpyxl.load_workbook("c.xlsx").active.values)[1] == (1, 5, 5.25, 4.6)


def test_list_options_take_a_quoted_comma(capfd):
    Path("q.csv").write_text("c;x, cm;y\na;1,5;2\na;-9,9;3\nb;8,5;9\nb;9,5;8\n")

    def answer(command):
        capfd.readouterr()
        assert kmdesk(command + " q.csv --json") == 0
        return json.loads(capfd.readouterr().out)

    for command in ("cluster", "explain --target c"):
        assert answer(f"""{command} --columns 'y, "x, cm"'""")["columns"] == ["x, cm", "y"]
        assert answer(f"{command} --columns 'x, cm'")["columns"] == ["x, cm"]
    columns = answer("""inspect --missing='"-9,9",8'""")["columns"]
    assert [column["missing"] for column in columns] == [0, 1, 1]
