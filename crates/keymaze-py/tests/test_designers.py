import pytest

import keymaze
from keymaze import Level


def test_a_softlock_is_explained_and_mended():
    level = Level(["+.%@.", ".###+", "#$..."])
    assert keymaze.analyze(level).cause == "the only small key was spent on the lock at 1:1"
    mending = keymaze.mend(level, expect={"softlocks": 0, "moves": (1, 20)})
    assert (mending.status, mending.failures[0]["field"]) == ("mended", "softlocks")
    assert {(0, 1): "wall"} in [fix.edits for fix in mending.fixes]
    assert all(keymaze.analyze(fix.level).softlock_free for fix in mending.fixes)
    assert keymaze.mend(level).status == "passed"


def test_a_mending_says_whether_it_has_every_fix():
    level = Level(["@#.", ".#.", ".#$"])
    mendings = [keymaze.mend(level, count=count) for count in (2, 3)]
    assert [(len(mending.fixes), mending.complete) for mending in mendings] == [(2, False), (3, True)]


def test_a_template_is_filled_in_to_a_difficulty():
    level = keymaze.generate(
        7, 5, template=["#......"] * 5, ground="ice", difficulty=(3, 4), tight=True, arrows=1
    )
    assert {row[0] for row in level.rows} == {"#"}
    assert 3 <= keymaze.analyze(level).difficulty <= 4
    assert keymaze.parse(level.to_text("tiled")).id == level.id


def test_a_reader_takes_a_legend():
    arrow = {"tile": "arrow", "direction": "right"}
    level = keymaze.parse("grid = [['P', 'x', 'G']]", legend={"P": "start", "x": arrow, "G": "exit"})
    assert keymaze.solve(level).moves == 1


def test_a_check_holds_a_level_to_its_own_figures_and_the_given_ones():
    level = keymaze.parse("map = '#<@.$'\nexpect.moves = 2")
    assert keymaze.check(level) == keymaze.Check(status="passed")
    failed = keymaze.check(level, expect={"moves": (3, 5), "softlocks": 0})
    assert failed.failures == [
        {"field": "moves", "expected": {"min": 3, "max": 5}, "found": 2, "route": "RR"},
        {"field": "softlocks", "expected": 0, "found": 1, "route": "L"},
    ]
    assert keymaze.check(Level(["@#$"])).failures[0]["field"] == "solvable"
    with pytest.raises(keymaze.InputError, match="unknown field `par`"):
        keymaze.check(level, expect={"par": 2})


def test_only_a_check_that_passes_is_true():
    level = Level(["@.$"])
    checks = [
        keymaze.check(level),
        keymaze.check(level, expect={"moves": 1}),
        keymaze.check(level, timeout=0),
    ]
    assert [(check.status, bool(check)) for check in checks] == [
        ("passed", True),
        ("failed", False),
        ("limit", False),
    ]
    assert checks[2].reason_code == "time_limit"


@pytest.mark.parametrize(
    ("moves", "expected"),
    [
        (range(10, 14), {"min": 10, "max": 13}),
        ([10, 12], {"min": 10, "max": 12}),
        ((14, None), {"min": 14}),
        ((None, 1), {"max": 1}),
        ({"min": 3}, {"min": 3}),
    ],
)
def test_a_figure_may_be_any_range(moves, expected):
    assert keymaze.check(Level(["@.$"]), expect={"moves": moves}).failures[0]["expected"] == expected


@pytest.mark.parametrize("call", [keymaze.check, keymaze.mend])
@pytest.mark.parametrize(
    ("expect", "error", "words"),
    [
        ("moves=10..12", TypeError, "`expect` as a dict"),
        (["moves=3"], TypeError, "`expect` as a dict"),
        (0, TypeError, "`expect` as a dict"),
        ({"moves": "10..12"}, TypeError, "`moves` as a count or a range, such as"),
        ({"moves": range(2, 9, 2)}, TypeError, "`moves` as a count or a range"),
        ({"moves": {"least": 2}}, TypeError, "`moves` as a count or a range"),
        ({"moves": True}, TypeError, "whole number for `moves`"),
        ({"moves": (12, 10)}, ValueError, "`moves` with its least count first"),
        ({"moves": range(3, 3)}, ValueError, "allows none"),
    ],
)
def test_a_faulty_expectation_is_told_what_would_do(call, expect, error, words):
    with pytest.raises(error, match=words):
        call(Level(["@.$"]), expect=expect)


def test_mending_keeps_cells_and_makes_one_kind_of_edit():
    level = keymaze.Level(["@#$", ".#."])
    assert [fix.edits for fix in keymaze.mend(level, keep=[(0, 1)]).fixes] == [{(1, 1): "ground"}]
    assert keymaze.mend(level, only="add").status == "failed"
