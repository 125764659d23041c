//! A deliberately plain solver, written from the rules page. It works on characters and sets, and
//! shares no code with the library.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap, HashSet};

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

#[derive(Clone, Debug, Default)]
pub struct Tile {
    pub kind: String,
    pub name: String,
    direction: Cell,
    open: bool,
    ice: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct State {
    pub walkers: Vec<Cell>,
    /// Gems and keys taken, and locks opened.
    pub taken: BTreeSet<Cell>,
    pub flipped: BTreeSet<String>,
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
}

fn default_tile(c: char) -> Value {
    let word = match c {
        '^' | 'v' | '<' | '>' => {
            let direction = ["up", "down", "left", "right"]["^v<>".find(c).unwrap()];
            return serde_json::json!({"tile": "arrow", "direction": direction});
        }
        '-' => return serde_json::json!({"tile": "gate", "open": true}),
        'a'..='z' => "key",
        'A'..='Z' => "door",
        '1'..='9' => "portal",
        _ => {
            let words = "wall ground floor ice pit start exit gem small-key lock switch gate";
            words.split(' ').nth("#._~!@$*%+&=".find(c).unwrap()).unwrap()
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
            let own_name =
                if matches!(kind, "switch" | "gate") { "main".into() } else { c.to_lowercase().to_string() };
            let pointing =
                ["up", "down", "left", "right"].iter().position(|&word| entry["direction"] == word);
            let ground = entry["ground"].as_str().or(level["rules"]["ground"].as_str());
            Tile {
                kind: kind.into(),
                name: entry["name"].as_str().map_or(own_name, String::from),
                direction: pointing.map_or((0, 0), |index| DIRECTIONS[index].1),
                open: entry["open"] == true,
                ice: kind == "ice" || kind != "floor" && ground == Some("ice"),
            }
        };
        let rows = level["map"].as_array().unwrap().iter();
        Puzzle {
            tiles: rows.map(|row| row.as_str().unwrap().chars().map(tile).collect()).collect(),
            rules: level["rules"].clone(),
        }
    }

    pub fn tile(&self, (row, column): Cell) -> &Tile {
        &self.tiles[row as usize][column as usize]
    }

    pub fn all(&self, kind: &str) -> Vec<Cell> {
        let cells = (0..self.tiles.len())
            .flat_map(|row| (0..self.tiles[0].len()).map(move |column| (row as i32, column as i32)));
        cells.filter(|&cell| self.tile(cell).kind == kind).collect()
    }

    pub fn collects(&self) -> bool {
        self.rules["goal"] == "collect"
    }

    pub fn start(&self) -> State {
        State { walkers: self.all("start"), ..State::default() }
    }

    /// Each walker with each direction.
    pub fn moves(&self, state: &State) -> Vec<(usize, usize)> {
        let directions = self.rules["directions"].as_u64().unwrap_or(4) as usize;
        (0..state.walkers.len()).flat_map(|walker| (0..directions).map(move |way| (walker, way))).collect()
    }

    fn count(&self, state: &State, kind: &str) -> usize {
        state.taken.iter().filter(|&&cell| self.tile(cell).kind == kind).count()
    }

    pub fn goal_met(&self, state: &State) -> bool {
        let has_all = |kind: &str| self.count(state, kind) == self.all(kind).len();
        (self.collects() || self.tile(state.walkers[0]).kind == "exit")
            && has_all("gem")
            && (!self.collects() || has_all("key"))
    }

    fn blocks(&self, state: &State, cell: Cell, heading: Cell) -> bool {
        let tile = self.tile(cell);
        match tile.kind.as_str() {
            "wall" => true,
            "door" => !state
                .taken
                .iter()
                .any(|&key| self.tile(key).kind == "key" && self.tile(key).name == tile.name),
            "lock" => {
                !state.taken.contains(&cell) && self.count(state, "small-key") == self.count(state, "lock")
            }
            "gate" => tile.open == state.flipped.contains(&tile.name),
            "oneway" => tile.direction != heading,
            _ => false,
        }
    }

    fn twin(&self, portal: Cell) -> Cell {
        let is_twin = |&other: &Cell| other != portal && self.tile(other).name == self.tile(portal).name;
        self.all("portal").into_iter().find(is_twin).unwrap()
    }

    /// How a move ends, the state after it, and the cells that it entered.
    pub fn play(&self, from: &State, (walker, way): (usize, usize)) -> (End, State, Vec<Cell>) {
        let (mut state, mut heading, mut entered) = (from.clone(), DIRECTIONS[way].1, Vec::new());
        let (height, width) = (self.tiles.len() as i32, self.tiles[0].len() as i32);
        let mut seen = HashSet::new();
        while self.tile(from.walkers[walker]).kind != "arrow" {
            let (row, column) = (state.walkers[walker].0 + heading.0, state.walkers[walker].1 + heading.1);
            let next = (row.rem_euclid(height), column.rem_euclid(width));
            if next != (row, column) && self.rules["edge"] == "deadly" {
                return (End::Lost, state, entered);
            }
            if next != (row, column) && self.rules["edge"] != "wrap" || self.blocks(&state, next, heading) {
                break;
            }
            entered.push(next);
            state.walkers[walker] = next;
            let tile = self.tile(next);
            match tile.kind.as_str() {
                "pit" => return (End::Lost, state, entered),
                "gem" | "key" | "small-key" | "lock" => _ = state.taken.insert(next),
                "switch" if !state.flipped.remove(&tile.name) => _ = state.flipped.insert(tile.name.clone()),
                "arrow" => heading = tile.direction,
                "portal" if self.rules["portals"] != "stop" => state.walkers[walker] = self.twin(next),
                _ => {}
            }
            if self.rules["finish"] != "stop" && self.goal_met(&state) {
                return (End::Won, state, entered);
            }
            if tile.kind != "arrow" && !self.tile(state.walkers[walker]).ice {
                break;
            }
            if !seen.insert((state.clone(), heading)) {
                return (End::Lost, state, entered);
            }
        }
        if entered.is_empty() {
            return (End::Illegal, state, entered);
        }
        if self.rules["portals"] == "stop" && self.tile(state.walkers[walker]).kind == "portal" {
            state.walkers[walker] = self.twin(state.walkers[walker]);
        }
        (if self.goal_met(&state) { End::Won } else { End::Rest }, state, entered)
    }

    /// The least cost under an objective, and then the fewest moves.
    pub fn best(&self, objective: &str) -> Option<(u64, u64)> {
        let start = self.start();
        let mut open = BinaryHeap::from([Reverse(((0, 0), self.goal_met(&start), start, None))]);
        let mut done = HashSet::new();
        while let Some(Reverse(((cost, moves), won, state, last))) = open.pop() {
            if won {
                return Some((cost, moves));
            }
            if !done.insert((state.clone(), last)) {
                continue;
            }
            for (walker, way) in self.moves(&state) {
                let (end, next, entered) = self.play(&state, (walker, way));
                let cost = match objective {
                    "moves" => cost + 1,
                    "keys" => (self.count(&next, "key") + self.count(&next, "small-key")) as u64,
                    "cells" => cost + entered.len() as u64,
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
