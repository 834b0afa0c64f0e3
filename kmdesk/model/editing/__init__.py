"""Gestures and spreadsheet commands as edits, and the order in which rows are viewed."""
