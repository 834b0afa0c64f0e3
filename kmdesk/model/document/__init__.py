"""The one live state, which views only listen to."""

from kmdesk.model.document.change import Change
from kmdesk.model.document.contents import Contents, blank
from kmdesk.model.document.document import Document
from kmdesk.model.snapshot import snapshot_of

__all__ = ["Change", "Contents", "Document", "blank", "snapshot_of"]
