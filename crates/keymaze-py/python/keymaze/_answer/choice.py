"""Which of a text's mentions is its answer. That goes by its place and its wording, never by whether it wins.

What is within `<answer>` or a like tag, or `\\boxed{}`, counts before all else, and what follows a second thought
before what precedes it. Mentions that are denied, supposed or found wanting are left out. Of the rest, the last with
the label "Answer" counts, or else one that opens the text, or else the last.
"""

import re
from collections.abc import Iterator
from enum import IntEnum

from .. import _native
from .mentions import IMPOSSIBLE, Answer, Mention, mentions
from .notation import Reader, TooManyMoves, is_plain_word, simplified

# The characters on each side of a mention in which its sentence is looked for.
_CONTEXT = 120

_THINKING_BEGINS = re.compile(r"<(?:think|thinking|reasoning|scratchpad)>", re.IGNORECASE)
_THINKING_ENDS = re.compile(r"</(?:think|thinking|reasoning|scratchpad)>", re.IGNORECASE)
_TAG = re.compile(r"<((?:final[_ -]?)?(?:answer|solution|moves|route|path|actions?)|final)>", re.IGNORECASE)
_BOXED = re.compile(r"\\(?:boxed|fbox)\s{0,3}\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*)\}")
_FENCE = re.compile(r"(?<!`)```+[a-z]*(?=\s)", re.IGNORECASE)

# What stands just before an answer: "**Final answer:** " or "the solution is ".
_LABEL = re.compile(
    r"""(?<![a-z])(?:answer|solution|final \w+)[ *_"'`]*(?:\([^()\n]*\)[ *_]*)?(?::|=|\bis\b|\n)[\s:*_`"'\[]*\Z""",
    re.IGNORECASE,
)
# What comes after "Wait" or "Actually" outranks what came before.
_SECOND_THOUGHT = re.compile(
    r"\b(?:wait|actually|hmm+|oops|correction|on second thought|scratch that)\b", re.IGNORECASE
)
# All that came before "That is wrong" is withdrawn.
_ADMISSION = re.compile(
    r"\b(?:that|this|it)(?: is|'s| was) (?:wrong|incorrect)|\bthat fails|\bI give up", re.IGNORECASE
)

_SENTENCE_ENDS = re.compile(r"[.!?](?=\s)|\n")
_CLAUSE_ENDS = re.compile(
    r"[.!?;](?=\s)|\n|\b(?:but|so|instead|therefore|hence|thus)\b|(?<=possible):|\"\w+\":", re.IGNORECASE
)
# As in "I can't go R" or "if we try R R".
_DOUBT_BEFORE = re.compile(
    r"(?:n't|\b(?:not|neither|nor|cannot|if|whether|unless|suppose|might|maybe|perhaps|tried|incorrect|wrong|alternative"
    r"|(?:possible|available|legal|only) (?:moves?|directions)|can only))\b",
    re.IGNORECASE,
)
# As in "R R?" or "R R, which hits a wall".
_DOUBT_AFTER = re.compile(
    r"""[ *_`"',]*(?:\?|\.\.\.|…|(?-i:[A-HJ-Z] [A-Z])\b|if\b|yet\b|(?:(?:but|which|it|that|this) )*(?:(?:does|would|will)(?: not|n't) (?:work|win)"""
    r"|fails|falls|loses|hits|is (?:blocked|illegal|wrong|impossible)|leads to a dead end))",
    re.IGNORECASE,
)
# As in "it is impossible without the key".
_QUALIFIED_CLAIM = re.compile(
    r"\b(?:fewer|less|shorter|faster|without|unless|directly|this way)\b|\?", re.IGNORECASE
)
# As in "R R or maybe D D".
_OR = re.compile(
    r"""[ \t*_`"',(]*(?:/|(?:maybe,? )?\bor\b(?: else| perhaps| maybe)?)[ \t*_`"']*""", re.IGNORECASE
)


class _Rank(IntEnum):
    """How surely a mention is the answer."""

    LONE_MOVE = 0
    ORDINARY = 1
    OPENS_THE_TEXT = 2
    LABELLED = 3


def find_answer(level: _native.Level, text: str) -> Answer | None:
    """The moves of the answer in `text`, or `IMPOSSIBLE`; None where it has none, or several."""
    text = _THINKING_ENDS.split(text.encode(errors="replace").decode())[-1]
    if (marked := max(_marked_parts(text), default=None)) is not None:
        text = marked[1]
        if not text.strip():
            return []
    elif _THINKING_BEGINS.search(text):
        return None  # It was cut off before it came to an answer.
    reader, text = Reader(level, text), _FENCE.sub("", simplified(text))
    try:
        return reader.route(text) or _choose(reader, text)
    except TooManyMoves:
        return None


def _marked_parts(text: str) -> Iterator[tuple[int, str]]:
    """What each tag or box holds, and where that begins. A tag that is not closed runs to the end."""
    yield from ((box.start(1), box[1]) for box in _BOXED.finditer(text) if not box[1].strip().isdigit())
    if tags := list(_TAG.finditer(text)):
        rest = text[tags[-1].end() :]
        yield tags[-1].end(), re.split(f"</{tags[-1][1]}>", rest, maxsplit=1, flags=re.IGNORECASE)[0]


def _choose(reader: Reader, text: str) -> Answer | None:
    meant = [mention for mention in mentions(reader, text) if _is_meant(text, mention)]
    admitted = max((found.end() for found in _ADMISSION.finditer(text)), default=0)
    meant = _without_fragments(text, [mention for mention in meant if mention.start >= admitted])
    rethought = max((found.end() for found in _SECOND_THOUGHT.finditer(text)), default=0)
    later = [
        mention for mention in meant if mention.start >= rethought and _rank(text, mention) > _Rank.LONE_MOVE
    ]
    if not meant:
        return None
    chosen = max(reversed(later or meant), key=lambda mention: _rank(text, mention))
    return None if _is_hedged(reader, text, chosen) else chosen.answer


def _rank(text: str, mention: Mention) -> _Rank:
    if _LABEL.search(text, max(0, mention.start - _CONTEXT), mention.start):
        return _Rank.LABELLED
    if mention.stands_alone and mention.start < _CONTEXT and not text[: mention.start].strip(" \n*_`#"):
        return _Rank.OPENS_THE_TEXT
    return _Rank.ORDINARY if mention.stands_alone or len(mention.answer) > 1 else _Rank.LONE_MOVE


def _is_meant(text: str, mention: Mention) -> bool:
    start, end = mention.start, mention.end
    before = _CLAUSE_ENDS.split(text[max(0, start - _CONTEXT) : start])[-1]
    after = text[end : end + _CONTEXT]
    if _DOUBT_BEFORE.search(before) or _DOUBT_AFTER.match(after):
        return False
    if mention.answer == IMPOSSIBLE:
        return not _QUALIFIED_CLAIM.search(before + text[start:end] + _SENTENCE_ENDS.split(after)[0])
    if len(mention.answer) == 1 and not mention.stands_alone and is_plain_word(text, start, end):
        return _rank(text, mention) == _Rank.LABELLED and not re.match(r" +[a-z]", after)
    return True


def _without_fragments(text: str, found: list[Mention]) -> list[Mention]:
    """Leaves out a mention that repeats a short piece of the route before it, as in "the last two, L L"."""
    kept, whole = list[Mention](), ""
    for mention in found:
        if mention.answer != IMPOSSIBLE:
            route = f" {' '.join(mention.answer)} "
            if 3 * len(route) <= 2 * len(whole) and route in whole and _rank(text, mention) < _Rank.LABELLED:
                continue
            whole = route
        kept.append(mention)
    return kept


def _is_hedged(reader: Reader, text: str, chosen: Mention) -> bool:
    """Whether "or" joins it to another answer."""

    def is_other(words: str, nearest: int) -> bool:
        runs = [moves for _, _, moves in reader.runs(words)]
        if IMPOSSIBLE in words.lower():
            return chosen.answer != IMPOSSIBLE
        return bool(runs) and runs[nearest] != chosen.answer

    after = _SENTENCE_ENDS.split(text[chosen.end : chosen.end + 4 * _CONTEXT])[0]
    before = _SENTENCE_ENDS.split(text[max(0, chosen.start - 4 * _CONTEXT) : chosen.start])[-1]
    or_after = _OR.match(after)
    or_before = next((found for found in _OR.finditer(before) if found.end() == len(before)), None)
    return bool(
        (or_after and is_other(after[or_after.end() :], 0))
        or (or_before and is_other(before[: or_before.start()], -1))
    )
