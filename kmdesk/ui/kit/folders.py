"""Where the log and the snapshots of unsaved work are kept."""

import os
from pathlib import Path

import platformdirs


def state_folder() -> Path:
    """It may not exist yet."""
    chosen = os.environ.get("KMDESK_STATE")
    return Path(chosen) if chosen else platformdirs.user_state_path("kmdesk", appauthor=False)
