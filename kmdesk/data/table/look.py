"""How a column looked in its workbook, which exports keep."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Look:
    format: str = ""  # Excel's code for its numbers or dates, such as 0.0%
    headings: tuple[str, ...] = ()  # from the top down, where merged cells named groups
    # The first row, height and width of the merged cells that start in it. Edits may outdate them.
    merges: tuple[tuple[int, int, int], ...] = ()
