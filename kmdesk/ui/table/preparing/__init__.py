"""The preparing steps in the window: their list, their dialogs and their commands."""
