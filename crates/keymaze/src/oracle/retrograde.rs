//! Filling the table: one pass forward to meet every state, and one breadth first back from the wins.
//!
//! Going back needs the moves into each state, and storing them all would take most of the memory. So they
//! are of three sorts. A *step* goes to the next cell and changes no fact: it can only have come from there.
//! A *jump* goes further and changes no fact: it is stored once for its cells, whatever the facts. Any other
//! is a *crossing*, and is stored whole. A step or a jump counts only once it has been played again, so the
//! table is exact.

use super::pages::{Node, Pages, Slot};
use super::situation::padded;
use crate::bits::bits;
use crate::level::Spot;
use crate::limits::{Budget, Stop};
use crate::play::{End, Game, Move};
use crate::state::{Id, Interner, PackedMoves, Packer, STUCK, State, Successors};

/// Ends a linked list.
const END: u32 = u32::MAX;

/// For each state by its number: the fewest moves that win or [`STUCK`], and the actions that begin them.
pub(super) struct Answers {
    pub moves_left: Vec<u32>,
    pub best_actions: Vec<u16>,
}

/// Gives [`Stop::Effort`] past `most_states`.
pub(super) fn fill<P: Packer>(
    game: Game<'_>,
    packer: P,
    most_states: u64,
    budget: &Budget,
) -> Result<(Pages, Answers, P), Stop> {
    let moves = PackedMoves::new(game, packer, budget)?;
    let mut mover = Mover { game, moves, actions: game.rules.actions().collect(), budget };
    let (mut pages, inbound) = mover.meet_every_state(most_states)?;
    pages.seal();
    let answers = mover.search_back(&pages, &inbound)?;
    Ok((pages, answers, mover.moves.into_packer()))
}

/// A move of the first walker.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Jump {
    from: Spot,
    to: Spot,
    action: u8,
}

struct Crossing {
    from: Slot,
    to: Slot,
    action: u8,
}

/// The moves that cannot be told from the state that they lead to.
#[derive(Default)]
struct Inbound {
    wins: Vec<(Slot, u8)>,
    crossings: Vec<Crossing>,
    jumps: Interner<Jump>,
}

/// Items in linked lists, by a key of each.
struct Lists {
    /// Empty without items.
    first: Vec<u32>,
    next: Vec<u32>,
}

impl Lists {
    fn new(
        items: usize,
        keys: usize,
        key_of: impl Fn(usize) -> usize,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        if items >= END as usize {
            return Err(Stop::Memory);
        }
        let mut first = budget.filled(END, if items == 0 { 0 } else { keys })?;
        let mut next = budget.filled(END, items)?;
        for (item, next) in next.iter_mut().enumerate() {
            budget.work(1)?;
            *next = std::mem::replace(&mut first[key_of(item)], item as u32);
        }
        Ok(Lists { first, next })
    }

    #[inline(always)]
    fn of(&self, key: usize) -> impl Iterator<Item = u32> {
        let item = |link: &u32| Some(*link).filter(|&link| link != END);
        std::iter::successors(self.first.get(key).and_then(item), move |&at| item(&self.next[at as usize]))
    }
}

/// The states that have been met and not yet left, by page: those of one page share their facts.
#[derive(Default)]
struct Waiting {
    in_page: Vec<u64>,
    pages: Vec<Id>,
}

impl Waiting {
    #[inline(always)]
    fn add(&mut self, slot: Slot, budget: &Budget) -> Result<(), Stop> {
        let page = slot.page() as usize;
        if page == self.in_page.len() {
            budget.push(&mut self.in_page, 0)?;
        }
        if self.in_page[page] == 0 {
            budget.push(&mut self.pages, slot.page())?;
        }
        self.in_page[page] |= slot.mask();
        Ok(())
    }

    fn take_a_page(&mut self) -> Option<impl Iterator<Item = Slot> + use<>> {
        let page = self.pages.pop()?;
        Some(
            bits(std::mem::take(&mut self.in_page[page as usize]))
                .map(move |bit| Slot::new(page, bit as u32)),
        )
    }
}

/// The answers so far, and the states that have just been found to be `distance` from a win.
struct Wave<'a> {
    answers: Answers,
    distance: u32,
    front: Vec<Slot>,
    budget: &'a Budget,
}

impl Wave<'_> {
    #[inline(always)]
    fn is_behind(&self, number: usize) -> bool {
        self.answers.moves_left[number] < self.distance
    }

    /// Records that `action` leads from this state to one that is `distance - 1` from a win.
    #[inline(always)]
    fn reach(&mut self, slot: Slot, number: usize, action: u8) -> Result<(), Stop> {
        if self.is_behind(number) {
            return Ok(());
        }
        self.answers.best_actions[number] |= 1 << action;
        if std::mem::replace(&mut self.answers.moves_left[number], self.distance) == STUCK {
            self.budget.push(&mut self.front, slot)?;
        }
        Ok(())
    }
}

struct Mover<'a, P: Packer> {
    game: Game<'a>,
    moves: PackedMoves<'a, P>,
    actions: Vec<Move>,
    budget: &'a Budget,
}

impl<P: Packer> Mover<'_, P> {
    #[inline(always)]
    fn play(&mut self, from: Node, action: u8) -> Result<(End, Node), Stop> {
        let Move { walker, direction } = self.actions[usize::from(action)];
        let state = State { at: from.walkers[usize::from(walker)], facts: from.facts };
        let (outcome, State { at, facts }) = self.moves.play(state, direction)?;
        Ok((outcome.end, Node { facts, ..from.with_walker(walker.into(), at) }))
    }

    /// The state from which `action` would be a step to `to`.
    #[inline(always)]
    fn step_back(&self, to: Node, action: u8) -> Node {
        let Move { walker, direction } = self.actions[usize::from(action)];
        let behind = self.game.grid.stepped(to.walkers[usize::from(walker)], direction.opposite(), 1);
        to.with_walker(walker.into(), behind)
    }

    fn meet_every_state(&mut self, most_states: u64) -> Result<(Pages, Inbound), Stop> {
        let (game, budget) = (self.game, self.budget);
        let (mut pages, mut inbound, mut waiting) =
            (Pages::default(), Inbound::default(), Waiting::default());
        let facts = self.moves.state(game.start(), &game.starting_facts())?.facts;
        if !game.is_won_at_start() {
            let (start, _) =
                pages.insert(Node { walkers: padded(&game.level.starts), facts }, None, budget)?;
            waiting.add(start, budget)?;
        }
        while let Some(slots) = waiting.take_a_page() {
            if pages.len() as u64 > most_states {
                return Err(Stop::Effort);
            }
            for slot in slots {
                budget.work(4 * self.actions.len())?;
                let from = pages.node(slot);
                for action in 0..self.actions.len() as u8 {
                    match self.play(from, action)? {
                        (End::Won, _) => budget.push(&mut inbound.wins, (slot, action))?,
                        (End::Rest, to) => {
                            let (to_slot, is_new) = pages.insert(to, Some(slot), budget)?;
                            if is_new {
                                waiting.add(to_slot, budget)?;
                            }
                            if self.step_back(to, action) == from {
                                continue;
                            }
                            let jump = Jump { from: from.walkers[0], to: to.walkers[0], action };
                            if to.with_walker(0, jump.from) == from {
                                inbound.jumps.intern(jump, (), budget)?;
                            } else {
                                budget.push(
                                    &mut inbound.crossings,
                                    Crossing { from: slot, to: to_slot, action },
                                )?;
                            }
                        }
                        _ => {}
                    }
                }
            }
        }
        Ok((pages, inbound))
    }

    fn search_back(&mut self, pages: &Pages, inbound: &Inbound) -> Result<Answers, Stop> {
        let (budget, spots) = (self.budget, self.game.grid.bytes().len());
        let Inbound { wins, crossings, jumps } = inbound;
        let crossings_into =
            Lists::new(crossings.len(), pages.len(), |item| pages.number(crossings[item].to), budget)?;
        let jumps_onto = Lists::new(jumps.len(), spots, |item| jumps.key(item as Id).to as usize, budget)?;
        let answers = Answers {
            moves_left: budget.filled(STUCK, pages.len())?,
            best_actions: budget.filled(0, pages.len())?,
        };
        let (mut wave, mut last_front) =
            (Wave { answers, distance: 1, front: Vec::new(), budget }, Vec::new());
        for &(from, action) in wins {
            wave.reach(from, pages.number(from), action)?;
        }
        while !wave.front.is_empty() {
            std::mem::swap(&mut wave.front, &mut last_front);
            wave.distance += 1;
            for slot in last_front.drain(..) {
                let to = pages.node(slot);
                for item in crossings_into.of(pages.number(slot)) {
                    let Crossing { from, action, .. } = crossings[item as usize];
                    budget.work(1)?;
                    wave.reach(from, pages.number(from), action)?;
                }
                for action in 0..self.actions.len() as u8 {
                    self.try_back(pages, self.step_back(to, action), action, slot, &mut wave)?;
                }
                for item in jumps_onto.of(to.walkers[0] as usize) {
                    let Jump { from, action, .. } = *jumps.key(item);
                    self.try_back(pages, to.with_walker(0, from), action, slot, &mut wave)?;
                }
            }
        }
        Ok(wave.answers)
    }

    /// Lets the wave reach `from`, if that is a state and `action` takes it to `to`.
    #[inline(always)]
    fn try_back(
        &mut self,
        pages: &Pages,
        from: Node,
        action: u8,
        to: Slot,
        wave: &mut Wave<'_>,
    ) -> Result<(), Stop> {
        self.budget.work(4)?;
        let Some(slot) = pages.find(from, Some(to)) else { return Ok(()) };
        let number = pages.number(slot);
        if !wave.is_behind(number) && self.play(from, action)? == (End::Rest, pages.node(to)) {
            wave.reach(slot, number, action)?;
        }
        Ok(())
    }
}
