"""The table, its columns and cells, and edits to it."""
