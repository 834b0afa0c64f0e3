"""Answers on a rating scale, in English or Vietnamese, become ranks in their true order.

Each answer has a score, which only orders it. Words are compared without case or accents.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from kmdesk.data.table.table import GAP_WORDS, Column, Kind, bare, listing
from kmdesk.text import tr


class _Scale(NamedTuple):
    usual: str  # its usual five answers, lowest first, which score -3, -2, 0, 2 and 3
    good: str = ""  # words for its two ends, which a degree makes stronger or weaker
    bad: str = ""
    others: tuple[tuple[float, str], ...] = ()


_SCALES = (
    _Scale("Strongly disagree|Disagree|Neutral|Agree|Strongly agree", "agree", "disagree"),
    _Scale(
        "Very dissatisfied|Dissatisfied|Neutral|Satisfied|Very satisfied",
        "satisfied|happy|pleased",
        "dissatisfied|unsatisfied|unhappy|displeased",
    ),
    _Scale(
        "Very unimportant|Unimportant|Neutral|Important|Very important",
        "important",
        "unimportant",
        ((-1, "of little importance"), (5, "essential|absolutely essential")),
    ),
    _Scale(
        "Very unlikely|Unlikely|Neutral|Likely|Very likely",
        "likely|probable",
        "unlikely|improbable",
    ),
    _Scale(
        "Definitely not|Probably not|Possibly|Probably|Definitely",
        others=(
            (-3, "definitely will not|definitely would not|definitely no"),
            (-2, "probably will not|probably would not|probably no"),
            (0, "maybe|might or might not"),
            (2, "probably yes|probably will|probably would"),
            (2.5, "very probably"),
            (3, "definitely yes|definitely will|definitely would"),
        ),
    ),
    _Scale(
        "Never|Rarely|Sometimes|Often|Always",
        others=(
            (-2.5, "almost never|hardly ever|very rarely"),
            (-2, "seldom|infrequently"),
            (-1, "occasionally|once in a while"),
            (0, "some of the time"),
            (1, "about half the time|fairly often"),
            (2, "frequently"),
            (2.3, "usually|most of the time"),
            (2.5, "very often|very frequently"),
            (2.7, "almost always|nearly always"),
            (3, "all the time|all of the time"),
        ),
    ),
    _Scale(
        "Never|Yearly|Monthly|Weekly|Daily",
        others=(
            (-2.5, "rarely|less often"),
            (-2, "once a year"),
            (-1.5, "a few times a year|several times a year"),
            (-1, "less than monthly|less than once a month"),
            (0, "once a month"),
            (1, "a few times a month|several times a month"),
            (2, "once a week"),
            (2.5, "a few times a week|several times a week"),
            (3, "every day|once a day"),
            (4, "several times a day"),
        ),
    ),
    _Scale(
        "Very poor|Poor|Average|Good|Very good",
        "good",
        "poor|bad",
        (
            (-5, "terrible|awful"),
            (-1, "below average"),
            (-0.5, "fair"),
            (0.5, "acceptable|satisfactory"),
            (1, "above average"),
            (5, "excellent"),
            (6, "outstanding"),
        ),
    ),
    _Scale("Very low|Low|Medium|High|Very high", "high", "low"),
    _Scale("Very difficult|Difficult|Neutral|Easy|Very easy", "easy", "difficult|hard"),
    _Scale(
        "Very useless|Useless|Neutral|Useful|Very useful", "useful|helpful", "useless|unhelpful"
    ),
    _Scale(
        "Not at all|Slightly|Moderately|Very|Extremely",
        others=(
            (-2.5, "very little"),
            (-2, "a little"),
            (-1, "somewhat"),
            (1, "quite a bit"),
            (2, "a lot|very much"),
            (3, "a great deal"),
        ),
    ),
    _Scale(
        "Hoàn toàn không đồng ý|Không đồng ý|Trung lập|Đồng ý|Hoàn toàn đồng ý",
        "đồng ý|đồng tình|tán thành",
        "phản đối",
    ),
    _Scale(
        "Rất không hài lòng|Không hài lòng|Bình thường|Hài lòng|Rất hài lòng",
        "hài lòng|thỏa mãn|thích",
        "thất vọng|bất mãn",
    ),
    _Scale(
        "Rất không quan trọng|Không quan trọng|Bình thường|Quan trọng|Rất quan trọng",
        "quan trọng|cần thiết",
    ),
    _Scale(
        "Chắc chắn không|Có lẽ không|Có thể|Có lẽ có|Chắc chắn có",
        "có khả năng|sẵn sàng|sẵn lòng",
        others=(
            (-2, "có thể không|không thể"),
            (-1, "ít khả năng|khó có thể|không chắc chắn"),
            (2, "có thể có|rất có thể|nhiều khả năng"),
            (3, "chắc chắn"),
        ),
    ),
    _Scale(
        "Không bao giờ|Hiếm khi|Thỉnh thoảng|Thường xuyên|Luôn luôn",
        others=(
            (-3, "chưa bao giờ|chưa từng"),
            (-2.5, "rất hiếm khi|rất ít khi|hầu như không"),
            (-2, "ít khi"),
            (-1, "không thường xuyên"),
            (0, "đôi khi"),
            (1, "khá thường xuyên"),
            (2.5, "rất thường xuyên"),
        ),
    ),
    _Scale(
        "Rất kém|Kém|Trung bình|Tốt|Rất tốt",
        "tốt",
        "kém|tệ",
        ((-1.5, "yếu"), (0.5, "tạm được"), (1, "khá"), (2.5, "giỏi"), (5, "xuất sắc|tuyệt vời")),
    ),
    _Scale("Rất thấp|Thấp|Trung bình|Cao|Rất cao", "cao", "thấp"),
)
_USUAL_SCORES = (-3, -2, 0, 2, 3)
# What a degree makes of the word at *. A negative one turns it round.
_DEGREES = (
    (0.5, "slightly *|* slightly|a little *|* a little|mildly *|hơi *"),
    (
        1,
        "somewhat *|* somewhat|tend to *|partly *|partially *|rather *|* một phần|phần nào *|tạm *",
    ),
    (1.3, "moderately *|* moderately|fairly *|tương đối *"),
    (1.6, "quite *|mostly *|khá *"),
    (2, "*"),
    (3, "very *|strongly *|* strongly|highly *|rất *"),
    (3.5, "completely *|* completely|totally *|fully *|absolutely *|hoàn toàn *|* hoàn toàn"),
    (4, "extremely *|very strongly *|cực kỳ *|cực kì *|vô cùng *"),
    (-0.7, "hơi không *|không * một phần|phần nào không *|không hoàn toàn *"),
    (-1, "not very *|not so *|not too *|not that *|ít *|chưa *|không * lắm|khá không *"),
    (-2, "not *|do not *|không *"),
    (-3, "rất không *"),
    (-3.5, "not at all *|not * at all|hoàn toàn không *|không hề *|không * chút nào"),
    (-4, "cực kỳ không *|cực kì không *|vô cùng không *"),
)
_MIDDLE = re.compile(
    r"neither( .*)?|neutral|undecided|average|moderate|medium|ok(ay)?|so so|binh thuong"
    r"|trung (lap|binh|tinh|dung|hoa)|phan van|khong (co )?y kien|.* cung khong .*"
)
_NO_ANSWER = re.compile(
    r"(i )?(do not|dont) know.*|dk|(not |un)sure|no (opinion|answer|response)|not applicable|n a"
    r"|does not apply|(i )?prefer not to .*|(cant|cannot) (say|choose)|refused|skipped"
    r"|(toi )?(khong|chua) (biet|ro|chac|ap dung|(muon )?tra loi)( .*)?|kho (noi|tra loi)"
)
_NUMBERED = re.compile(r"\W*?(-?\d{1,2})\b\W*(.*)|(.*?)\W*\b(\d{1,2})\W*")
_MOST_SPELLINGS = 40


class _Answer(NamedTuple):
    written: str
    words: str
    number: int | None


def with_ranks(columns: Sequence[Column]) -> list[Column]:
    """Questions on one scale get the same ranks, whichever of its answers each was given."""
    result = list(columns)
    questions = defaultdict(list)
    for index, column in enumerate(columns):
        answers = _answers(column)
        gaps = tuple(each.written for each in answers if _is_no_answer(each.words))
        answers = [each for each in answers if each.written not in gaps]
        if not any(each.words for each in answers):
            if gaps and column.kind is Kind.NUMBER:  # a scale of plain numbers
                result[index] = column.changed(missing=column.missing + gaps)
            continue
        ranked = column.changed(kind=Kind.CATEGORY, ordinal=True, missing=column.missing + gaps)
        if scale := _scale_of(answers):
            questions[scale].append((index, ranked, answers))
        elif any(_is_known(a.words) for a in answers) and (levels := _numbered_levels(answers)):
            result[index] = ranked.changed(levels=levels)
    for scale, same in questions.items():
        shared = _rungs(scale, [each for _, _, answers in same for each in answers])
        if len(shared) > 1:
            for index, ranked, answers in same:
                result[index] = ranked.changed(levels=_levels(scale, answers, shared))
    return result


def on_ranks(columns: Sequence[Column]) -> list[str]:
    ranked = [column for column in columns if column.ordinal]
    if not ranked:
        return []
    names, order = listing([column.name for column in ranked]), " < ".join(ranked[0].levels)
    notes = [tr("Read as ranks, such as {order}: {names}.", order=order, names=names)]
    if gaps := list(dict.fromkeys(word for column in ranked for word in column.missing)):
        notes.append(tr("Among ranks, these count as gaps: {answers}.", answers=listing(gaps)))
    return notes


def _answers(column: Column) -> list[_Answer]:
    """Its distinct cells, if the first ones could be answers."""
    has_words = column.kind is Kind.NUMBER and column.extent.n_gaps > column.text.null_count()
    if not (has_words or column.kind in (Kind.CATEGORY, Kind.TEXT)):
        return []
    first = column.text.head(500).drop_nulls().unique()
    words = (_answer(cell).words for cell in first)
    if len(first) > _MOST_SPELLINGS or not any(_is_known(w) or _is_no_answer(w) for w in words):
        return []
    names = column.changed(kind=Kind.CATEGORY, levels=()).categories.names
    return list(map(_answer, names)) if len(names) <= _MOST_SPELLINGS else []


def _answer(cell: str) -> _Answer:
    words, number = bare(cell[:200]), None
    if match := _NUMBERED.fullmatch(words):
        words, number = match[2] or match[3] or "", int(match[1] or match[4])
    return _Answer(cell, " ".join(re.findall(r"[^\W_]+", re.sub("['’]", "", words))), number)


@cache
def _scores(scale: _Scale) -> dict[str, float]:
    scores: dict[str, float] = {}
    for sign, words in ((1, scale.good), (-1, scale.bad)):
        for word in filter(None, bare(words).split("|")):
            for degree, forms in _DEGREES:
                if sign > 0 or degree > 0:
                    said = bare(forms).replace("*", word).split("|")
                    scores |= dict.fromkeys(said, sign * degree)
    for score, words in (*scale.others, *zip(_USUAL_SCORES, scale.usual.split("|"), strict=True)):
        scores |= dict.fromkeys(bare(words).split("|"), score)
    return scores


def _score(scale: _Scale, words: str) -> float | None:
    return _scores(scale).get(words, 0 if _MIDDLE.fullmatch(words) else None)


def _is_known(words: str) -> bool:
    return any(words in _scores(scale) for scale in _SCALES)


def _is_no_answer(words: str) -> bool:
    return (
        bool(words)
        and (words in GAP_WORDS or bool(_NO_ANSWER.fullmatch(words)))
        and not _is_known(words)
    )


def _scale_of(answers: list[_Answer]) -> _Scale | None:
    fitting = (s for s in _SCALES if all(_score(s, each.words) is not None for each in answers))
    return next(fitting, None)


def _rungs(scale: _Scale, answers: list[_Answer]) -> dict[float, str]:
    """A spelling for each score. Usual answers between them that nobody gave keep their place."""
    rungs = {_score(scale, each.words) or 0: each.written for each in answers}
    usual = dict(zip(_USUAL_SCORES, scale.usual.split("|"), strict=True))
    if len(rungs) > 2 and rungs.keys() <= usual.keys():
        return {s: name for s, name in usual.items() if min(rungs) < s < max(rungs)} | rungs
    return rungs


def _levels(scale: _Scale, answers: list[_Answer], shared: dict[float, str]) -> tuple[str, ...]:
    """A column's own spellings come first. One of them stands for those in another case."""
    own = {bare(a.written): (_score(scale, a.words) or 0, a.written) for a in reversed(answers)}
    given = {score for score, _ in own.values()}
    absent = [(score, name) for score, name in shared.items() if score not in given]
    return tuple(name for _, name in sorted([*own.values(), *absent]))


def _numbered_levels(answers: list[_Answer]) -> tuple[str, ...]:
    """For "1 - Not at all", 2, 3, 4, "5 - Very much", and numbered answers in other words."""
    named = {each.number: each.written for each in answers if each.number is not None}
    if len(named) < max(2, len(answers)) or max(named) - min(named) > 10:
        return ()
    return tuple(named.get(number, str(number)) for number in range(min(named), max(named) + 1))
