"""The plot of the document: what the mouse does to it, and its player."""
