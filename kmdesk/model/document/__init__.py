"""The one live state, which views only listen to."""

from kmdesk.model.document.contents import Contents, blank, snapshot_of
from kmdesk.model.document.document import Change, Document

__all__ = ["Change", "Contents", "Document", "blank", "snapshot_of"]
