//! Backtracking with bit masks, from any solution to the next or the previous one.
//!
//! A solution is all the state there is: the search's stack can be rebuilt from it. So
//! paging needs no list of solutions, and runs backwards as easily as forwards.

use crate::board::{MAX_SIZE, Solution, Square};
use crate::puzzle::Puzzle;
use crate::watch::{Cancelled, Watch};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Forward,
    Backward,
}

impl Direction {
    /// The bit of `squares` that is tried first.
    fn first(self, squares: u32) -> u32 {
        match self {
            Self::Forward => squares & squares.wrapping_neg(),
            Self::Backward => 1 << squares.ilog2(),
        }
    }

    /// The bits that are tried after `queen`.
    fn after(self, queen: u32) -> u32 {
        match self {
            Self::Forward => !(queen | (queen - 1)),
            Self::Backward => queen - 1,
        }
    }
}

/// The squares of one row that the queens above it attack, one bit for each column.
#[derive(Clone, Copy, Default)]
pub struct Attacks {
    columns: u32,
    main: u32,
    anti: u32,
}

impl Attacks {
    pub fn any(self) -> u32 {
        self.columns | self.main | self.anti
    }

    /// The attacks on the next row, once this one has its queen.
    pub fn below(self, queen: u32) -> Self {
        Self {
            columns: self.columns | queen,
            main: (self.main | queen) << 1,
            anti: (self.anti | queen) >> 1,
        }
    }
}

/// A row that has its queen, with what is needed to move her on.
#[derive(Clone, Copy, Default)]
struct Frame {
    attacks: Attacks,
    queen: u32,
    untried: u32,
}

/// The solution after or before `from`; without `from`, the first or the last.
pub fn neighbour(
    puzzle: &Puzzle,
    from: Option<&Solution>,
    direction: Direction,
    watch: &Watch,
) -> Result<Option<Solution>, Cancelled> {
    // Naming the direction as a constant compiles the loop once for each.
    match direction {
        _ if from.is_none() && puzzle.is_hopeless() => Ok(None),
        Direction::Forward => search(puzzle, from, Direction::Forward, watch),
        Direction::Backward => search(puzzle, from, Direction::Backward, watch),
    }
}

#[inline(always)]
fn search(
    puzzle: &Puzzle,
    from: Option<&Solution>,
    direction: Direction,
    watch: &Watch,
) -> Result<Option<Solution>, Cancelled> {
    let mut stack = [Frame::default(); MAX_SIZE];
    let (mut row, mut attacks, mut untried) = (0, Attacks::default(), puzzle.allowed(0));
    for col in from.iter().flat_map(|solution| solution.columns()) {
        let queen = 1 << col;
        let rest = puzzle.allowed(row) & !attacks.any() & direction.after(queen);
        stack[row] = Frame { attacks, queen, untried: rest };
        (row, attacks, untried) = (row + 1, attacks.below(queen), 0);
    }
    loop {
        while untried == 0 {
            if row == 0 {
                return Ok(None);
            }
            watch.check()?;
            row -= 1;
            Frame { attacks, untried, .. } = stack[row];
        }
        let queen = direction.first(untried);
        untried ^= queen;
        stack[row] = Frame { attacks, queen, untried };
        if row + 1 == puzzle.size() {
            let square = |row: usize| Square::new(row, stack[row].queen.trailing_zeros() as usize);
            return Ok(Some(Solution::from_queens((0..=row).map(square))));
        }
        let below = attacks.below(queen);
        let open = puzzle.allowed(row + 1) & !below.any();
        if open != 0 {
            (row, attacks, untried) = (row + 1, below, open);
        }
    }
}
