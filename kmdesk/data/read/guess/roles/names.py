"""Headings as words, to compare with lists of names."""

import re
import unicodedata
from functools import lru_cache


@lru_cache(1 << 15)
def words_of(name: str) -> str:
    """CustomerID and customer_id are both "customer id"."""
    name = re.sub(r"(?<=[a-zà-ỹ])(?=[A-Z])", " ", unicodedata.normalize("NFKC", name))
    return " ".join(re.findall(r"[^\W_]+", name.lower()))
