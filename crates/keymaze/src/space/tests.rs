//! A game without a map gets its table as a level does.

use super::{PackedState, Row, StateSpace, Successor, Table, Tie};
use crate::limits::{Budget, Limits, Stop};
use crate::play::Action;

/// From 1, double the number or add 3, to make just 11.
struct MakeEleven;

impl StateSpace for MakeEleven {
    fn actions(&self, _: u32) -> usize {
        2
    }

    fn successor(&mut self, from: PackedState, action: Action) -> Result<Successor<PackedState>, Stop> {
        Ok(match [from.at * 2, from.at + 3][action.index()] {
            11 => Successor::Won,
            12.. => Successor::Lost,
            at => Successor::State(PackedState { at, ..from }),
        })
    }
}

#[test]
fn a_game_other_than_a_level_gets_its_table() {
    let budget = &Budget::new(&Limits::default());
    let table = Table::new(&mut MakeEleven, &[PackedState { at: 1, facts: 0 }], u64::MAX, budget).unwrap();
    let rows: Vec<_> =
        table.graph.rows().map(|row| (table.graph.state(row).at, table.moves_left(row).get())).collect();
    assert_eq!(
        rows,
        [(1, Some(3)), (2, Some(3)), (4, Some(2)), (5, Some(2)), (7, None), (8, Some(1)), (10, None)]
    );
    assert_eq!(table.best_route(Tie::First), [Action(1), Action(0), Action(1)]);
    assert_eq!(table.count_best_routes(budget), Ok(1));
    let is_softlock = |to: Successor<Row>| to.state().is_some_and(|to| table.is_stuck(to));
    assert_eq!(table.shortest_route(is_softlock, |_, _| true, budget), Ok(Some(vec![Action(1), Action(1)])));
}
