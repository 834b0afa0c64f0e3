"""What the document tells its listeners."""

from enum import Flag, auto


class Change(Flag):
    LOADED = auto()  # another table altogether; comes with all the others
    CELLS = auto()  # any edit of the table
    ROWS = auto()  # rows were inserted or deleted
    COLUMNS = auto()  # columns came or went, or their names, kinds or ticks changed
    SETTINGS = auto()
    SELECTION = auto()
    RUNS = auto()  # there are other current runs, or none any more
    NAMES = auto()  # of clusters
    HISTORY = auto()  # runs joined or left it, or were named or pinned
    VIEW = auto()  # the plotted columns
    ORDER = auto()  # how the table is sorted and filtered for viewing
    BASKETS = auto()  # the thresholds or layout for their rules
    FILE = auto()  # `path` or `modified`
