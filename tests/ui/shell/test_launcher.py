import sys

import pytest


@pytest.mark.skipif(sys.platform != "linux", reason="uses the freedesktop.org folders")
def test_help_adds_the_launcher(user, monkeypatch):
    for name in ("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_DESKTOP_DIR"):
        monkeypatch.setenv(name, str(user.folder))
    user.menu("launcher")
    entry = user.folder / "applications/kmdesk.desktop"
    assert entry.exists() and str(entry) in user.notice
