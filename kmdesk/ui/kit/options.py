"""Reads and sets what the user chose in a part of the window, so that a rebuilt one has it too."""

from PySide6.QtWidgets import QCheckBox, QDoubleSpinBox, QSpinBox, QWidget

from kmdesk.ui.kit.widgets import Choice, Segments

Option = Segments | Choice | QCheckBox | QSpinBox | QDoubleSpinBox
_FOLLOWS = "follows the document"


def options_in(part: QWidget) -> list[Option]:
    """Their order is the same in every part of a kind, until that is first shown."""
    widgets = part.findChildren(QWidget)
    return [each for each in widgets if isinstance(each, Option) and not each.property(_FOLLOWS)]


def follow_the_document(*options: Option) -> None:
    """These show what the document holds, so to choose them again would edit it."""
    for option in options:
        option.setProperty(_FOLLOWS, True)


def value_of(option: Option) -> object:
    return option.isChecked() if isinstance(option, QCheckBox) else option.value()


def choose(option: Option, value: object) -> None:
    """As the user would, so that whatever depends on it follows. What is not on offer is let be."""
    if value == value_of(option):
        return
    match option, value:
        case Segments(), str(key) if key in option.buttons:
            option.buttons[key].click()
        case Choice(), str(key) if option.findData(key) >= 0:
            option.setCurrentIndex(option.findData(key))
        case QCheckBox(), _:
            option.click()
        case QSpinBox() | QDoubleSpinBox(), int(number) | float(number):
            option.setValue(number)  # type: ignore[arg-type]
