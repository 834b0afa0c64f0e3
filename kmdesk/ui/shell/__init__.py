"""The main window and its frame: menus, status bar and help."""
