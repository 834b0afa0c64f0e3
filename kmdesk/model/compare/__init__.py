"""Runs against each other, against known classes, and over k or many starts."""
