//! The library's tests, in one program so that they link once.

mod alternatives;
mod best_first;
mod custom_costs;
mod family;
mod grid;
mod interop;
mod isochrones;
mod limits;
mod magnitudes;
mod names;
mod observe;
mod optimal_dag;
mod optimize;
mod payloads;
mod prepared;
mod puzzle;
mod ranked;
mod reference;
mod reweighted;
mod shortest;
mod snap;
mod threads;
mod tour;
mod traversals;
