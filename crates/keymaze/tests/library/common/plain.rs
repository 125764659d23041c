//! A deliberately plain solver, written from the rules page. It works on characters and sets, and
//! shares no code with the library.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashSet};

use serde_json::Value;

pub type Cell = (i32, i32);

pub const DIRECTIONS: [(&str, Cell); 8] = [
    ("U", (-1, 0)),
    ("D", (1, 0)),
    ("L", (0, -1)),
    ("R", (0, 1)),
    ("UL", (-1, -1)),
    ("UR", (-1, 1)),
    ("DL", (1, -1)),
    ("DR", (1, 1)),
];

pub const LEFT: Cell = (-9, -9);

#[derive(Clone, Debug, Default)]
pub struct Tile {
    pub kind: String,
    /// Empty for a hazard, block or target without one.
    pub name: String,
    ice: bool,
    /// The legend's entry, for all other details.
    pub entry: Value,
}

impl Tile {
    fn direction(&self) -> Cell {
        side(&self.entry["direction"])
    }

    fn has_wall(&self, towards: Cell) -> bool {
        self.entry["walls"].as_array().is_some_and(|sides| sides.iter().any(|word| side(word) == towards))
    }

    fn pattern(&self) -> &[u8] {
        self.entry["pattern"].as_str().unwrap_or("1").as_bytes()
    }
}

fn side(word: &Value) -> Cell {
    DIRECTIONS[["up", "down", "left", "right"].iter().position(|side| word == side).unwrap()].1
}

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct State {
    /// One that has left is at [`LEFT`].
    pub walkers: Vec<Cell>,
    /// Gems and keys taken, locks opened, cells crumbled, holes filled, and mirrors that lie the other way.
    pub taken: BTreeSet<Cell>,
    pub flipped: BTreeSet<String>,
    /// Each with its name, or an empty one.
    pub blocks: BTreeMap<Cell, String>,
    pub phase: usize,
}

pub struct Played {
    pub end: End,
    pub state: State,
    pub entered: Vec<Cell>,
    pub pushes: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Illegal,
    Rest,
    Won,
    Lost,
}

pub struct Puzzle {
    pub tiles: Vec<Vec<Tile>>,
    rules: Value,
    /// The cells of each kind of tile.
    cells: BTreeMap<String, Vec<Cell>>,
}

fn default_tile(c: char) -> Value {
    let word = match c {
        '^' | 'v' | '<' | '>' => {
            let direction = ["up", "down", "left", "right"]["^v<>".find(c).unwrap()];
            return serde_json::json!({"tile": "arrow", "direction": direction});
        }
        '-' => return serde_json::json!({"tile": "gate", "open": true}),
        '/' | '\\' => return serde_json::json!({"tile": "mirror", "slant": c.to_string()}),
        'a'..='z' => "key",
        'A'..='Z' => "door",
        '1'..='9' => "portal",
        _ => {
            let words =
                "wall ground floor ice pit start exit gem small-key lock switch gate crumble block target";
            words.split(' ').nth("#._~!@$*%+&=?0:".find(c).unwrap()).unwrap()
        }
    };
    word.into()
}

impl Puzzle {
    /// From a native level whose map is a list of rows.
    pub fn new(level: &Value) -> Puzzle {
        let tile = |c: char| {
            let entry = level["legend"].get(c.to_string()).cloned().unwrap_or_else(|| default_tile(c));
            let kind = entry.as_str().or(entry["tile"].as_str()).unwrap();
            let own_name = match kind {
                "switch" | "gate" | "plate" | "small-key" | "lock" => "main".into(),
                "hazard" | "block" | "target" => String::new(),
                _ => c.to_lowercase().to_string(),
            };
            let ground = entry["ground"].as_str().or(level["rules"]["ground"].as_str());
            Tile {
                kind: kind.into(),
                name: entry["name"].as_str().map_or(own_name, String::from),
                ice: kind == "ice" || kind != "floor" && ground == Some("ice"),
                entry: entry.clone(),
            }
        };
        let rows = level["map"].as_array().unwrap().iter();
        let tiles: Vec<Vec<Tile>> =
            rows.map(|row| row.as_str().unwrap().chars().map(tile).collect()).collect();
        let mut cells = BTreeMap::<_, Vec<_>>::new();
        for (row, tiles) in (0..).zip(&tiles) {
            for (column, tile) in (0..).zip(tiles) {
                let carried = ["block", "start"]
                    .into_iter()
                    .filter(|&kind| tile.entry[kind] == true || tile.entry[kind].is_string());
                for kind in carried.chain([tile.kind.as_str()]) {
                    cells.entry(kind.to_owned()).or_default().push((row, column));
                }
            }
        }
        Puzzle { tiles, rules: level["rules"].clone(), cells }
    }

    pub fn tile(&self, (row, column): Cell) -> &Tile {
        &self.tiles[row as usize][column as usize]
    }

    pub fn all(&self, kind: &str) -> &[Cell] {
        self.cells.get(kind).map_or(&[], Vec::as_slice)
    }

    pub fn collects(&self) -> bool {
        self.rules["goal"] == "collect"
    }

    pub fn start(&self) -> State {
        let named = |&cell: &Cell| match self.tile(cell) {
            tile if tile.kind == "block" => (cell, tile.name.clone()),
            tile => (cell, tile.entry["block"].as_str().unwrap_or_default().to_owned()),
        };
        State {
            walkers: self.all("start").to_vec(),
            blocks: self.all("block").iter().map(named).collect(),
            ..State::default()
        }
    }

    pub fn at_exit(&self, walker: usize) -> &str {
        self.tile(self.all("start")[walker]).entry["at_exit"].as_str().unwrap_or("leave")
    }

    /// Each walker with each direction; or for a tilt, each direction with the number 0.
    pub fn moves(&self, state: &State) -> Vec<(usize, usize)> {
        let directions = self.rules["directions"].as_u64().unwrap_or(4) as usize;
        let walkers = if self.rules["crowd"] == "tilt" { 1 } else { state.walkers.len() };
        (0..walkers).flat_map(|walker| (0..directions).map(move |way| (walker, way))).collect()
    }

    fn count(&self, state: &State, kind: &str, name: Option<&str>) -> usize {
        let counts = |tile: &Tile| tile.kind == kind && name.is_none_or(|name| name == tile.name);
        state.taken.iter().filter(|&&cell| counts(self.tile(cell))).count()
    }

    fn has_all_but_the_exit(&self, state: &State) -> bool {
        let gems = self.rules["gems"].as_u64().map_or(self.all("gem").len(), |count| count as usize);
        let is_covered = |&target: &Cell| {
            let wanted = &self.tile(target).name;
            state.blocks.get(&target).is_some_and(|name| wanted.is_empty() || name == wanted)
        };
        self.all("target").iter().all(is_covered)
            && self.count(state, "gem", None) >= gems
            && (!self.collects() || self.count(state, "key", None) == self.all("key").len())
    }

    /// Whether this walker would win where it stands, if it were alone and minded exits.
    fn would_win(&self, state: &State, walker: usize) -> bool {
        let is_at_exit = self.tile(state.walkers[walker]).kind == "exit" && self.at_exit(walker) != "ignore";
        (self.collects() || is_at_exit) && self.has_all_but_the_exit(state)
    }

    /// Whether a game that begins in this state is won in no moves.
    pub fn goal_met(&self, state: &State) -> bool {
        self.leavers(state).all(|walker| self.would_win(state, walker))
    }

    fn leavers(&self, state: &State) -> impl Iterator<Item = usize> {
        (0..state.walkers.len())
            .filter(|&walker| self.at_exit(walker) == "leave" && state.walkers[walker] != LEFT)
    }

    fn has_other_solid_walker(&self, state: &State, walker: usize, cell: Cell) -> bool {
        let is_there = |other: usize| other != walker && state.walkers[other] == cell;
        self.rules["crowd"].as_str().is_some_and(|crowd| crowd != "overlap")
            && (0..state.walkers.len()).any(is_there)
    }

    fn jump(&self, state: &mut State, walker: usize) {
        let far_end = self.far_end(state.walkers[walker]);
        if !self.has_other_solid_walker(state, walker, far_end) {
            state.walkers[walker] = far_end;
        }
    }

    /// The next cell, or what is in its place: `wall` for a thin one, or the sort of edge.
    fn next(&self, from: Cell, heading: Cell) -> Result<Cell, &str> {
        let (row, column) = (from.0 + heading.0, from.1 + heading.1);
        let next = (row.rem_euclid(self.tiles.len() as i32), column.rem_euclid(self.tiles[0].len() as i32));
        let edge = self.rules["edge"].as_str().unwrap_or("wall");
        if self.tile(from).has_wall(heading) {
            Err("wall")
        } else if next != (row, column) && edge != "wrap" {
            Err(edge)
        } else if self.tile(next).has_wall((-heading.0, -heading.1)) {
            Err("wall")
        } else {
            Ok(next)
        }
    }

    /// The kind of a cell now: a crumbled one is a pit or a wall, and a filled hole is ground.
    fn kind(&self, state: &State, cell: Cell) -> &str {
        match self.tile(cell).kind.as_str() {
            "crumble" if state.taken.contains(&cell) => {
                self.tile(cell).entry["into"].as_str().unwrap_or("pit")
            }
            "hole" if state.taken.contains(&cell) => "ground",
            kind => kind,
        }
    }

    fn blocks(&self, state: &State, cell: Cell, heading: Cell) -> bool {
        let tile = self.tile(cell);
        let held = |kind| self.count(state, kind, Some(&tile.name));
        match self.kind(state, cell) {
            "wall" => true,
            "door" => held("key") == 0,
            "lock" => !state.taken.contains(&cell) && held("small-key") == held("lock"),
            "gate" => {
                let plates: Vec<_> =
                    self.all("plate").iter().filter(|&&plate| self.tile(plate).name == tile.name).collect();
                let is_held_down =
                    |plate: &&Cell| state.blocks.contains_key(plate) || state.walkers.contains(plate);
                let flips = [
                    state.flipped.contains(&tile.name),
                    !plates.is_empty() && plates.iter().all(is_held_down),
                ];
                (tile.entry["open"] == true) == (flips[0] != flips[1])
            }
            "oneway" => tile.direction() != heading,
            "gem-door" => {
                self.count(state, "gem", None)
                    < tile.entry["count"].as_u64().map_or(self.all("gem").len(), |count| count as usize)
            }
            "hole" => tile.entry["deadly"] != true,
            _ => false,
        }
    }

    fn far_end(&self, cell: Cell) -> Cell {
        let tile = self.tile(cell);
        let is_far_end = |&other: &Cell| match tile.kind.as_str() {
            "portal" => other != cell && self.tile(other).name == tile.name,
            "warp" => tile.entry["to"] == self.tile(other).name,
            _ => false,
        };
        self.all(&tile.kind).iter().copied().find(is_far_end).unwrap_or(cell)
    }

    fn push(&self, state: &mut State, first: Cell, heading: Cell) -> bool {
        let mut block = first;
        loop {
            let next = match self.next(block, heading) {
                Ok(next) => next,
                Err("deadly") => return state.blocks.remove(&block).is_some(),
                Err(_) => break,
            };
            let is_stopped = match self.kind(state, next) {
                "portal" | "warp" => true,
                "lock" => !state.taken.contains(&next),
                "hole" => false,
                _ => self.blocks(state, next, heading),
            };
            let chains = block == first && self.rules["push"] == "chain";
            if is_stopped
                || self.tile(next).entry["stops_blocks"] == true
                || state.walkers.contains(&next)
                || state.blocks.contains_key(&next) && !(chains && self.push(state, next, heading))
            {
                break;
            }
            let name = state.blocks.remove(&block).unwrap();
            match self.kind(state, next) {
                "pit" => return true,
                "hole" => return state.taken.insert(next),
                _ => state.blocks.insert(next, name),
            };
            block = next;
            if !self.tile(block).ice {
                break;
            }
        }
        block != first
    }

    /// Steps 2 and 3 for a walker that has entered `cell`. Says whether it lives.
    fn enter(&self, state: &mut State, walker: usize, cell: Cell, heading: &mut Cell) -> bool {
        let tile = self.tile(cell);
        state.walkers[walker] = cell;
        match self.kind(state, cell) {
            "pit" | "hole" => return false,
            "hazard" => {
                let is_live = tile.pattern()[state.phase % tile.pattern().len()] == b'1';
                return !is_live || self.count(state, "key", Some(&tile.name)) > 0;
            }
            "gem" | "key" | "small-key" | "lock" | "crumble" => _ = state.taken.insert(cell),
            "switch" if !state.flipped.remove(&tile.name) => _ = state.flipped.insert(tile.name.clone()),
            "arrow" => *heading = tile.direction(),
            "mirror" => {
                let is_slash = (tile.entry["slant"] == "/") != state.taken.contains(&cell);
                *heading = if is_slash { (-heading.1, -heading.0) } else { (heading.1, heading.0) };
                if tile.entry["flips"] == true && !state.taken.remove(&cell) {
                    state.taken.insert(cell);
                }
            }
            "portal" | "warp" if self.rules["portals"] != "stop" => self.jump(state, walker),
            _ => {}
        }
        true
    }

    pub fn play(&self, from: &State, (named, way): (usize, usize)) -> Played {
        let mut movers =
            if self.rules["crowd"] == "tilt" { Vec::from_iter(0..from.walkers.len()) } else { vec![named] };
        movers.retain(|&walker| from.walkers[walker] != LEFT);
        let (down, right) = DIRECTIONS[way].1;
        movers.sort_by_key(|&walker| {
            (-down * from.walkers[walker].0 - right * from.walkers[walker].1, from.walkers[walker])
        });

        let mut all = Played { end: End::Illegal, state: from.clone(), entered: Vec::new(), pushes: 0 };
        for walker in movers {
            let Played { end, state, entered, pushes } = self.play_alone(&all.state, walker, way);
            (all.state, all.pushes) = (state, all.pushes + pushes);
            all.entered.extend(entered);
            match end {
                End::Illegal => continue,
                End::Lost => return Played { end, ..all },
                End::Won if from.walkers.len() == 1 || self.collects() && self.rules["finish"] != "stop" => {
                    return Played { end, ..all };
                }
                End::Won if self.at_exit(walker) == "lose" => return Played { end: End::Lost, ..all },
                End::Won if !self.collects() => all.state.walkers[walker] = LEFT,
                End::Won | End::Rest => {}
            }
            all.end = End::Rest;
        }
        if all.end == End::Rest {
            let repeats = |moves: usize| {
                self.all("hazard").iter().all(|&cell| moves.is_multiple_of(self.tile(cell).pattern().len()))
            };
            all.state.phase = if repeats(from.phase + 1) { 0 } else { from.phase + 1 };
            let is_won = if self.collects() {
                self.has_all_but_the_exit(&all.state)
            } else {
                self.leavers(&all.state).count() == 0
            };
            all.end = if is_won { End::Won } else { End::Rest };
        }
        all
    }

    /// One walker's own move.
    fn play_alone(&self, from: &State, walker: usize, way: usize) -> Played {
        let (mut state, mut heading) = (from.clone(), DIRECTIONS[way].1);
        let (mut entered, mut pushes, mut seen) = (Vec::new(), 0, HashSet::new());
        let kicks = self.rules["push"] == "kick";
        let early_end = loop {
            if self.tile(from.walkers[walker]).kind == "arrow" {
                break None;
            }
            let next = match self.next(state.walkers[walker], heading) {
                Ok(next)
                    if !self.blocks(&state, next, heading)
                        && !self.has_other_solid_walker(&state, walker, next) =>
                {
                    next
                }
                Err("deadly") => break Some(End::Lost),
                Err("exit") if self.has_all_but_the_exit(&state) => break Some(End::Won),
                _ => break None,
            };
            if state.blocks.contains_key(&next) {
                let is_pushed = (!kicks || entered.is_empty()) && self.push(&mut state, next, heading);
                pushes += u64::from(is_pushed);
                if kicks || !is_pushed {
                    break None;
                }
            }
            entered.push(next);
            if !self.enter(&mut state, walker, next, &mut heading) {
                break Some(End::Lost);
            }
            if self.rules["finish"] != "stop" && self.would_win(&state, walker) {
                break Some(End::Won);
            }
            if self.tile(next).kind != "arrow"
                && (!self.tile(state.walkers[walker]).ice || self.rules["grip"] == true)
            {
                break None;
            }
            if !seen.insert((state.clone(), heading)) {
                break Some(End::Lost);
            }
        };
        let end = early_end.unwrap_or_else(|| {
            if entered.is_empty() && pushes == 0 {
                return End::Illegal;
            }
            if self.tile(state.walkers[walker]).entry["holds"] == false {
                return End::Lost;
            }
            if self.rules["portals"] == "stop" && !entered.is_empty() {
                self.jump(&mut state, walker);
            }
            if self.would_win(&state, walker) { End::Won } else { End::Rest }
        });
        Played { end, state, entered, pushes }
    }

    /// The least cost under an objective, and then the fewest moves.
    pub fn best(&self, objective: &str) -> Option<(u64, u64)> {
        self.best_from(self.start(), objective)
    }

    pub fn best_from(&self, start: State, objective: &str) -> Option<(u64, u64)> {
        // Several walkers may come to rest on exits, and only then meet the rest of the goal.
        let is_won = (start.walkers.len() == 1 || start == self.start()) && self.goal_met(&start);
        let mut open = BinaryHeap::from([Reverse(((0, 0), is_won, start, None))]);
        let mut done = HashSet::new();
        while let Some(Reverse(((cost, moves), won, state, last))) = open.pop() {
            if won {
                return Some((cost, moves));
            }
            if !done.insert((state.clone(), last)) {
                continue;
            }
            for (walker, way) in self.moves(&state) {
                let Played { end, state: next, entered, pushes } = self.play(&state, (walker, way));
                let cost = match objective {
                    "moves" => cost + 1,
                    "keys" => (self.count(&next, "key", None) + self.count(&next, "small-key", None)) as u64,
                    "cells" => cost + entered.len() as u64,
                    "pushes" => cost + pushes,
                    "cost" => {
                        entered
                            .iter()
                            .map(|&cell| self.tile(cell).entry["cost"].as_u64().unwrap_or(1))
                            .sum::<u64>()
                            + cost
                    }
                    _ => cost + u64::from(last.is_some_and(|last| last != way)),
                };
                if matches!(end, End::Rest | End::Won) {
                    open.push(Reverse((
                        (cost, moves + 1),
                        end == End::Won,
                        next,
                        (objective == "turns").then_some(way),
                    )));
                }
            }
        }
        None
    }
}
