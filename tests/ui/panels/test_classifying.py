"""The working of a tree, of k-NN and of a silhouette, read from the window."""

import re

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.ui.driver import LEFT
from tests.ui.sheets import click_cell, press


def text(page):
    return " ".join(page.written.toPlainText().split())


def choose(user, choice, key):
    user.choose(choice, key)
    user.settle()


def example(user, key):
    user.menu(f"example {key}")
    return user.window.strip.panel(user.window.strip.current)


def test_a_click_on_a_node_works_out_its_gains(user):
    page = example(user, "tree").tree
    assert "−(5/13)·log₂(5/13) − (8/13)·log₂(8/13) = 0.961" in text(page.working)
    assert "Sky has the highest gain" in text(page.working)
    cards = page.picture.drawing.cards.values()
    sunny = next(card for card in cards if card.text == "Sky = sunny")
    QTest.mouseClick(page.picture.sheet, LEFT, pos=sunny.box.center().toPoint())
    user.settle()
    assert "S has 5 rows" in text(page.working) and "Gain = 0.971 − 0 = 0.971" in text(page.working)
    assert user.document.selection.tolist() == [0, 1, 2, 3, 4]
    press(user, page.working.forward)
    assert "All of S is of one class" in text(page.working)
    press(user, page.method.buttons["c4.5"])
    assert "highest gain ratio" in text(page.working)


def test_pruning_is_stepped_on_rows_chosen_by_a_column_or_the_selection(user):
    page = example(user, "pruning").tree
    assert "Set" not in [each.name for each in page.tree.attributes]
    assert "rows: 3/6 = 50.0%" in text(page.working) and "Cut at Sky = rainy" in text(page.working)
    drawn = len(page.picture.drawing.cards)
    press(user, page.working.forward)
    assert "rows: 5/6 = 83.3%" in text(page.working) and "Cut at Sky = cloudy" in text(page.working)
    press(user, page.working.forward)
    assert "and 6/6 = 100% after it" in text(page.working)
    assert len(page.picture.drawing.cards) == 6 < drawn and not page.working.forward.isEnabled()
    choose(user, page.held_out, "selection")
    assert "No row with a class is held out" in page.awaited.message.text()
    user.document.select([0, 9, 18])
    choose(user, page.held_out, "selection")
    assert page.tree.learnt.cuts.held_out.tolist() == [0, 9, 18]


def test_a_point_is_classified_with_no_run(user):
    page = example(user, "neighbours").point
    assert "√((5 − 2)² + (6 − 7)²) = 3.162" in text(page)
    cloud = user.canvas.shown.cloud
    assert cloud.labels.tolist() == [0] * 5 + [1] * 5 and len(user.canvas.shown.links) == 10
    press(user, page.stage.buttons["vote"])
    assert "of class apple, by 2 of 3 votes" in text(page)
    user.click_at(8, 3.2)
    user.settle()
    assert "of class pear, by 3 of 3" in text(page) and user.document.table.n_rows == 10
    assert np.allclose(user.canvas.shown.probe, (8, 3.2), atol=0.1)
    click_cell(user, page.point, 0, 1)
    page.point.setFocus()
    QTest.keyClick(page.point, Qt.Key.Key_Delete)
    user.settle()
    assert "Type the new point's Sweet" in text(page)
    user.click_at(2, 8)
    press(user, page.stage.buttons["kmeans"])
    assert "That cluster holds 5 apple" in text(page) and not user.document.runs
    assert user.canvas.shown.path.shape == (1, 2, 2)
    user.panel("clusters")
    assert user.canvas.shown.cloud.labels is None and user.session.scenes.placing is None


def test_without_classes_the_clusters_vote(user):
    user.menu("example kmeans")
    panel = user.panel("new_rows")
    assert "k-NN needs rows whose classes are known" in text(panel.point)
    user.run()
    press(user, panel.view.buttons["point"])
    user.click_at(7, 3.5)
    press(user, panel.point.stage.buttons["vote"])
    assert re.search(r"of class Cluster \d, by 3 of 3", text(panel.point))


def test_the_silhouette_follows_the_selection_and_the_distance(user):
    user.open_text("n,x,y,g\nA,0,0,p\nB,3,4,p\nC,6,8,q\nD,9,12,q\n")
    panel = user.panel("choose_k")
    press(user, panel.view.buttons["sums"])
    assert "(10 + 15) / 2 = 12.5" in text(panel.sums)
    assert "(12.5 − 5) / 12.5 = 0.6" in text(panel.sums)
    user.document.select([1])
    choose(user, panel.sums.distance, "manhattan")
    assert "s(B) = (b − a) / max(a, b) = (10.5 − 7) / 10.5 = 0.333" in text(panel.sums)
