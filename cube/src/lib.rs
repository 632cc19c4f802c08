//! The snake cube: a chain of cubelets that folds into a cube.
//!
//! [`Search`] folds one [`Snake`], and [`census()`] counts every snake of 3x3x3. Solutions are
//! counted up to rotation, reflection and reversal.
//!
//! ```
//! use scratchproof_cube::{Search, Snake};
//!
//! let snake: Snake = "Cubra Purple".parse()?;
//! let answer = Search::default().solve(snake, |_phase, _done, _total| {});
//! assert_eq!(answer.count, 6);
//! println!("{}", answer.solutions[0].instructions());
//! # Ok::<(), scratchproof_cube::Error>(())
//! ```

mod census;
mod checker;
mod direction;
mod grid;
mod instructions;
mod notation;
mod puzzles;
mod search;
mod snake;
mod solution;
mod tree;

pub use census::{Census, Group, Tally, census};
pub use checker::check_folding;
pub use scratchproof_base::{Error, ErrorKind, Result};
pub use search::{Answer, NearMiss, Phase, Search, is_solvable};
pub use snake::Snake;
pub use solution::Solution;
