"""Headings, tables and figures, for a panel or a file."""
