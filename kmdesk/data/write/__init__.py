"""Tables to files and to the clipboard."""
