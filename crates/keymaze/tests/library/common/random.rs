//! Seeded maps, for the tests and the benchmark.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use serde_json::{Value, json};

pub struct Random(ChaCha8Rng);

/// A map as rows of bytes.
pub type Map = Vec<Vec<u8>>;

impl Random {
    pub fn new(seed: u64) -> Self {
        Random(ChaCha8Rng::seed_from_u64(seed))
    }

    pub fn below(&mut self, bound: usize) -> usize {
        ((u64::from(self.0.next_u32()) * bound as u64) >> 32) as usize
    }

    pub fn between(&mut self, least: usize, most: usize) -> usize {
        least + self.below(most - least + 1)
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    /// Ground, with one of `tiles` on about `per_mille` of every thousand cells.
    pub fn scatter(&mut self, width: usize, height: usize, tiles: &str, per_mille: usize) -> Map {
        let mut cell = || if self.below(1000) < per_mille { self.pick(tiles.as_bytes()) } else { b'.' };
        (0..height).map(|_| (0..width).map(|_| cell()).collect()).collect()
    }

    /// Corridors without loops inside a wall. Both sides are odd.
    pub fn maze(&mut self, width: usize, height: usize) -> Map {
        let (mut map, mut trail) = (vec![vec![b'#'; width]; height], vec![(1usize, 1usize)]);
        map[1][1] = b'.';
        while let Some(&(row, column)) = trail.last() {
            let around = [
                (row.wrapping_sub(2), column),
                (row + 2, column),
                (row, column.wrapping_sub(2)),
                (row, column + 2),
            ];
            let fresh: Vec<_> =
                around.into_iter().filter(|&(r, c)| r < height && c < width && map[r][c] == b'#').collect();
            if fresh.is_empty() {
                trail.pop();
                continue;
            }
            let (r, c) = self.pick(&fresh);
            (map[r][c], map[(r + row) / 2][(c + column) / 2]) = (b'.', b'.');
            trail.push((r, c));
        }
        map
    }

    /// Removes up to `count` inner walls that stand between two cells of a [`maze`](Self::maze).
    pub fn add_loops(&mut self, map: &mut Map, count: usize) {
        let inner = (1..map.len() - 1).flat_map(|row| (1..map[0].len() - 1).map(move |column| (row, column)));
        let mut walls: Vec<_> =
            inner.filter(|&(row, column)| (row + column) % 2 == 1 && map[row][column] == b'#').collect();
        for _ in 0..count.min(walls.len()) {
            let (row, column) = walls.swap_remove(self.below(walls.len()));
            map[row][column] = b'.';
        }
    }

    /// Square rooms inside a wall, so many `across` and `down`, joined as a maze with some `loops`. Each
    /// of `doors` stands in a doorway of its own.
    pub fn rooms(&mut self, [across, down]: [usize; 2], side: usize, loops: usize, doors: &str) -> Map {
        let mut plan = self.maze(2 * across + 1, 2 * down + 1);
        self.add_loops(&mut plan, loops);
        let is_wall = |line: usize| line.is_multiple_of(side + 1);
        let cell = |row, column| if is_wall(row) || is_wall(column) { b'#' } else { b'.' };
        let cells = |row| (0..=across * (side + 1)).map(|column| cell(row, column)).collect();
        let mut map: Map = (0..=down * (side + 1)).map(cells).collect();
        let places = (0..plan.len()).flat_map(|row| (0..plan[0].len()).map(move |column| (row, column)));
        let mut doorways: Vec<_> =
            places.filter(|&(row, column)| (row + column) % 2 == 1 && plan[row][column] == b'.').collect();
        for tile in doors.bytes().chain(std::iter::repeat(b'.')).take(doorways.len()) {
            let (row, column) = doorways.swap_remove(self.below(doorways.len()));
            map[row * (side + 1) / 2][column * (side + 1) / 2] = tile;
        }
        map
    }

    /// Puts each of `tiles` on ground of its own, as long as there is any.
    pub fn place(&mut self, map: &mut Map, tiles: &str) {
        let mut ground: Vec<&mut u8> = map.iter_mut().flatten().filter(|cell| **cell == b'.').collect();
        for tile in tiles.bytes().take(ground.len()) {
            *ground.swap_remove(self.below(ground.len())) = tile;
        }
    }

    /// A Sokoban level that can be won, made by playing backwards from the goal for this many `pulls`.
    /// It needs [`sokoban_legend`].
    pub fn warehouse(&mut self, width: usize, height: usize, blocks: usize, pulls: usize) -> Map {
        let mut map = self.scatter(width, height, "#", 220);
        self.place(&mut map, &format!("@{}", "b".repeat(blocks)));
        let first = map.concat().iter().position(|&cell| cell == b'@').unwrap();
        let mut walker = (first / width, first % width);
        map[walker.0][walker.1] = b'.';
        for _ in 0..pulls {
            let choices = possible_pulls(&map, walker);
            let Some(&[block, between, end]) = choices.get(self.below(choices.len())) else { break };
            for (row, column) in [block, between] {
                let cell = &mut map[row][column];
                *cell = b"0.b:"[b".0:b".iter().position(|old| old == cell).unwrap()];
            }
            walker = end;
        }
        map[walker.0][walker.1] = if map[walker.0][walker.1] == b':' { b's' } else { b'@' };
        map
    }

    /// Up to `most` picks from `tiles`.
    pub fn some(&mut self, tiles: &str, most: usize) -> String {
        (0..self.between(0, most)).map(|_| char::from(self.pick(tiles.as_bytes()))).collect()
    }

    pub fn rules(&mut self) -> Value {
        json!({
            "ground": self.pick(&["floor", "ice"]),
            "edge": self.pick(&["wall", "wall", "deadly", "wrap"]),
            "goal": self.pick(&["exit", "exit", "collect"]),
            "finish": self.pick(&["touch", "stop"]),
            "portals": self.pick(&["touch", "stop"]),
            "directions": self.pick(&[4, 4, 8]),
        })
    }

    /// A small level that may hold any tile, under any rules.
    pub fn any_level(&mut self) -> Value {
        let (width, height) = (self.between(2, 7), self.between(2, 6));
        let mut map = vec![vec![b'.'; width]; height];
        let portals = if width * height > 8 { self.pick(&["", "", "11", "1122"]) } else { "" };
        let things = self.some("$**aabAABc%%++&=-?:", 7);
        let ground = self.some("#####__~~!<>^v()nu", width * height / 2);
        self.place(&mut map, &format!("@${portals}{things}{ground}"));
        let mut level = native(&map, self.rules());
        level["legend"] = json!({
            "(": {"tile": "oneway", "direction": "left"},
            ")": {"tile": "oneway", "direction": "right", "ground": "floor"},
            "n": {"tile": "oneway", "direction": "up"},
            "u": {"tile": "oneway", "direction": "down"},
            "?": {"tile": "switch", "name": "other", "ground": "ice"},
            ":": {"tile": "gate", "name": "other"},
        });
        level
    }

    /// A small level that may hold any tile of format version 2, under any rules.
    pub fn version_2_level(&mut self) -> Value {
        let mut rules = self.rules();
        let (width, height) = (self.between(2, 6), self.between(2, 5));
        let mut map = vec![vec![b'.'; width]; height];
        let start = self.pick(&["@$", "@$", "@$", "S", "Q$"]);
        let jumps = if width * height > 8 { self.pick(&["", "", "11", "wx", "wxy"]) } else { "" };
        let blocks = self.pick(&["", "", "0", "0", "0:", "0p=", "00", "00:", "b:", "0o"]);
        let things = self.some("**aA%+kL&=-pGgfF??cCihHtoO", 4);
        let thin_walls = if rules["directions"] == 4 { "[]" } else { "" };
        let ground = self.some(&format!("###__~~!<>^v)/\\79{thin_walls}"), width * height / 3);
        self.place(&mut map, &format!("{start}{jumps}{blocks}{things}{ground}"));

        rules["edge"] = json!(self.pick(&["wall", "wall", "deadly", "wrap", "exit"]));
        (rules["push"], rules["grip"]) =
            (json!(self.pick(&["step", "kick", "chain"])), json!(self.below(5) == 0));
        if self.below(3) == 0 {
            rules["gems"] = json!(map.concat().iter().filter(|&&cell| cell == b'*').count() / 2);
        }
        let mut level = native(&map, rules);
        level["legend"] = version_2_legend();
        level
    }

    /// A room of floor in which blocks have space to move, with something for them to do and a few tiles of any sort.
    pub fn room_with_blocks(&mut self) -> Value {
        let (width, height) = (self.between(4, 7), self.between(4, 6));
        let mut map = vec![vec![b'.'; width]; height];
        let (column, row) = (self.between(2, width - 1), self.below(height));
        let (doorway, things) = self.pick(&[
            ("", "0:"),
            ("", "00:"),
            ("", "00::"),
            ("", "0**"),
            ("o", "0"),
            ("o", "00o"),
            ("O", "00:"),
            ("=", "0p"),
            ("=", "00pp"),
            ("=", "0p&"),
            ("A", "0a:"),
            (".", "0aAAAdDDD"),
            ("+", "0%*"),
            ("?", "**??"),
            ("H", "0*t"),
        ]);
        if let Some(tile) = doorway.bytes().next() {
            map.iter_mut().for_each(|cells| cells[column] = b'#');
            map[row][column] = tile;
        }
        let others = self.some("###*a!9?cC~~_>)fH-", 3);
        self.place(&mut map, &format!("@${things}{others}"));
        let rules = json!({
            "goal": self.pick(&["exit", "exit", "collect"]),
            "push": self.pick(&["step", "step", "kick", "chain"]),
            "edge": self.pick(&["wall", "wall", "wall", "deadly", "wrap", "exit"]),
            "directions": self.pick(&[4, 4, 4, 8]),
        });
        let mut level = native(&map, rules);
        level["legend"] = version_2_legend();
        level
    }

    /// Each of these sorts of small level in turn.
    pub fn level_of_any_version(&mut self, turn: u64) -> Value {
        match turn % 6 {
            0 | 1 => self.any_level(),
            2 | 3 => self.version_2_level(),
            4 => self.level_with_walkers(),
            _ => self.level_with_named_blocks(),
        }
    }

    /// A small level with two or three walkers of any sort, among any tiles.
    pub fn level_with_walkers(&mut self) -> Value {
        let (width, height, mut rules) = (self.between(3, 5), self.between(3, 4), self.rules());
        let mut map = vec![vec![b'.'; width]; height];
        let starts = match rules["goal"] == "exit" {
            true => self.pick(&["@@$", "@I$", "I@$", "@X$", "@II$", "X@@$", "SI", "S@", "Q@$", "@I@$$"]),
            false => self.pick(&["@@*", "@@@*", "Q@a"]),
        };
        let things = self.pick(&[
            "", "", "", "*", "*a", "11", "wx", "p=", "pp=", "0", "0:", "0p=", "0o", "aA", "%+", "&=",
        ]);
        let ground = self.some("####___~~!>v)/f?cCHt9", 3);
        self.place(&mut map, &format!("{starts}{things}{ground}"));
        rules["walkers"] = json!(starts.chars().filter(|&c| "@IXSQ".contains(c)).count());
        rules["crowd"] = json!(self.pick(&["overlap", "solid", "solid", "tilt", "tilt"]));
        rules["push"] = json!(self.pick(&["step", "kick", "chain"]));
        with_version_3_legend(&map, rules)
    }

    /// A small level with blocks and targets that have names, and cells that stop blocks.
    pub fn level_with_named_blocks(&mut self) -> Value {
        let (width, height, mut rules) = (self.between(3, 5), self.between(4, 5), self.rules());
        let mut map = vec![vec![b'.'; width]; height];
        let blocks = self.pick(&["Rr", "RB", "RBr", "RBb", "RBrb", "R0r", "R0:", "RBr:", "MBb", "NR", "RRr"]);
        let ground = self.some("##;;;;YZ_~!o*", 3);
        self.place(&mut map, &format!("@${blocks}{ground}"));
        (rules["ground"], rules["grip"]) =
            (json!(self.pick(&["floor", "floor", "ice"])), json!(self.below(2) == 0));
        rules["push"] = json!(self.pick(&["step", "kick", "chain"]));
        with_version_3_legend(&map, rules)
    }

    /// A board of Ricochet Robots with thin walls on so many of a thousand cells: one leader, and its helpers.
    pub fn robots(&mut self, side: usize, helpers: usize, walls: usize) -> Value {
        let mut map = self.scatter(side, side, "[[[[JJJJEEEEUUUU#", walls);
        self.place(&mut map, &format!("@${}", "I".repeat(helpers)));
        with_version_3_legend(
            &map,
            json!({"ground": "ice", "finish": "stop", "crowd": "solid", "walkers": 1 + helpers}),
        )
    }

    /// [`any_level`](Self::any_level), entered by a slide over 66 pickups, so that its own things are
    /// numbered past the first word.
    pub fn wide_level(&mut self) -> Value {
        let mut level = self.any_level();
        let rows = level["map"].as_array().unwrap().iter().map(|row| row.as_str().unwrap().replace('@', "."));
        let way_in = [format!("@{}v", "'".repeat(66)), format!("{}v", "#".repeat(67))];
        level["map"] = way_in.into_iter().chain(rows.map(|row| format!("{row:#>68}"))).collect();
        level["legend"]["'"] = json!({"tile": self.pick(&["gem", "key", "small-key"]), "ground": "ice"});
        level
    }
}

/// A character for each sort of tile that has none by default.
pub fn version_2_legend() -> Value {
    json!({
        "S": {"tile": "exit", "start": true},
        "Q": {"tile": "plate", "start": true},
        "p": "plate",
        "w": {"tile": "warp", "to": "x"},
        "x": {"tile": "warp", "ground": "ice"},
        "y": {"tile": "warp", "to": "y"},
        "b": {"tile": "gem", "block": true},
        "k": {"tile": "small-key", "name": "red"},
        "L": {"tile": "lock", "name": "red"},
        "G": "gem-door",
        "g": {"tile": "gem-door", "count": 1},
        "f": {"tile": "mirror", "slant": "/", "flips": true},
        "F": {"tile": "mirror", "slant": "\\", "flips": true, "ground": "ice"},
        "c": {"tile": "crumble", "into": "wall"},
        "C": {"tile": "crumble", "holds": false},
        "i": {"tile": "crumble", "into": "wall", "holds": false, "ground": "ice"},
        "h": {"tile": "hazard", "name": "a"},
        "H": {"tile": "hazard", "pattern": "10"},
        "t": {"tile": "hazard", "pattern": "011", "name": "a"},
        "o": "hole",
        "O": {"tile": "hole", "deadly": true},
        ")": {"tile": "oneway", "direction": "right"},
        "[": {"tile": "ground", "walls": ["left", "up"]},
        "]": {"tile": "ground", "walls": ["right"], "cost": 3},
        "'": {"tile": "gem", "walls": ["down"]},
        "7": {"tile": "ground", "cost": 0},
        "8": {"tile": "ground", "cost": 65535},
        "9": {"tile": "ground", "cost": 4},
    })
}

pub fn with_version_3_legend(map: &Map, rules: Value) -> Value {
    let newer = json!({
        "I": {"tile": "start", "at_exit": "ignore"},
        "X": {"tile": "start", "at_exit": "lose"},
        "R": {"tile": "block", "name": "red"},
        "B": {"tile": "block", "name": "blue"},
        "r": {"tile": "target", "name": "red"},
        "b": {"tile": "target", "name": "blue"},
        "M": {"tile": "target", "name": "red", "block": "red"},
        "N": {"tile": "target", "name": "red", "block": "blue"},
        ";": {"tile": "ground", "stops_blocks": true},
        "Y": {"tile": "pit", "stops_blocks": true},
        "Z": {"tile": "block", "stops_blocks": true},
        "J": {"tile": "ground", "walls": ["down", "right"]},
        "E": {"tile": "ground", "walls": ["down", "left"]},
        "U": {"tile": "ground", "walls": ["up", "right"]},
    });
    let mut level = native(map, rules);
    level["legend"] = version_2_legend();
    level["legend"].as_object_mut().unwrap().extend(newer.as_object().unwrap().clone());
    level
}

/// Each pull that the walker can walk to: the block's cell, the cell that it comes to, and the walker's.
fn possible_pulls(map: &Map, walker: (usize, usize)) -> Vec<[(usize, usize); 3]> {
    let tile = |(row, column): (usize, usize)| map.get(row).and_then(|cells| cells.get(column)).copied();
    let (mut region, mut pulls, mut done) = (vec![walker], Vec::new(), 0);
    while let Some(&(row, column)) = region.get(done) {
        for (down, right) in [(-1, 0), (1, 0), (0, -1), (0, 1)] {
            let [ahead, behind] = [1, -1]
                .map(|sign| (row.wrapping_add_signed(sign * down), column.wrapping_add_signed(sign * right)));
            if matches!(tile(ahead), Some(b'.' | b':')) {
                region.extend((!region.contains(&ahead)).then_some(ahead));
                pulls.extend(matches!(tile(behind), Some(b'0' | b'b')).then_some([
                    behind,
                    (row, column),
                    ahead,
                ]));
            }
        }
        done += 1;
    }
    pulls
}

/// For a block and for the start on a target.
pub fn sokoban_legend() -> Value {
    json!({"b": {"tile": "target", "block": true}, "s": {"tile": "target", "start": true}})
}

pub fn rows(map: &Map) -> Vec<String> {
    map.iter().map(|row| String::from_utf8_lossy(row).into_owned()).collect()
}

pub fn native(map: &Map, rules: Value) -> Value {
    json!({"map": rows(map), "rules": rules})
}
