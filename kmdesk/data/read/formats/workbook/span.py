"""What a survey finds out about one sheet."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from kmdesk.data.read.formats.grid import FormatUse, Merge
from kmdesk.data.table.look import REGIONAL

# A shared text no longer than this takes about the room that its use does.
SHORT = 200
# Excel's built-in number formats. Its currencies are left out, as they differ by region.
BUILT_IN = {
    **{number: code for code, number in REGIONAL.items()},
    **{1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00", 9: "0%", 10: "0.00%", 11: "0.00E+00"},
    **{12: "# ?/?", 13: "# ??/??", 15: "d-mmm-yy", 16: "d-mmm", 17: "mmm-yy", 18: "h:mm AM/PM"},
    **{19: "h:mm:ss AM/PM", 20: "h:mm", 21: "h:mm:ss", 45: "mm:ss", 46: "[h]:mm:ss", 47: "mm:ss.0"},
    **dict.fromkeys((37, 38), "#,##0_);(#,##0)"),
    **dict.fromkeys((39, 40), "#,##0.00_);(#,##0.00)"),
}


@dataclass
class Span:
    """Rows and columns count from 0, and only cells with a value count."""

    top: int = 1 << 62
    left: int = 1 << 62
    bottom: int = -1
    right: int = -1
    cells: int = 0
    repeated: int = 0  # bytes that shared texts and repeated cells add
    xml: int = 0  # bytes of the sheet as it is written
    hidden: list[range] = field(default_factory=list)
    merges: list[Merge] | None = None  # None where calamine tells them at no cost
    _uses: dict[tuple[int, str], list[int]] = field(default_factory=dict)

    def add(self, row: int, column: int, code: str = "", rows: int = 1, cells: int = 1) -> None:
        """Count `cells` of a column, which lie within `rows` and have the number format `code`."""
        self.cells += cells
        bottom = row + rows - 1
        if row < self.top:
            self.top = row
        if column < self.left:
            self.left = column
        if bottom > self.bottom:
            self.bottom = bottom
        if column > self.right:
            self.right = column
        if code:
            use = self._uses.setdefault((column, code), [0, row, bottom])
            use[0], use[2] = use[0] + cells, bottom

    def formats(self, left: int) -> dict[int, list[FormatUse]]:
        """By column, counted from `left`."""
        found: dict[int, list[FormatUse]] = {}
        for (column, code), use in self._uses.items():
            found.setdefault(column - left, []).append(FormatUse(code, *use))
        return found

    @property
    def width(self) -> int:
        return max(0, self.right - self.left + 1)

    @property
    def area(self) -> int:
        return max(0, self.bottom - self.top + 1) * self.width


def style_codes(numbers: list[int], own: Mapping[int, str]) -> dict[int, str]:
    """The number format of each style that has one, given the formats' numbers."""
    codes = (own.get(number) or BUILT_IN.get(number, "") for number in numbers)
    return {i: code for i, code in enumerate(codes) if code.lower() not in ("", "general", "@")}
