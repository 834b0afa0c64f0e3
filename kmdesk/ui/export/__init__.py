"""The commands that write results out."""
