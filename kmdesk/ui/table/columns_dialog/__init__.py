"""Column settings: every column at a glance, its options, and what deserves a look."""

from kmdesk.ui.table.columns_dialog.dialog import ColumnsDialog
from kmdesk.ui.table.columns_dialog.form import split_codes

__all__ = ["ColumnsDialog", "split_codes"]
