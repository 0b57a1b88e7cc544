//! The library's tests, in one program so that they link once.

mod best_first;
mod limits;
mod names;
mod ranked;
mod reference;
mod shortest;
