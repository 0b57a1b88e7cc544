//! File formats for [`sunward`].
//!
//! ```
//! use sunward_io::{AnyGraph, GraphOptions, Source, read_graph};
//!
//! // `Source::open(path)` reads a file, gzipped or not.
//! let source = Source::new("roads.txt", "home park 4\npark work 5\n".as_bytes());
//! let AnyGraph::Integer(graph) = read_graph(source, &GraphOptions::new())?.graph else {
//!     panic!("these weights are whole numbers");
//! };
//! assert_eq!(graph.route("home", "work").shortest()?.found()?.cost, 9);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Reading OpenStreetMap files needs the feature `osm`.

#![warn(missing_debug_implementations)]

mod adjacency;
mod atomic;
mod attributed;
mod boards;
mod choices;
mod columns;
mod contest;
mod coordinates;
mod corner;
#[doc(hidden)]
pub mod decimal;
mod dialect;
mod dimacs;
mod dimacs_queries;
mod directions;
mod edge_table;
mod edges;
mod error;
mod foreign;
mod formats;
mod frame;
mod geojson;
mod graph;
mod graph_file;
mod graph_options;
mod graphml;
mod kept_columns;
mod lines;
mod links;
mod map;
mod map_file;
mod marks;
mod matrix_market;
mod node_lists;
mod notes;
mod number;
#[cfg(feature = "osm")]
mod osm;
mod packing;
mod places;
mod prepared;
#[cfg(feature = "osm")]
mod profile;
mod queries;
mod scenario;
mod signatures;
mod source;
mod spellings;
mod stops;
mod table;
mod table_cache;
mod tntp;
mod trips;
mod turns;
mod weights;
mod xml;

pub use atomic::save;
pub use boards::{read_board, read_boards};
pub use columns::NamedColumns;
pub use contest::{Contest, read_contest};
pub use coordinates::read_coordinates;
pub use error::Error;
pub use formats::FormatName;
pub use frame::Frame;
pub use geojson::{isochrones_geojson, isochrones_geojson_of};
pub use graph::read_graph;
pub use graph_file::{AnyGraph, Count, GraphFile, GraphFormat};
pub use graph_options::GraphOptions;
pub use links::read_links;
pub use map::{MapOptions, is_map, read_map};
pub use map_file::{MapFile, MapFormat, Unknown, Zero};
pub use node_lists::{read_closures, read_nodes, read_places};
pub use notes::Notes;
pub use places::{Place, parse_position};
#[cfg(feature = "osm")]
pub use profile::Profile;
pub use queries::{read_place_pairs, read_queries};
pub use scenario::{Trip, read_scenario};
pub use source::Source;
pub use spellings::resolve as resolve_name;
pub use stops::{AnyStops, StopsFile, StopsFormat, StopsOptions, is_stops, read_stops, write_tour};
pub use table_cache::{CacheEvent, TableCache};
pub use trips::read_trips;
pub use turns::{read_no_through, read_turns};
pub use weights::read_weights;

/// Runs the manual's Rust examples as doctests.
#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
#[doc = include_str!("../../../docs/tutorial.md")]
#[doc = include_str!("../../../docs/search.md")]
#[doc = include_str!("../../../docs/porting.md")]
#[doc = include_str!("../../../docs/graphs.md")]
#[doc = include_str!("../../../docs/networks.md")]
#[doc = include_str!("../../../docs/conditions.md")]
#[doc = include_str!("../../../docs/roads.md")]
#[doc = include_str!("../../../docs/turns.md")]
#[doc = include_str!("../../../docs/traffic.md")]
#[doc = include_str!("../../../docs/reach.md")]
#[doc = include_str!("../../../docs/centrality.md")]
#[doc = include_str!("../../../docs/grids.md")]
#[doc = include_str!("../../../docs/puzzles.md")]
#[doc = include_str!("../../../docs/tours.md")]
#[doc = include_str!("../../../docs/optimizers.md")]
mod manual {}
