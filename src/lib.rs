//! The N-queens problem: list, count and find solutions.
//!
//! ```
//! use nqueens::{Puzzle, Square};
//!
//! let puzzle = Puzzle::new(8)?;
//! assert_eq!(puzzle.count(), 92);
//! assert_eq!(puzzle.solutions().next().unwrap().to_string(), "1 5 8 6 3 7 2 4");
//!
//! // Rows and columns count from 0 in code, and from 1 when they are printed.
//! let with_corner = puzzle.with_queen(Square::new(0, 0))?;
//! assert_eq!(with_corner.solutions().count(), 4);
//! # Ok::<(), nqueens::PuzzleError>(())
//! ```
//!
//! For boards larger than 32, see [`formula_solution`] and [`random_solution`].

// The layers, from the top. Imports point only down this list.

mod cli;

mod menu;

mod output;

mod screens;

mod terminal;

mod view;

mod formats;

mod failure;
mod text;

// The engine, which knows nothing of terminals, files or languages.
mod arrangement;
mod attack;
mod board;
mod check;
mod count;
mod find;
#[cfg(test)]
mod oracle;
mod puzzle;
mod search;
mod symmetry;
mod teach;
mod watch;

pub use board::{Solution, Square};
#[doc(hidden)]
pub use cli::run as run_command_line;
pub use find::{formula_solution, random_solution};
pub use puzzle::{Puzzle, PuzzleError};
pub use search::Solutions;
