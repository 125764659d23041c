import dataclasses
import pickle

import pytest

import keymaze
from keymaze import Level, Play, Tile


def test_the_rules_are_keywords():
    rules = {"edge": "exit", "gems": 1, "push": "chain", "grip": True}
    level = Level(["*@~*"], **rules)
    assert level == keymaze.parse("*@~*", **rules)
    assert rules.items() <= level.rules.items()
    assert keymaze.solve(level).solution in ("LU", "LD", "LL")
    with pytest.raises(keymaze.InputError, match="asks for 3"):
        Level(["*@$"], gems=3)


def test_the_generators_take_a_levels_rules_and_count_gems():
    made = keymaze.generate(6, 6, gems=2, **Level(["@$"], ground="ice").rules)
    assert "".join(made.rows).count("*") == 2
    with pytest.raises(keymaze.InputError, match="cannot have"):
        keymaze.generate(6, 6, edge="exit")


def test_pushes_and_cost_are_counted_where_they_apply():
    level = Level(["@9$", "..."], legend={"9": {"tile": "ground", "cost": 9}})
    quickest, cheapest = keymaze.solve(level), keymaze.solve(level, minimize="cost")
    assert (quickest.cost, quickest.pushes, cheapest.cost, cheapest.moves) == (10, None, 4, 4)
    assert keymaze.solve(level, minimize="pushes").pushes == 0
    crates = Level(["@0.:"], goal="collect")
    assert keymaze.analyze(crates).pushes == keymaze.replay(crates, "RR").pushes == 2
    assert (keymaze.solve(Level(["@.0.", "##$#"])).lurd, quickest.lurd) == ("rRd", None)


def test_expected_figures():
    level = keymaze.parse('{"map": "@0:", "expect": {"pushes": 1, "cost": {"max": 3}, "skips": 0}}')
    assert level.expect == {"pushes": 1, "cost": {"max": 3}, "skips": 0}


@pytest.mark.parametrize(
    "fields",
    [
        {"tile": "mirror", "slant": "/", "flips": True},
        {"tile": "warp", "name": "a", "to": "a"},
        {"tile": "crumble", "into": "wall", "holds": False},
        {"tile": "hazard", "pattern": "01"},
        {"tile": "gem-door", "count": 0},
        {"tile": "hole", "deadly": True, "walls": ("up", "left"), "cost": 0},
        {"tile": "gem", "block": True},
        {"tile": "target", "start": True},
    ],
)
def test_a_tile_has_its_attributes(fields):
    level = Level(["x." if "start" in fields else "x@"], legend={"x": fields})
    tile = pickle.loads(pickle.dumps(level)).tile(0, 0)
    assert {tile} == {Tile(**fields)}
    assert repr(tile) == f"Tile({', '.join(f'{name}={value!r}' for name, value in fields.items())})"


def test_tiles_change_in_a_game():
    play = Play(Level(["@?0.$"]), "RR")
    assert [play.tile(0, column).tile for column in (1, 2, 3)] == ["pit", "ground", "block"]


def test_a_pickle_without_the_newer_fields_loads():
    tile = Tile.__new__(Tile)
    tile.__setstate__(["key", "a", None, False, None])
    assert dataclasses.asdict(tile) == dataclasses.asdict(Tile(tile="key", name="a"))
    assert not hasattr(tile, "colour")
