"""What is clustered: which columns are features, and which rows are totals."""

from kmdesk.data.read.guess.roles.features import choose_features, earlier_results
from kmdesk.data.read.guess.roles.identifiers import is_identifier
from kmdesk.data.read.guess.roles.likert import on_ranks, with_ranks
from kmdesk.data.read.guess.roles.totals import without_totals

__all__ = [
    "choose_features",
    "earlier_results",
    "is_identifier",
    "on_ranks",
    "with_ranks",
    "without_totals",
]
