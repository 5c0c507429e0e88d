//! From what is wrong with many boards to the likely mistake in the program.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use super::Flaw;
use crate::board::Line;

/// One bad board may be a slip of the hand. This many of a kind make a pattern.
const PATTERN: usize = 2;
/// Attacks must keep to one side of the board this many times before that means something.
const ONE_SIDED_PATTERN: usize = 3;

/// A likely mistake. These are guesses: the output suggests them but cannot prove them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// Queens share lines of this direction all over the board.
    NeverChecked(Line),
    /// They share diagonals only on one side of the long one, where a short array ends.
    ArrayTooShort,
    /// Boards have more queens than rows.
    QueensLeftBehind,
    /// The first or the last row is always empty.
    RowLeftOut(usize),
    /// Boards lack a queen, now in one row and now in another.
    QueenOffBoard,
}

/// Which side of the long diagonal a diagonal lies on.
pub fn side(index: usize, size: usize) -> Ordering {
    index.cmp(&(size - 1))
}

#[derive(Default)]
pub struct Symptoms {
    /// Boards with the right number of queens, some of which attack each other.
    attacked: usize,
    shared_lines: BTreeSet<(Line, Ordering)>,
    crowded: usize,
    short: usize,
    empty_rows: BTreeSet<usize>,
}

impl Symptoms {
    pub fn note(
        &mut self,
        flaw: Flaw,
        shared_lines: BTreeSet<(Line, Ordering)>,
        queens: usize,
        size: usize,
    ) {
        match flaw {
            _ if queens > size => self.crowded += 1,
            Flaw::Attack(_) => {
                self.attacked += 1;
                self.shared_lines.extend(shared_lines);
            }
            Flaw::EmptyRow(row) => {
                self.short += 1;
                self.empty_rows.insert(row);
            }
        }
    }

    pub fn causes(&self, size: usize) -> Vec<Cause> {
        let mut causes = Vec::new();
        for line in Line::ALL.into_iter().filter(|_| self.attacked >= PATTERN && self.crowded == 0)
        {
            let seen = |side| self.shared_lines.contains(&(line, side));
            let is_diagonal = matches!(line, Line::MainDiagonal | Line::AntiDiagonal);
            let one_sided =
                seen(Ordering::Less) != seen(Ordering::Greater) && !seen(Ordering::Equal);
            if is_diagonal && one_sided {
                causes.extend((self.attacked >= ONE_SIDED_PATTERN).then_some(Cause::ArrayTooShort));
            } else if self.shared_lines.iter().any(|shared| shared.0 == line) {
                causes.push(Cause::NeverChecked(line));
            }
        }
        causes.dedup();
        if self.crowded >= PATTERN.min(self.attacked + self.short + 1) {
            causes.push(Cause::QueensLeftBehind);
        }
        match Vec::from_iter(self.empty_rows.iter().copied())[..] {
            _ if self.short < PATTERN => {}
            [row] if row == 0 || row == size - 1 => causes.push(Cause::RowLeftOut(row)),
            _ => causes.push(Cause::QueenOffBoard),
        }
        causes
    }
}
