"""Worked solutions to hand in."""
