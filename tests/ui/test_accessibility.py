import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QFrame,
    QHeaderView,
    QLineEdit,
    QMenu,
    QSlider,
    QTabBar,
    QToolButton,
    QWidget,
)

from kmdesk.ui.kit.user_settings import keep, recall
from tests.ui.tour import screens

# These need a tooltip too. One over a whole table or plot would only be in the way.
FIELDS = QAbstractButton | QComboBox | QAbstractSpinBox | QLineEdit | QSlider


def controls_in(top):
    def is_control(widget):
        takes_keys = widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not widget.focusProxy()
        return takes_keys or isinstance(widget, FIELDS | QAbstractItemView)

    def is_inner(widget):
        """A piece of another control, made by Qt."""
        owners = QAbstractSpinBox | QLineEdit | QAbstractItemView
        return isinstance(widget, QHeaderView) or isinstance(widget.parent(), owners)

    return [
        each
        for each in top.findChildren(QWidget)
        if each.isVisible() and each.window() is top and is_control(each) and not is_inner(each)
    ]


def name_of(control):
    if isinstance(control, QTabBar):
        return control.parent().accessibleName()
    return control.accessibleName() or (isinstance(control, QAbstractButton) and control.text())


def tab_round(top):
    """The controls that Tab visits, in order, until it comes round."""
    top.activateWindow()
    QApplication.processEvents()
    visited = []
    for _ in range(200):
        QTest.keyClick(top.focusWidget() or top, Qt.Key.Key_Tab)
        focus = top.focusWidget()
        if focus not in visited:
            visited.append(focus)
        elif focus is visited[0] and len(visited) > 1:
            break
    return visited


def has_other_keys(control, visited):
    """Arrows move within a group of buttons, and the toolbar only repeats the menus."""
    if isinstance(control, QToolButton) and control.defaultAction():
        return any(isinstance(each, QMenu) for each in control.defaultAction().associatedObjects())
    group = isinstance(control, QAbstractButton) and control.group()
    return bool(group) and any(each in visited for each in group.buttons())


def faults_in(top):
    visited = tab_round(top)
    for control in controls_in(top):
        what = f"{type(control).__name__} {name_of(control)!r}"
        if not name_of(control):
            yield f"{what} in {type(control.parent()).__name__} has no name"
        if isinstance(control, FIELDS) and not control.toolTip():
            yield f"{what} has no tooltip"
        if control.isEnabled() and control not in visited and not has_other_keys(control, visited):
            yield f"Tab does not reach {what}"


def test_every_control_has_a_name_and_a_tooltip_and_is_reached_by_tab(user):
    faults = {fault: name for name, top in screens(user) for fault in faults_in(top)}
    assert not faults, "\n".join(f"{screen}: {fault}" for fault, screen in faults.items())


def test_the_check_sees_a_bare_control(user):
    bare = QToolButton(user.window, focusPolicy=Qt.FocusPolicy.NoFocus)
    bare.show()
    assert len(list(faults_in(user.window))) == 3


def ringed(window):
    frames = window.findChildren(QFrame)
    return [f.parent() for f in frames if f.property("role") == "focus" and f.isVisible()]


def test_f6_goes_round_the_panes_in_view_and_the_focus_shows(user):
    window = user.window
    assert user.canvas.hasFocus() and ringed(window) == []
    for control, rings in (
        (window.controls.fields["k"], []),
        (window.strip.tabs["steps"], []),
        (window.table.view, [window.table.view]),
        (user.canvas, [user.canvas]),
    ):
        user.keys("F6")
        assert control.hasFocus() and ringed(window) == rings
    user.keys("Ctrl+T")
    user.keys("Shift+F6")
    assert window.strip.tabs["steps"].hasFocus()


def test_the_main_job_by_keyboard_alone(user):
    def press(*keys):
        for key in keys:
            user.keys(key)

    press("Shift+F6")
    for x, y in ("1", "1,5"), ("2", "1.5"), ("8", "9"), ("9", "9"):
        for cell, key in (x, "Tab"), (y, "Return"):
            for character in cell:
                QTest.keyClicks(QApplication.focusWidget(), character)
            press(key)
    press("F6", "F6", "2", "Tab", "Space")
    picker = user.window.controls.columns
    for key in Qt.Key.Key_End, Qt.Key.Key_Space, Qt.Key.Key_Escape:
        QTest.keyClick(picker.list, key)
    assert list(user.document.table.used) == [0] and not picker.popup.isVisible()
    press("Ctrl+R")
    user.settle()
    press("Home", "Right")
    assert user.session.playback.index == 1
    rows = user.export()
    assert [row["y"] for row in rows] == ["1.5", "1.5", "9", "9"]
    assert rows[0]["cluster"] == rows[1]["cluster"] != rows[2]["cluster"] == rows[3]["cluster"]


def test_layout_and_settings_are_remembered(launch):
    def state(user):
        window = user.window
        return {
            "height": window.height(),
            "table": window.table.isHidden(),
            "more": window.controls.more.isHidden(),
            "speed": window.area.player.speed.value(),
            "overlays": user.session.scenes.overlays,
        }

    user = launch()
    window, fresh = user.window, state(user)
    window.resize(window.width(), 640)
    user.settle()
    user.click(window.controls.more_button)
    user.choose(window.area.player.speed, "2")
    for command in ("table", "spokes", "trails"):
        user.menu(command)
    chosen = state(user)
    assert all(chosen[name] != fresh[name] for name in fresh)
    window.close()
    user.qtbot.waitUntil(window.isHidden)
    assert state(launch()) == chosen


@pytest.mark.parametrize("spoilt", ["", "wide", "nan", "-3"])
def test_a_spoilt_setting_gives_way_to_the_default(user, spoilt):
    keep("any", spoilt)
    assert (recall("any", 290), recall("any", 0.48), recall("any", True)) == (290, 0.48, True)
