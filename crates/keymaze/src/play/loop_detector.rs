//! Noticing an endless move in constant memory, by Brent's method.
//!
//! The walker is remembered after 1, 2, 4, ... steps. Once that gap exceeds the length of the loop,
//! the remembered walker comes round again.

pub(crate) struct LoopDetector<W> {
    remembered: Option<W>,
    steps: u64,
}

impl<W: Clone + Eq> LoopDetector<W> {
    #[inline]
    pub fn new() -> Self {
        LoopDetector { remembered: None, steps: 0 }
    }

    /// To be asked after each step.
    #[inline]
    pub fn repeats(&mut self, walker: &W) -> bool {
        let is_repeat = self.remembered.as_ref() == Some(walker);
        self.steps += 1;
        if self.steps.is_power_of_two() {
            self.remembered = Some(walker.clone());
        }
        is_repeat
    }
}
