"""A project with one of everything, and ways to compare and tamper with projects."""

import json
import zipfile
from dataclasses import fields, replace

import numpy as np

from kmdesk.data.read.reader import read_text
from kmdesk.data.table.edits import ChangeColumns
from kmdesk.model.document import Contents, snapshot_of
from kmdesk.model.editing.arrangement import Arrangement
from kmdesk.model.plot.projection import View
from kmdesk.model.project.file import Project, Showing
from kmdesk.model.run import compute

CUSTOMERS = """Customer ID;Tuổi;Income;Region;Note
001;23;1.200,50;North;=1+1
002;25;1.350,00;North;
003;;1.100,25;South;"two
lines"
004;41;5.400,00;South;<b>bold</b>
005;44;5.900,75;South;
006;39;none;North;
007;;;;nearly empty
008;63;2.500,00;East;
009;67;2.750,50;East;
010;70;2.300,00;East;
011;28;1.500,00;North;
012;47;6.100,00;South;
"""


def customers(**settings):
    table = read_text(CUSTOMERS)
    ticks = {1: {"used": True}, 2: {"used": True, "log": True}, 3: {"used": True}}
    snapshot = snapshot_of(ChangeColumns(ticks).apply(table)[0])
    chosen = {"algorithm": "both", "metric": "manhattan", "seed": 3} | settings
    snapshot = replace(snapshot, settings=snapshot.settings.with_mode("textbook")).changed(**chosen)
    runs = compute(snapshot)
    runs[0].names = {0: "Khách trẻ"}
    contents = Contents(snapshot, "customers", runs, View("Tuổi", "Income"), [1, 4])
    order = Arrangement("Income", True, (0, 1))
    showing = Showing(
        2, {"spokes": True, "trails": False}, "steps", False, (10, 80, 0, 7000), order
    )
    return Project(contents, showing)


def assert_same_fields(one, other, but=()):
    for field in fields(one):
        if field.name not in but:
            np.testing.assert_equal(
                getattr(one, field.name), getattr(other, field.name), field.name
            )


def tampered(source, target, change=None, members=None):
    """A copy with `change` applied to its description, and some members replaced."""
    with zipfile.ZipFile(source) as archive:
        found = {name: archive.read(name) for name in archive.namelist()}
    if change:
        description = json.loads(found["project.json"])
        change(description)
        found["project.json"] = json.dumps(description)
    with zipfile.ZipFile(target, "w") as archive:
        for name, content in (found | (members or {})).items():
            archive.writestr(name, content, zipfile.ZIP_DEFLATED * (name != "mimetype"))
    return target
