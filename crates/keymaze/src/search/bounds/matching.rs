//! The cheapest way to give each row of a table a column of its own: the Hungarian method, by shortest augmenting paths.
//!
//! It keeps its memory between calls, since a search makes one for each state.

use super::tour::FAR;

#[derive(Clone, Copy, Default)]
struct Column {
    price: i64,
    /// The row that has it, plus 1.
    owner: usize,
    /// While a path is sought: the least reduced cost to it, the column before it, and whether that is final.
    distance: i64,
    before: usize,
    is_settled: bool,
}

#[derive(Default)]
pub(in crate::search) struct Matching {
    /// The last stands for the row that has none yet.
    columns: Vec<Column>,
    row_prices: Vec<i64>,
}

impl Matching {
    /// After a call that found a way: no row's cost for a column, less that column's price, is under that for its own.
    pub fn price(&self, column: usize) -> i64 {
        self.columns[column].price
    }

    /// `None` where each way has a `cost` that is [`FAR`], or there are too few columns.
    #[inline]
    pub fn least_cost(
        &mut self,
        rows: usize,
        columns: usize,
        cost: impl Fn(usize, usize) -> u32,
    ) -> Option<u64> {
        self.columns.clear();
        self.columns.resize(columns + 1, Column::default());
        self.row_prices.clear();
        self.row_prices.resize(rows, 0);
        let mut total = 0;
        for row in 0..rows {
            // Most rows find their cheapest column free.
            let reduced = |(index, column): (usize, &Column)| {
                (i64::from(cost(row, index)) - column.price, column.owner, index)
            };
            if let Some((price, 0, index)) = self.columns[..columns].iter().enumerate().map(reduced).min()
                && cost(row, index) < FAR
            {
                (self.columns[index].owner, self.row_prices[row], total) = (row + 1, price, total + price);
                continue;
            }
            self.columns
                .iter_mut()
                .for_each(|column| (column.distance, column.is_settled) = (i64::MAX, false));
            let mut latest = columns;
            self.columns[latest].owner = row + 1;
            while let Some(owner) = self.columns[latest].owner.checked_sub(1) {
                self.columns[latest].is_settled = true;
                let (mut nearest, mut gap) = (None, i64::MAX / 2);
                for (index, column) in
                    self.columns[..columns].iter_mut().enumerate().filter(|(_, it)| !it.is_settled)
                {
                    let cost = cost(owner, index);
                    let reduced = i64::from(cost) - self.row_prices[owner] - column.price;
                    if cost < FAR && reduced < column.distance {
                        (column.distance, column.before) = (reduced, latest);
                    }
                    if column.distance < gap {
                        (nearest, gap) = (Some(index), column.distance);
                    }
                }
                (latest, total) = (nearest?, total + gap);
                for column in &mut self.columns {
                    if column.is_settled {
                        self.row_prices[column.owner - 1] += gap;
                        column.price -= gap;
                    } else {
                        column.distance -= gap;
                    }
                }
            }
            while latest != columns {
                let before = self.columns[latest].before;
                self.columns[latest].owner = self.columns[before].owner;
                latest = before;
            }
        }
        Some(total as u64)
    }
}
