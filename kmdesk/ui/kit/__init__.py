"""Widgets, dialogs and the look, which know no document."""
