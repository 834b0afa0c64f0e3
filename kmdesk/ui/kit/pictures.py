"""Any plot or drawn widget as a PNG or SVG."""

import io
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QBuffer, QPoint, QRect, Qt
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QToolTip, QWidget

from kmdesk.data.write.atomic import atomic_write
from kmdesk.errors import Refusal
from kmdesk.text import tr
from kmdesk.ui.kit import file_dialogs, theme
from kmdesk.ui.kit.registry import Registry, passing_menu
from kmdesk.ui.kit.widgets import tip


def lay_out(widget: QWidget, width: int, height: int) -> None:
    """Give a widget its size and layout without putting it on the screen."""
    widget.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    widget.resize(width, height)
    widget.show()
    widget.grab()  # pyqtgraph sizes its axes as it first paints them


def _paint(widget: QWidget, painter: QPainter) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    if paint_on := getattr(widget, "paint_on", None):
        paint_on(painter)
    else:
        widget.render(painter, QPoint())


def image(widget: QWidget, ratio: float = 2.0) -> QImage:
    result = QImage(widget.size() * ratio, QImage.Format.Format_RGB32)
    result.setDevicePixelRatio(ratio)
    result.fill(QColor(theme.current().surface))
    with QPainter(result) as painter:
        _paint(widget, painter)
    return result


def png(picture: QImage) -> bytes:
    """Safe on a worker, where Qt's own way is not: it needs a QObject to write to."""
    from PIL import Image

    rgb, stream = picture.convertToFormat(QImage.Format.Format_RGB888), io.BytesIO()
    size, pixels = (rgb.width(), rgb.height()), bytes(rgb.constBits())
    Image.frombytes("RGB", size, pixels, "raw", "RGB", rgb.bytesPerLine()).save(stream, "PNG")
    return stream.getvalue()


def svg(widget: QWidget) -> bytes:
    buffer, generator = QBuffer(), QSvgGenerator()
    generator.setOutputDevice(buffer)
    generator.setSize(widget.size())
    generator.setResolution(widget.logicalDpiX())
    generator.setViewBox(QRect(QPoint(), widget.size()))
    generator.setTitle(widget.accessibleName())
    generator.setDescription("")
    with QPainter(generator) as painter:
        _paint(widget, painter)
    return bytes(buffer.data().data())


def save(widget: QWidget, path: Path) -> None:
    content = svg(widget) if path.suffix.lower() == ".svg" else png(image(widget))
    with atomic_write(path) as file:
        file.write(content)


def ask_and_save(widget: QWidget) -> None:
    kinds = {".png": tr("PNG picture"), ".svg": tr("SVG drawing")}
    if path := file_dialogs.ask_save(widget, tr("Save the plot"), "plot", kinds):
        try:
            save(widget, path)
        except Refusal as refusal:
            middle = widget.mapToGlobal(widget.rect().center())
            QToolTip.showText(middle, tip(str(refusal)), widget, msecShowTime=15_000)


def add_saving(commands: Registry, plot: Callable[[], QWidget]) -> None:
    text = tr("Save the plot as PNG or SVG…")
    commands.add("documents", "plot", text, lambda: ask_and_save(plot()))


def offer_saving(widget: QWidget, where: QPoint) -> None:
    """The context menu of every plot."""
    commands = Registry(menu := passing_menu(widget))
    add_saving(commands, lambda: widget)
    commands.fill(menu, "documents").popup(where)
