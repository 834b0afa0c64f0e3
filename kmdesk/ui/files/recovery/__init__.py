"""Snapshots of unsaved work, and the offer to restore them after a crash."""
