"""Whether a table can be trusted: a sketch of each column, and what deserves a look."""
