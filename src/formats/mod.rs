//! Files in and out: solutions as text and SVG, the judges' formats, and students' output.

pub mod judges;
pub mod load;
pub mod read;
pub mod save;
pub mod svg;
pub mod tree_svg;
pub mod write;
