"""The columns of a survey that nobody answered: the tool's own, and weights."""

import re
from collections.abc import Sequence

import numpy as np

from kmdesk.data.read.guess.roles.names import words_of
from kmdesk.data.table.table import Column, Kind
from kmdesk.data.table.unused import Unused

# Names without their spaces, which only a survey tool writes.
_TELLTALE = (
    # Qualtrics
    r"durationinseconds|responseid|recordeddate|recipient(lastname|firstname|email)"
    r"|external(data)?reference|distributionchannel|userlanguage|q(recaptcha|relevantid|ballot).*"
    r"|q\d+(firstclick|lastclick|pagesubmit|clickcount)|timing(first|last|page|click).*"
    # SurveyMonkey, Google Forms and Microsoft Forms
    r"|collectorid|customdata\d*|dấuthờigian|thờigianhoànthành"
    # KoBo and ODK
    r"|submissiontime|validationstatus|submittedby|(meta)?instanceid|simserial|subscriberid"
    # LimeSurvey
    r"|submitdate|datesubmitted|lastpage|startlanguage|datelastaction|ipaddr|refurl|interviewtime"
    r"|(group|question)time.+"
)
# Names that are the tool's in a survey, and may be measurements anywhere else.
_IN_A_SURVEY = (
    r"(start|end)(date|time)?|status|responsetype|ipaddress|progress|finished|complete(d|ion)?"
    r"|(survey|interview)?duration(in)?(s|secs?|seconds|mins?|minutes)?|time(taken|spent|stamp)"
    r"|(completion|total)time|loi|seed|token|datestamp|datestarted|today|deviceid|username|index"
    r"|version|tags|notes|respondentid|emailaddress|lat|lon|lng|long"
    r"|.{0,60}(latitude|longitude)|.{0,60}(gps|location|geopoint|point)(altitude|precision|accuracy)"
)
# A header of two rows says it twice.
_TOOLS_OWN = f"({_TELLTALE}|{_IN_A_SURVEY}){{1,2}}"
_WEIGHT = re.compile(
    r"(survey|sampl(e|ing)|design|person|household|hh|respondent|post(strat.*)?|rak(ed|ing)|[pf])"
    r"(weights?|wgt|wght|wt)|fnlwgt|finalw(g?t)|(d|psp|an)w(ei)?ght|wt(int|mec)\dyr|wtss(all|nr)?"
    r"|perwt|trọngsố|quyềnsố"
)
_ANY_WEIGHT = re.compile(r"(^| )(weights?|wgt|wt)( |$)")
_QUESTION = re.compile(r"(q|câu|cau) ?\d")
FEW_QUESTIONS = 3


def unanswered(columns: Sequence[Column]) -> dict[int, Unused]:
    words = [words_of(column.name) for column in columns]
    names = [each.replace(" ", "") for each in words]
    questions = sum(
        column.ordinal or bool(_QUESTION.match(each) and is_rating(column))
        for column, each in zip(columns, words, strict=True)
    )
    is_survey = questions >= FEW_QUESTIONS or sum(bool(re.match(_TELLTALE, n)) for n in names) > 1
    found = {}
    for index, (column, name) in enumerate(zip(columns, names, strict=True)):
        if is_survey and re.fullmatch(_TOOLS_OWN, name):
            found[index] = Unused.SURVEY_TOOL
        elif _is_weight(column, words[index], is_survey):
            found[index] = Unused.WEIGHT
    return found


def is_rating(column: Column) -> bool:
    """A question that is answered by a number, such as 1 to 5 or 0 to 10."""
    low, high, _ = column.extent
    return low >= 0 and high in (5, 7, 10) and not np.nansum(column.numbers % 1)


def _is_weight(column: Column, words: str, in_survey: bool) -> bool:
    """A plain "weight" is one if it averages 1, as no body weight does."""
    if column.kind is not Kind.NUMBER or not column.extent.low >= 0:
        return False
    name = words.replace(" ", "")
    is_named = bool(_WEIGHT.fullmatch(name))
    # A laboratory's samples have weights too.
    if is_named and (in_survey or not re.match("(sample|person)weight", name)):
        return True
    if not (is_named or _ANY_WEIGHT.search(words)):
        return False
    return bool(abs(np.nanmean(column.numbers) - 1) < (0.5 if in_survey else 0.01))
