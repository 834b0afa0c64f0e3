"""Tells titles, column names and the first row of data apart."""

from kmdesk.data.read.guess.header.head import Head
from kmdesk.data.read.guess.header.names import commented_names, joined_names
from kmdesk.data.read.guess.header.rows import Header, find_header

__all__ = ["Head", "Header", "commented_names", "find_header", "joined_names"]
