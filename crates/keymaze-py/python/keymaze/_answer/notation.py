"""Moves as they are written in prose, LaTeX and Markdown."""

import re
from collections.abc import Iterator

from .. import _native
from .._errors import InputError

# Counts, as in `R999999`, may add this many moves to those that a text spells out.
_MOVES_FROM_COUNTS = 10_000

_NUMBERS = {"once": 1, "twice": 2, "thrice": 3} | {
    word: count
    for count, word in enumerate(("one", "two", "three", "four", "five", "six", "seven", "eight", "nine"), 1)
}
_NUMBER = r"(?:\d{1,6}|one|two|three|four|five|six|seven|eight|nine)"
_UNIT = r"(?:times?|steps?|cells?|squares?|spaces?|tiles?)"
_WORD = r"(?:(?:up|down|north|south)[- ]?(?:left|right|east|west)|up|down|left|right|north|south|east|west)"
# "RRD" or "R3D", but not the words that are spelled with those letters.
_LETTERS = r"(?!(?-i:[dD]ull|[lL]ull|[dD]ud|URL|url|Dr)\b)\d{0,6}(?:[udlr]\d{0,6})+"
_CELL = r"[(\[]\d{1,4}, ?\d{1,4}[)\]]"

_LATEX_SIGNS = {
    "uparrow": "↑",
    "downarrow": "↓",
    "leftarrow": "←",
    "rightarrow": "→",
    "to": "→",
    "times": "x",
}
_LATEX = re.compile(r"\\([a-zA-Z]+|.)|[$~{}]")

# Each turns a way of writing moves into a plainer one.
_REWRITES = [
    (re.compile(pattern, re.IGNORECASE), replacement)
    for pattern, replacement in [
        ("\N{RIGHT SINGLE QUOTATION MARK}", "'"),
        (r"\{:\}", ":"),  # LaTeX's tight colon
        (r"(?<=[udlr])\^\{?(\d+)\}?", r"\1"),  # R^{3}
        (rf"(?:(?:→|->|\bto\b|\bfrom\b|\bat\b) ?)?{_CELL}(?: ?(?:→|->))?", " "),  # to (2, 3)
        (rf"\b({_WORD}) ?\([udlr]{{1,2}}\)", r"\1"),  # right (R)
        (rf"(?<=[udlr]) ?\((?:{_WORD}|push|walk)\)", ""),  # R (push)
        (rf"\b({_NUMBER} {_UNIT}) (?:to the )?({_WORD})\b", r"\2 \1"),  # 3 steps to the left
    ]
]

# "RRD", "2:up", "↑↑", "left x3", "down twice" or "right 3 cells".
_MOVE = re.compile(
    rf"(?<![\w'])(?<!\d\()(?P<move>(?:\d{{1,2}}:)?(?:{_WORD}(?:wards?)?|{_LETTERS})|[↑↓←→⬆⬇⬅➡↖↗↙↘]+)"
    rf"(?: ?[x\N{{MULTIPLICATION SIGN}}] ?(?P<times>\d{{1,6}})| (?P<said>once|twice|thrice)"
    rf"| (?P<count>{_NUMBER})(?: (?:more )?(?P<unit>{_UNIT})|(?=[,.;]|$)))?(?!\w)",
    re.IGNORECASE | re.MULTILINE,
)
_VERBS = "go|move|slide|step|push|head|walk|press"
# The ", then go " of "up, then go left".
_BETWEEN_MOVES = re.compile(
    rf"""(?:[ \t,;>=*"'`\[\]-]|\b(?:and|then|next|finally|again|followed by|{_VERBS})\b)*""", re.IGNORECASE
)
_AFTER_A_VERB = re.compile(rf"\b(?:{_VERBS}|just|simply) $", re.IGNORECASE)


class TooManyMoves(Exception):
    """A text stands for far more moves than it has characters."""


def simplified(text: str) -> str:
    """Without LaTeX, coordinates and glosses such as the "(R)" of "right (R)"."""
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    return _LATEX.sub(lambda sign: f" {_LATEX_SIGNS.get(sign[1], '')} ", text)


class Reader:
    """Reads the moves of one level from the parts of one text."""

    def __init__(self, level: _native.Level, text: str) -> None:
        self._level, self._rules = level, level.rules()
        self._moves_allowed = _MOVES_FROM_COUNTS + 16 * len(text)

    def route(self, text: str) -> list[str]:
        """The moves of a text that is nothing but a route, and else none."""
        try:
            moves = _native.moves(self._level, text)
        except InputError:
            return []
        self._moves_allowed -= len(moves)
        if self._moves_allowed < 0:
            raise TooManyMoves
        return moves

    def runs(self, text: str) -> Iterator[tuple[int, int, list[str]]]:
        """The start, end and moves of each run that has only commas and words such as "then" between its moves."""
        run: list[re.Match[str]] = []
        for match in [*_MOVE.finditer(text), None]:
            if run and (match is None or not _BETWEEN_MOVES.fullmatch(text, run[-1].end(), match.start())):
                if moves := self.route(", ".join(map(self._spelled, run))):
                    yield run[0].start(), run[-1].end(), moves
                run = []
            if match:
                run.append(match)

    def _spelled(self, match: re.Match[str]) -> str:
        move = re.sub(r"wards?$", "", match["move"], flags=re.IGNORECASE)
        if self._rules["directions"] == 8:
            move = move.replace(" ", "-")
        count = (match["times"] or match["said"] or match["count"] or "1").lower()
        # On ice "right 3 cells" is one move.
        is_slide = self._rules["ground"] == "ice" and not (match["unit"] or "time").lower().startswith("time")
        return move if is_slide or count == "1" else f"{move} x{_NUMBERS.get(count, count)}"


def is_plain_word(text: str, start: int, end: int) -> bool:
    """Whether a lone move may be an ordinary word, as in "that's right"."""
    word = text[start:end]
    return word.isalpha() and not word.isupper() and not _AFTER_A_VERB.search(text, max(0, start - 8), start)
