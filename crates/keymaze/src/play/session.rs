//! A game in progress.

use std::convert::Infallible;
use std::fmt;
use std::sync::Arc;

use super::board::Board;
use super::event::{Event, ignore_events};
use super::facts::{Facts, WideFacts};
use super::game::{Game, Walker};
use super::outcome::{End, Loss};
use super::route::Move;
use super::score::{Counts, KeysTaken, Score};
use super::state::State;
use crate::level::{Direction, Level, Position, Spot, Tile};

/// Where a game stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// It goes on.
    Unfinished,
    /// The goal is met.
    Won,
    /// It is lost.
    Lost(Loss),
    /// The move is not allowed, and was not made.
    Illegal,
    /// The move was given up after 16,777,216 steps, and the game cannot go on. Only a level with
    /// flipping mirrors or blocks has this limit.
    Limit,
}

impl Status {
    /// A stable name: `unfinished`, `won`, `lost`, `illegal` or `limit`.
    pub fn code(self) -> &'static str {
        match self {
            Status::Unfinished => "unfinished",
            Status::Won => "won",
            Status::Lost(_) => "lost",
            Status::Illegal => "illegal",
            Status::Limit => "limit",
        }
    }
}

/// All that decides how a game can go on, from [`Play::state`]. Two games of one level with equal states
/// have the same futures, however they came there.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PlayState {
    state: State,
    status: Status,
}

impl PlayState {
    /// The state as bytes, which are equal just where the states are. They may differ between releases.
    pub fn to_bytes(&self) -> Vec<u8> {
        let status = match self.status {
            Status::Unfinished | Status::Illegal => 0,
            Status::Won => 1,
            Status::Limit => 2,
            Status::Lost(loss) => 3 + loss as u8,
        };
        let facts = &self.state.facts;
        let blocks = facts.blocks().iter().chain(facts.block_tags()).copied();
        let spots = self.state.walkers().chain(blocks).flat_map(Spot::to_le_bytes);
        let things = facts.words().iter().flat_map(|word| word.to_le_bytes());
        [status].into_iter().chain(facts.phase().to_le_bytes()).chain(things).chain(spots).collect()
    }
}

/// A game in progress.
///
/// ```
/// use keymaze::{Direction, Level, Play, Position, Status};
///
/// let level: Level = "@~~$".parse()?;
/// let mut play = Play::new(&level);
/// assert_eq!(play.step(Direction::Up), Status::Illegal);
/// assert_eq!(play.step(Direction::Right), Status::Won);
/// assert_eq!(play.positions(), [Position::new(0, 3)]);
/// # Ok::<(), keymaze::Error>(())
/// ```
#[derive(Clone)]
pub struct Play<'a> {
    level: LevelRef<'a>,
    /// With the heading of whichever walker moved last.
    first_walker: Walker<WideFacts>,
    keys_taken: KeysTaken,
    /// Each walker whose own move has met the goal, with the cell where it did.
    arrivals: Vec<(u8, Spot)>,
    /// The walker that made the latest own move.
    pub(crate) last_mover: u8,
    status: Status,
    score: Score,
}

#[derive(Clone)]
enum LevelRef<'a> {
    Borrowed(&'a Level),
    Shared(Arc<Level>),
}

impl LevelRef<'_> {
    #[inline]
    fn get(&self) -> &Level {
        match self {
            LevelRef::Borrowed(level) => level,
            LevelRef::Shared(level) => level,
        }
    }
}

impl Play<'static> {
    /// The game at its start, which keeps its level alive. Its clones share the level.
    ///
    /// ```
    /// use keymaze::{Direction, Level, Play, Status};
    ///
    /// struct Screen {
    ///     play: Play<'static>,
    /// }
    ///
    /// let mut screen = Screen { play: Play::owned("@$".parse::<Level>()?) };
    /// assert_eq!(screen.play.legal_moves(), [Direction::Right.into()]);
    /// assert_eq!(screen.play.step(Direction::Right), Status::Won);
    /// # Ok::<(), keymaze::Error>(())
    /// ```
    pub fn owned(level: impl Into<Arc<Level>>) -> Self {
        Play::start(LevelRef::Shared(level.into()))
    }
}

impl<'a> Play<'a> {
    /// The game at its start.
    pub fn new(level: &'a Level) -> Self {
        Play::start(LevelRef::Borrowed(level))
    }

    fn start(level: LevelRef<'a>) -> Self {
        let game = Game::new(level.get());
        Play {
            first_walker: Walker { at: game.start(), heading: Direction::Up, facts: game.starting_facts() },
            keys_taken: KeysTaken::default(),
            arrivals: Vec::new(),
            last_mover: 0,
            status: if game.is_won_at_start() { Status::Won } else { Status::Unfinished },
            score: Score::default(),
            level,
        }
    }

    /// Makes a move. An illegal one changes nothing.
    pub fn step(&mut self, next: impl Into<Move>) -> Status {
        self.step_watched(next.into(), |_, _| {})
    }

    /// Makes a move, and tells `entered` of each cell that a walker enters on the way.
    pub fn step_through(&mut self, next: impl Into<Move>, mut entered: impl FnMut(Position)) -> Status {
        self.step_pushing(next.into(), |_, at| entered(at), drop)
    }

    /// The same, with the index of that walker. It tells `pushed` where each step of a block leaves it, unless it is gone.
    #[doc(hidden)]
    pub fn step_pushing(
        &mut self,
        next: Move,
        mut entered: impl FnMut(usize, Position),
        mut pushed: impl FnMut(Option<Position>),
    ) -> Status {
        self.step_watched(next, |event, board| match event {
            Event::Entering { spot, .. } => entered(board.moving.into(), board.game.grid.position(spot)),
            Event::BlockMoved { to, .. } => pushed(to.map(|to| board.game.grid.position(to))),
            _ => {}
        })
    }

    /// Makes a move, and shows `watch` each event with the board at that moment.
    pub(crate) fn step_watched(&mut self, next: Move, mut watch: impl FnMut(Event, Board<'_>)) -> Status {
        if !self.may_try(next) {
            return Status::Illegal;
        }
        let (game, keys_taken) = (Game::new(self.level.get()), &mut self.keys_taken);
        let Ok(outcome) = game.take_turn_by(&mut self.first_walker, next, |moving, walker| {
            let own = game.play(walker, |event, &Walker { at, heading, ref facts }| {
                keys_taken.note(&game, event);
                watch(event, Board { game, moving, at, heading, facts, keys_taken });
            });
            self.arrivals.extend((own.end == End::Won).then_some((moving, walker.at)));
            self.last_mover = moving;
            Ok::<_, Infallible>(own)
        });
        self.status = match outcome.end {
            End::Illegal => return Status::Illegal,
            End::Rest => Status::Unfinished,
            End::Won => Status::Won,
            End::Lost(loss) => Status::Lost(loss),
            End::TooLong => Status::Limit,
        };
        self.score.add_move(next.direction, outcome.tally);
        self.status
    }

    /// Whether the game goes on, and has this walker and this direction.
    #[inline]
    fn may_try(&self, next: Move) -> bool {
        self.status == Status::Unfinished && next.exists_in(self.level())
    }

    /// Every move that is legal now, those that lose included. There is none once the game is over.
    pub fn legal_moves(&self) -> Vec<Move> {
        let (game, state) = (Game::new(self.level()), self.current_state());
        let is_legal = |&next: &Move| {
            self.may_try(next) && state.after(&game, next, ignore_events).0.end != End::Illegal
        };
        game.rules.actions().filter(is_legal).collect()
    }

    /// The level that is played.
    pub fn level(&self) -> &Level {
        self.level.get()
    }

    /// The state of the game, to compare, or to keep in a set or map.
    pub fn state(&self) -> PlayState {
        PlayState { state: self.current_state(), status: self.status }
    }

    /// Where the game stands. Never [`Status::Illegal`].
    pub fn status(&self) -> Status {
        self.status
    }

    /// What the moves so far have cost.
    #[inline]
    pub fn counts(&self) -> Counts {
        self.score.counts(&Game::new(self.level()), &self.keys_taken)
    }

    /// Where each walker is. For one that [has left](Self::has_left), that is the exit which it took.
    pub fn positions(&self) -> Vec<Position> {
        let exit_of =
            |walker: u8| self.arrivals.iter().find(|arrival| arrival.0 == walker).map(|arrival| arrival.1);
        let board = self.board();
        let cells = board.walkers().zip(0..).filter_map(|(at, walker)| at.or_else(|| exit_of(walker)));
        cells.map(|spot| board.game.grid.position(spot)).collect()
    }

    /// Whether an exit has taken the walker with this index off the map. That happens only among several.
    pub fn has_left(&self, walker: usize) -> bool {
        self.board().walkers().nth(walker) == Some(None)
    }

    /// The tile at `position` as it stands now, or `None` past the map.
    ///
    /// A pickup that was taken and a hole that was filled are bare ground. A crumbled cell is a pit or a
    /// wall once the walker has left it. Blocks and mirrors are as they now stand, and [`Tile::open`] says
    /// which barriers are open and which hazards are harmless.
    ///
    /// ```
    /// use keymaze::{Direction, Kind, Level, Play, Position};
    ///
    /// let level: Level = "@aA$".parse()?;
    /// let mut play = Play::new(&level);
    /// play.step(Direction::Right);
    /// assert_eq!(play.tile(Position::new(0, 1)).map(|tile| tile.kind), Some(Kind::Ground));
    /// assert!(play.tile(Position::new(0, 2)).is_some_and(|door| door.open));
    /// # Ok::<(), keymaze::Error>(())
    /// ```
    pub fn tile(&self, position: Position) -> Option<Tile> {
        self.board().tile(position)
    }

    pub(crate) fn current_state(&self) -> State {
        State { at: self.first_walker.at, facts: self.first_walker.facts.clone() }
    }

    #[inline]
    pub(crate) fn board(&self) -> Board<'_> {
        let Walker { at, heading, ref facts } = self.first_walker;
        Board { game: Game::new(self.level()), moving: 0, at, heading, facts, keys_taken: &self.keys_taken }
    }
}

impl fmt::Debug for Play<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Play")
            .field("positions", &self.positions())
            .field("status", &self.status)
            .field("counts", &self.counts())
            .finish_non_exhaustive()
    }
}
