//! What nodes are called.

use std::borrow::Cow;
use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use super::{EdgeId, MAX_NODES, NodeId};
use crate::Error;

/// The names of a graph's nodes. The first name is node 0, the next node 1, and so on.
///
/// Names are text, compared exactly: `007` is not `7`.
#[derive(Clone, Debug, Default)]
pub struct Names(Kind);

#[derive(Clone, Debug)]
enum Kind {
    /// Consecutive numbers, which take no memory.
    Numbered {
        first: u64,
        count: usize,
    },
    Text(Interner),
}

impl Default for Kind {
    fn default() -> Self {
        Self::Text(Interner::default())
    }
}

#[derive(Clone, Debug, Default)]
struct Interner {
    text: String,
    ends: Vec<usize>,
    ids: HashTable<u32>,
    hasher: RandomState,
}

fn nth<'a>(text: &'a str, ends: &[usize], index: usize) -> &'a str {
    &text[index.checked_sub(1).map_or(0, |before| ends[before])..ends[index]]
}

fn too_many() -> Error {
    Error::Invalid(format!("a graph holds at most {MAX_NODES} nodes"))
}

impl Interner {
    fn insert(&mut self, name: &str) -> Result<NodeId, Error> {
        let Self { text, ends, ids, hasher } = self;
        let name_of = |id: &u32| nth(text, ends, *id as usize);
        match ids.entry(hasher.hash_one(name), |id| name_of(id) == name, |id| hasher.hash_one(name_of(id))) {
            Entry::Occupied(known) => Ok(NodeId(*known.get())),
            Entry::Vacant(_) if ends.len() == MAX_NODES => Err(too_many()),
            Entry::Vacant(slot) => {
                let id = *slot.insert(ends.len() as u32).get();
                text.push_str(name);
                ends.push(text.len());
                Ok(NodeId(id))
            }
        }
    }
}

impl Names {
    /// No names yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// `count` nodes named by the numbers from `first` up.
    ///
    /// # Errors
    /// [`Error::Invalid`] past [`MAX_NODES`].
    pub fn numbered(first: u32, count: usize) -> Result<Self, Error> {
        if count > MAX_NODES {
            return Err(too_many());
        }
        Ok(Self(Kind::Numbered { first: first.into(), count }))
    }

    /// The node called `name`, added if it is new.
    ///
    /// # Errors
    /// [`Error::Invalid`] past [`MAX_NODES`].
    pub fn insert(&mut self, name: &str) -> Result<NodeId, Error> {
        if let Kind::Text(interner) = &mut self.0 {
            return interner.insert(name);
        }
        if let Some(known) = self.find(name) {
            return Ok(known);
        }
        let mut interner = Interner::default();
        for known in self.iter() {
            interner.insert(&known)?;
        }
        let added = interner.insert(name);
        self.0 = Kind::Text(interner);
        added
    }

    /// The first node's number, for names made by [`numbered`](Self::numbered).
    pub fn first_number(&self) -> Option<u32> {
        match self.0 {
            Kind::Numbered { first, .. } => Some(first as u32),
            Kind::Text(_) => None,
        }
    }

    /// How many nodes there are.
    pub fn len(&self) -> usize {
        match &self.0 {
            Kind::Numbered { count, .. } => *count,
            Kind::Text(interner) => interner.ends.len(),
        }
    }

    /// Whether there are no nodes.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The node called `name`.
    pub fn find(&self, name: &str) -> Option<NodeId> {
        match &self.0 {
            Kind::Numbered { first, count } => {
                let plain = name == "0" || !name.starts_with(['0', '+']);
                let index = name.parse::<u64>().ok().filter(|_| plain)?.checked_sub(*first)?;
                (index < *count as u64).then_some(NodeId(index as u32))
            }
            Kind::Text(Interner { text, ends, ids, hasher }) => ids
                .find(hasher.hash_one(name), |&id| nth(text, ends, id as usize) == name)
                .copied()
                .map(NodeId),
        }
    }

    /// The node's name.
    pub fn get(&self, node: NodeId) -> Option<Cow<'_, str>> {
        (node.index() < self.len()).then(|| match &self.0 {
            Kind::Numbered { first, .. } => (first + u64::from(node.0)).to_string().into(),
            Kind::Text(interner) => nth(&interner.text, &interner.ends, node.index()).into(),
        })
    }

    /// Every name, in node order.
    pub fn iter(&self) -> impl Iterator<Item = Cow<'_, str>> {
        (0..self.len() as u32).filter_map(|index| self.get(NodeId(index)))
    }

    /// The error for a name that `find` did not find.
    pub(super) fn unknown(&self, name: &str) -> Error {
        let near = self.near(name);
        let mut hint = match self.0 {
            _ if self.is_empty() => "; the graph is empty".to_owned(),
            Kind::Numbered { first, count } => {
                format!("; nodes are numbered {first} to {}", first + count as u64 - 1)
            }
            Kind::Text(_) if near.is_empty() => {
                let examples: Vec<_> = self.iter().take(3).map(|known| format!("{known:?}")).collect();
                format!("; names look like {}", examples.join(", "))
            }
            Kind::Text(_) => String::new(),
        };
        if !near.is_empty() {
            hint += &format!("; did you mean {}?", near.join(" or "));
        }
        Error::unknown_node(name, hint)
    }

    /// Up to three quoted names that `name` may be a slip for, the nearest first.
    fn near(&self, name: &str) -> Vec<String> {
        // Edit distance takes time in the square of the length, and nobody mistypes a name this long.
        const LONGEST: usize = 64;
        if name.len() > LONGEST {
            return Vec::new();
        }
        if let Kind::Numbered { .. } = self.0 {
            let digits: String = name.chars().filter(char::is_ascii_digit).collect();
            let plain = digits.trim_start_matches('0');
            return self.find(plain).map(|_| format!("{plain:?}")).into_iter().collect();
        }
        let wanted = name.trim().to_lowercase();
        let slack = wanted.chars().count().div_ceil(4).min(3);
        let mut near: Vec<(usize, usize, Cow<'_, str>)> = (self.iter().enumerate())
            .filter(|(_, known)| known.len().abs_diff(wanted.len()) <= 2 * slack)
            .map(|(index, known)| (strsim::osa_distance(&known.to_lowercase(), &wanted), index, known))
            .filter(|(distance, ..)| *distance <= slack)
            .collect();
        near.sort_unstable();
        near.iter().take(3).map(|(.., known)| format!("{known:?}")).collect()
    }
}

/// A way to point at a node: its name, a number that is its name, or its [`NodeId`]. As the end of a query, a
/// [`Location`](super::Location) may also lie on an edge.
pub trait NodeRef {
    /// The node.
    ///
    /// # Errors
    /// [`Error::UnknownNode`], which suggests near names.
    fn resolve(&self, names: &Names) -> Result<NodeId, Error>;

    #[doc(hidden)]
    #[inline]
    fn point_on_edge(&self) -> Option<(EdgeId, f64)> {
        None
    }
}

impl NodeRef for NodeId {
    fn resolve(&self, names: &Names) -> Result<NodeId, Error> {
        if self.index() < names.len() {
            return Ok(*self);
        }
        let hint = format!("; the graph has {} nodes", names.len());
        Err(Error::unknown_node(format!("{self:?}"), hint))
    }
}

impl NodeRef for str {
    fn resolve(&self, names: &Names) -> Result<NodeId, Error> {
        names.find(self).ok_or_else(|| names.unknown(self))
    }
}

impl<T: NodeRef + ?Sized> NodeRef for &T {
    fn resolve(&self, names: &Names) -> Result<NodeId, Error> {
        (**self).resolve(names)
    }

    #[inline]
    fn point_on_edge(&self) -> Option<(EdgeId, f64)> {
        (**self).point_on_edge()
    }
}

macro_rules! named_by_display {
    ($($name:ty),*) => {$(
        impl NodeRef for $name {
            fn resolve(&self, names: &Names) -> Result<NodeId, Error> {
                self.to_string().as_str().resolve(names)
            }
        }
    )*};
}

named_by_display!(String, Cow<'_, str>, char, u8, u16, u32, u64, usize, i8, i16, i32, i64, isize);
