"""The Choose k panel."""
