"""A self-contained HTML page that browsers and Qt's PDF writer both lay out well."""

import base64
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape

STYLE = """
body { font-family: 'Segoe UI', 'Noto Sans', Helvetica, Arial, sans-serif; color: #1b2030; }
h1 { font-size: 20pt; margin-bottom: 2px; }
h2 { font-size: 14pt; margin-top: 22px; margin-bottom: 6px; color: #4655d6; }
h3 { font-size: 11pt; margin-top: 14px; margin-bottom: 4px; }
p, li { font-size: 10pt; margin-top: 4px; margin-bottom: 4px; }
p.muted { color: #5d6577; }
pre { font-size: 9pt; background-color: #f6f7f9; white-space: pre-wrap; }
table { border-collapse: collapse; margin-top: 6px; margin-bottom: 8px; }
th, td { font-size: 9pt; padding: 3px 7px; border-bottom: 1px solid #e0e3e9; }
th { color: #5d6577; background-color: #f6f7f9; }
"""
_BROWSER_STYLE = """@media screen {
body { max-width: 860px; margin: 32px auto; padding: 0 20px; line-height: 1.45; }
img { max-width: 100%; height: auto; }
img[width="680"] { width: 100%; }
pre { padding: 10px; }
table { display: block; overflow-x: auto; font-variant-numeric: tabular-nums; }
table.wide { display: table; }
}"""


@dataclass(frozen=True)
class HtmlCell:
    text: str
    bold: bool = False
    colour: str = ""
    background: str = ""
    dot: str = ""  # the colour of one before the text


class Page:
    """Every method takes plain text and escapes it."""

    def __init__(self, title: str) -> None:
        self.title = title
        self.parts = [f"<h1>{escape(title)}</h1>"]

    def heading(self, text: str, level: int = 2, *, colour: str = "") -> None:
        """With a `colour`, a dot of it comes first."""
        self.parts.append(f"<h{level}>{_dot(colour)}{escape(text)}</h{level}>")

    def paragraph(self, text: str, *, muted: bool = False) -> None:
        self.parts.append(f'<p class="{"muted" if muted else "plain"}">{escape(text)}</p>')

    def bullets(self, items: Iterable[str]) -> None:
        self.parts.append("<ul>" + "".join(f"<li>{escape(item)}</li>" for item in items) + "</ul>")

    def code(self, text: str) -> None:
        self.parts.append(f"<pre>{escape(text)}</pre>")

    def table(
        self,
        header: Sequence[str | HtmlCell],
        rows: Iterable[Sequence[str | HtmlCell]],
        align: str = "lr",
        *,
        wide: bool = False,
    ) -> None:
        """`align` has l, c or r for each column; its last letter holds for the rest."""

        def line(tag: str, cells: Sequence[str | HtmlCell]) -> str:
            sides = align.ljust(len(cells), align[-1])
            return "<tr>" + "".join(_cell(tag, c, sides[i]) for i, c in enumerate(cells)) + "</tr>"

        opening = '<table width="100%" class="wide">' if wide else "<table>"
        head = f"<thead>{line('th', header)}</thead>" if header else ""
        self.parts.append(
            f"{opening}{head}" + "\n".join(line("td", row) for row in rows) + "</table>"
        )

    def picture(self, png: bytes, description: str, width: int = 640) -> None:
        """The printed page is 680 wide."""
        source = "data:image/png;base64," + base64.b64encode(png).decode("ascii")
        image = f'<img src="{source}" width="{width}" alt="{escape(description)}">'
        self.parts.append(f"<p>{image}</p>")

    def html(self) -> str:
        body = "\n".join(self.parts)
        return (
            '<!DOCTYPE html>\n<html><head><meta charset="utf-8">'
            f"<title>{escape(self.title)}</title>"
            '<meta name="viewport" content="width=device-width, initial-scale=1">'
            f"<style>{STYLE}</style><style>{_BROWSER_STYLE}</style></head>\n"
            f"<body>\n{body}\n</body></html>\n"
        )


def _dot(colour: str) -> str:
    return f'<span style="color: {escape(colour)}">&#9679;</span>&nbsp;' if colour else ""


def _cell(tag: str, cell: str | HtmlCell, side: str) -> str:
    cell = HtmlCell(cell) if isinstance(cell, str) else cell
    looks = {
        "font-weight": "bold" if cell.bold else "",
        "color": cell.colour,
        "background-color": cell.background,
    }
    style = "; ".join(f"{name}: {value}" for name, value in looks.items() if value)
    where = {"l": "left", "c": "center", "r": "right"}[side]
    extra = f' style="{escape(style)}"' if style else ""
    return f'<{tag} align="{where}"{extra}>{_dot(cell.dot)}{escape(cell.text)}</{tag}>'
