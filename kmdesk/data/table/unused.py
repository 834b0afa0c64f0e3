"""Why a column is not clustered on."""

from enum import StrEnum

from kmdesk.text import later


class Unused(StrEnum):
    """Projects hold these names."""

    UNTICKED = ""
    IDENTIFIER = "identifier"
    RESULT = "result"
    SURVEY_TOOL = "survey_tool"
    WEIGHT = "weight"
    EMPTY = "empty"
    CONSTANT = "constant"
    FLAG = "flag"
    CATEGORY = "category"
    LONE_NUMBER = "lone_number"
    BACKGROUND = "background"
    MANY_LEVELS = "many_levels"
    DATE = "date"
    TEXT = "text"

    @property
    def words(self) -> str:
        """Such as "always the same", to follow "Not used:"."""
        return _WORDS[self]()


_WORDS = {
    Unused.UNTICKED: later("not chosen"),
    Unused.IDENTIFIER: later("an identifier or code"),
    Unused.RESULT: later("a result of an earlier run"),
    Unused.SURVEY_TOOL: later("the survey tool's own record"),
    Unused.WEIGHT: later("a survey weight"),
    Unused.EMPTY: later("mostly empty"),
    Unused.CONSTANT: later("always the same"),
    Unused.FLAG: later("a 0/1 flag among measurements"),
    Unused.CATEGORY: later("a category among numbers"),
    Unused.LONE_NUMBER: later("the one number among categories"),
    Unused.BACKGROUND: later("a number beside the survey's questions"),
    Unused.MANY_LEVELS: later("too many categories"),
    Unused.DATE: later("a date or time"),
    Unused.TEXT: later("names or free text"),
}
