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
