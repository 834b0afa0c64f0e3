"""Draws a scene. It knows no document, so reports can use it unseen."""
