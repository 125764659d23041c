"""Every place where a text gives a route, or says that the level is impossible."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Final, Literal

from .notation import Reader

IMPOSSIBLE: Final = "impossible"
Answer = list[str] | Literal["impossible"]

# "1.", "Step 2:", a bullet, or the bar that opens a row of a table.
_LIST_ITEM = re.compile(r"[ \t*]*(?:(?:(?:step|move) )?(?P<number>\d{1,6})[.):]|[-•|])(?!\w)", re.IGNORECASE)

_PUZZLE = (
    r"(?:it|this|that|(?:this|the) (?:puzzle|level|maze|task|problem|game|board|grid|map)|winning|a win)"
)
_GOAL = r"the (?:exit|goal)"
_WIN = rf"(?:solve|win|finish|complete|(?:reach|get to) {_GOAL})"
_HOPELESS = r"(?:impossible|unsolvable|unwinnable|no solution|not (?:possible|solvable|winnable))"
# "This level is clearly unsolvable", but not "it is impossible to go left".
_SAID_OF_THE_PUZZLE = (
    rf"\b(?:{_PUZZLE}|reaching {_GOAL})(?: is|'s| must be)(?: \w+ly| therefore| thus| indeed)? [*_`\"']*{_HOPELESS}"
    rf"(?: to {_WIN}\b|\b(?! to | for ))"
)
# "Answer: impossible." or "So impossible!"
_THE_WORD_ALONE = (
    rf"(?:^|(?<=[.:=,!>])|(?<=\bis )|(?<=\bso )|(?<=\bhence )|(?<=\btherefore ))(?P<bare>[ \t*_`\"'#]{{0,8}}){_HOPELESS}"
    r"(?=[ \t*_`\"']*(?:[.!,;(<—]|:(?! ?false)|- |\r?$))"
)
_CLAIM = re.compile(
    "|".join(
        [
            _SAID_OF_THE_PUZZLE,
            _THE_WORD_ALONE,
            rf"\b{_PUZZLE} (?:can(?:not|'t) be (?:solved|won)|has no solution)",
            rf"\b{_GOAL} (?:is unreachable|can(?:not|'t| never) be reached)",
            rf"\bthere is no (?:solution|winning route|(?:way|path|route) to (?:{_WIN}|{_GOAL}))",
            r"\bno (?:\w+ )?(?:solution|path|route) (?:exists|wins)",
            r'"solvable" ?: ?false',
        ]
    ),
    re.IGNORECASE | re.MULTILINE,
)


@dataclass(frozen=True, slots=True)
class Mention:
    start: int
    end: int
    answer: Answer
    stands_alone: bool = False
    """Whether it has whole lines to itself."""


def mentions(reader: Reader, text: str) -> list[Mention]:
    """In the order of the text. None lies within another."""
    runs = (Mention(*run) for run in reader.runs(text))
    found = [*_own_lines(reader, text), *_lists(reader, text), *_claims(text), *runs]
    outermost: list[Mention] = []
    for mention in sorted(found, key=lambda mention: (mention.start, -mention.end)):
        last = outermost[-1] if outermost else None
        if last and (joined := _joined(text, last, mention)):
            outermost[-1] = joined
        elif last is None or mention.start >= last.end:
            outermost.append(mention)
    return outermost


def _joined(text: str, first: Mention, second: Mention) -> Mention | None:
    """The two as one, where a route that follows a label is wrapped onto further lines."""
    is_wrapped = second.stands_alone and text[first.end : second.start] in ("\n", "\r\n")
    is_labelled = text[max(0, first.start - 2) : first.start] == ": "
    if (
        not (is_wrapped and is_labelled)
        or first.answer == IMPOSSIBLE
        or second.answer in (IMPOSSIBLE, first.answer)
    ):
        return None
    return Mention(first.start, second.end, [*first.answer, *second.answer])


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """Each with its start, and an empty one after the last."""
    start = 0
    for line in [*text.split("\n"), ""]:
        yield start, line
        start += len(line) + 1


def _own_lines(reader: Reader, text: str) -> Iterator[Mention]:
    """Each stretch of lines that holds nothing but a route."""
    first = None
    for start, line in _lines(text):
        if reader.route(line):
            first = start if first is None else first
        elif first is not None:
            if moves := reader.route(text[first:start]):
                yield Mention(first, start - 1, moves, stands_alone=True)
            first = None


def _lists(reader: Reader, text: str) -> Iterator[Mention]:
    """Each list or table whose items name a move, and may say more of it."""
    first, end, items = 0, 0, list[list[str]]()
    for start, line in _lines(text):
        item = _LIST_ITEM.match(line)
        named = next(reader.runs(line[item.end() :]), None) if item else None
        is_within_an_item = line.startswith((" ", "\t")) or not line.strip()
        if item is None and is_within_an_item and start <= len(text):
            continue
        if item is None or named is None or item["number"] == "1":
            if len(items) > 1:
                yield Mention(first, end, [move for moves in items for move in moves], stands_alone=True)
            items = []
        if named:
            first, end = first if items else start, start + len(line)
            items.append(named[2])


def _claims(text: str) -> Iterator[Mention]:
    for claim in _CLAIM.finditer(text):
        is_bare = claim["bare"] is not None
        # After "is", the word alone must be the answer, and not said of a move or a shorter route.
        lead = text[max(0, claim.start() - 12) : claim.start()].lower()
        if not (is_bare and lead.endswith("is ") and not lead.endswith("answer is ")):
            begins_a_line = is_bare and lead[-1:] in ("", "\n")
            yield Mention(
                claim.end("bare") if is_bare else claim.start(), claim.end(), IMPOSSIBLE, begins_a_line
            )
