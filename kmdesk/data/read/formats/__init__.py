"""One module for each kind of file, which turns it into a grid of text."""
