import re

import pytest
from PySide6.QtCore import QEvent, QPoint
from PySide6.QtGui import QHelpEvent
from PySide6.QtWidgets import QApplication, QToolTip
from sklearn.datasets import load_iris
from sklearn.decomposition import PCA
from sklearn.preprocessing import scale

from kmdesk.ui.canvas.area import CanvasArea

NAMES = ["sepal length", "sepal width", "petal length", "petal <b>width"]


def test_axes_say_what_the_components_are_made_of(user):
    iris = load_iris().data
    user.open_text("\n".join(",".join(map(str, row)) for row in [NAMES, *iris]))
    user.document.set_settings(user.document.settings.with_value("scale", "zscore"))
    user.settle()
    canvas, reference = user.canvas, PCA(2).fit(scale(iris))
    bottom, left = (canvas.getAxis(side).label.toPlainText() for side in ("bottom", "left"))
    assert bottom.startswith("Component 1 (73%):  + petal length  + petal <b>width")
    assert left.split() == ["Component", "2", "(23%)", "+", "sepal", "width"]
    places = QPoint(200, canvas.height() - 10), QPoint(10, 100)
    for at, weights in zip(places, reference.components_, strict=True):
        event = QHelpEvent(QEvent.Type.ToolTip, at, canvas.mapToGlobal(at))
        QApplication.sendEvent(canvas.viewport(), event)
        text = QToolTip.text().replace("−", "-").replace("&lt;b&gt;", "[b]")
        found = {name: float(w) for w, name in re.findall(r">([+-][\d.]+)  ([^<]+)", text)}
        told = [found[name.replace("<b>", "[b]")] for name in NAMES]
        assert told == pytest.approx(weights, abs=0.005)
    QToolTip.hideText()


def test_the_axis_choices_of_a_matrix_name_its_scaling(user):
    user.open_text("n,A,B,C,D\nA,0,1,2,2\nB,1,0,2,4\nC,2,2,0,1\nD,2,4,1,0\n")
    user.settle()
    area = user.window.findChild(CanvasArea)
    assert area.x_choice.currentText().startswith("MDS axis 1")
    assert area.y_choice.currentText().startswith("MDS axis 2")
