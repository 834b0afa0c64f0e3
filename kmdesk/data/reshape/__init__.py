"""Preparing steps: from a raw export to the table worth clustering."""
