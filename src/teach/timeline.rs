//! A search that can be stepped both ways, as far as one likes, in constant memory.
//!
//! Only a window of steps is kept. To leave it, the algorithm is run again from the start:
//! it takes the same steps every time, and millions of them in the time of one frame.

use std::ops::ControlFlow;

use super::{Algorithm, Position, Step};

const WINDOW: u64 = 1 << 18;

pub struct Timeline {
    /// They all take the same steps, so it can change at any moment.
    pub algorithm: Algorithm,
    size: usize,
    window: Vec<Step>,
    window_start: u64,
    taken: u64,
    latest: Option<Step>,
    position: Position,
}

impl Timeline {
    pub fn new(algorithm: Algorithm, size: usize) -> Self {
        Self {
            algorithm,
            size,
            window: Vec::new(),
            window_start: 0,
            taken: 0,
            latest: None,
            position: Position::default(),
        }
    }

    pub fn size(&self) -> usize {
        self.size
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The step that led here. `None` at the start.
    pub fn latest(&self) -> Option<Step> {
        self.latest
    }

    /// Takes the next step and returns it, unless the search has finished.
    pub fn forward(&mut self) -> Option<Step> {
        if self.latest == Some(Step::Finish) {
            return None;
        }
        let step = self.step(self.taken);
        self.position.apply(step);
        self.taken += 1;
        self.latest = Some(step);
        self.latest
    }

    /// Undoes the latest step, and returns the one before it.
    pub fn back(&mut self) -> Option<Step> {
        self.position.undo(self.latest?);
        self.taken -= 1;
        self.latest = self.taken.checked_sub(1).map(|index| self.step(index));
        self.latest
    }

    /// Goes to the end in one run of the algorithm.
    pub fn finish(&mut self) {
        *self = Self::new(self.algorithm, self.size);
        let _ = self.algorithm.run(self.size, &mut |step| {
            self.position.apply(step);
            self.taken += 1;
            ControlFlow::Continue(())
        });
        self.latest = Some(Step::Finish);
    }

    fn step(&mut self, index: u64) -> Step {
        if !(self.window_start..self.window_start + self.window.len() as u64).contains(&index) {
            let start = index.saturating_sub(WINDOW / 2);
            self.window_start = start;
            self.window.clear();
            let mut seen = 0;
            let _ = self.algorithm.run(self.size, &mut |step| {
                seen += 1;
                if seen > start {
                    self.window.push(step);
                }
                if seen < start + WINDOW {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            });
        }
        self.window[(index - self.window_start) as usize]
    }
}
