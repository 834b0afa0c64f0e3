"""Files and the clipboard to tables."""
