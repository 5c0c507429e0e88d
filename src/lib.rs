//! x
#![allow(dead_code, unused_imports)]
mod attack;
mod board;
mod count;
mod find;
#[cfg(test)]
mod oracle;
mod puzzle;
mod search;
mod symmetry;
mod watch;
pub use board::{Solution, Square};
pub use find::{formula_solution, random_solution};
pub use puzzle::{Puzzle, PuzzleError};
pub use search::Solutions;
