//! The WebAssembly half of the npm package. `js/` wraps it in the classes that users see.

mod answer;
#[cfg(feature = "full")]
mod files;
#[cfg(feature = "full")]
mod graph;
mod grid;
mod host;
#[cfg(feature = "full")]
mod puzzle;
#[cfg(feature = "full")]
mod scenes;
#[cfg(feature = "full")]
mod search;
mod settings;
#[cfg(feature = "full")]
mod tour;
