import json

import pytest

from kmdesk.cli.main import run

MIXED = "spend,plan,channel\n" + "".join(
    f"{50 + 13 * n % 40},{'basic,web' if n % 2 else 'gold,shop'}\n" for n in range(12)
)
TOTALLED = "area,a,b\nWhole,4190,2255\nA,200,110\nB,230,125\nC,1900,1000\nD,1860,1020\n"


@pytest.fixture
def kmdesk(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mixed.csv").write_text(MIXED)
    (tmp_path / "totalled.csv").write_text(TOTALLED)

    def call(line):
        assert not run(line.split())
        return capsys.readouterr()

    return call


def test_gower_uses_the_categories_unless_columns_are_chosen(kmdesk):
    def columns(options):
        return json.loads(kmdesk(f"cluster -k 2 --json {options}").out)["columns"]

    assert columns("mixed.csv --project plain.kmdesk") == ["spend"]
    assert columns("mixed.csv --metric gower") == ["spend", "plan", "channel"]
    assert columns("plain.kmdesk --metric gower") == ["spend", "plan", "channel"]
    assert columns("mixed.csv --metric gower --columns spend") == ["spend"]


@pytest.mark.parametrize("command", ["inspect", "cluster -k 2"])
def test_nothing_is_left_out_unannounced(kmdesk, command):
    said = kmdesk(f"{command} totalled.csv").err
    assert "Row 1 is left out: a total of other rows." in said
    assert "Not used (names or free text): area." in said


def test_a_total_gets_no_cluster_unless_it_is_kept(kmdesk):
    def clusters(line):
        return [row.split(",")[3] for row in kmdesk(line).out.splitlines()[1:]]

    first = clusters("cluster totalled.csv -k 2 --project p.kmdesk")
    assert first[0] == "" != first[1] == first[2] != first[3] == first[4]
    assert clusters("assign p.kmdesk totalled.csv") == first
    assert clusters("cluster totalled.csv --settings p.kmdesk") == first
    assert all(clusters("cluster totalled.csv -k 2 --keep-totals"))
