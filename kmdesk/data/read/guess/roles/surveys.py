"""The columns of a survey that nobody answered: the tool's own, and weights."""

import re
from collections.abc import Sequence

import numpy as np

from kmdesk.data.read.guess.roles.names import words_of
from kmdesk.data.table.table import Column, Kind
from kmdesk.data.table.unused import Unused

# Names without their spaces, which only a survey tool writes.
_TELLTALE = re.compile(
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
_IN_A_SURVEY = re.compile(
    r"(start|end)(date|time)?|status|responsetype|ipaddress|progress|finished|complete(d|ion)?"
    r"|(survey|interview)?duration(in)?(s|secs?|seconds|mins?|minutes)?|time(taken|spent|stamp)"
    r"|(completion|total)time|loi|seed|token|datestamp|datestarted|today|deviceid|username|index"
    r"|version|tags|notes|respondentid|emailaddress|lat|lon|lng|long"
    r"|.*(latitude|longitude)|.*(gps|location|geopoint|point)(altitude|precision|accuracy)"
)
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
        column.ordinal or bool(_QUESTION.match(each))
        for column, each in zip(columns, words, strict=True)
    )
    is_survey = questions >= FEW_QUESTIONS or sum(bool(_TELLTALE.fullmatch(n)) for n in names) > 1
    found = {}
    for index, (column, name) in enumerate(zip(columns, names, strict=True)):
        if is_survey and (_TELLTALE.fullmatch(name) or _IN_A_SURVEY.fullmatch(name)):
            found[index] = Unused.SURVEY_TOOL
        elif _is_weight(column, words[index], is_survey):
            found[index] = Unused.WEIGHT
    return found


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
