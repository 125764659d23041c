//! A state of any level in twelve bytes.

use crate::level::Spot;

/// Where a walker rests, and its facts as a [`Packer`](super::Packer) gave them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(C, packed(4))]
pub(crate) struct State {
    pub at: Spot,
    pub facts: u64,
}
