"""The Steps panel: the start, the arithmetic of each step, and swaps to try."""
