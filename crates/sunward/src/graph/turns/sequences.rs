//! Rules on sequences of steps, matched all at once by Aho and Corasick's automaton.

use foldhash::HashMap;

use crate::Cost;

const ROOT: u32 = 0;

/// The beginning of one or more sequences.
#[derive(Clone, Debug)]
struct Prefix<W> {
    parent: u32,
    symbol: u64,
    depth: u32,
    /// What completing it costs. `None` if that is banned.
    price: Option<W>,
    has_children: bool,
    /// Whether a path must go on by one of the children that are `is_commanded`.
    is_binding: bool,
    is_commanded: bool,
    /// Its longest proper suffix that is a prefix too.
    suffix: u32,
}

/// A symbol is a number for a step, in any scheme.
#[derive(Clone, Debug)]
pub(in crate::graph) struct Sequences<W> {
    prefixes: Vec<Prefix<W>>,
    children: HashMap<(u32, u64), u32>,
}

impl<W: Cost> Prefix<W> {
    fn new(parent: u32, symbol: u64, depth: u32) -> Self {
        let (has_children, is_binding, is_commanded) = Default::default();
        Self {
            parent,
            symbol,
            depth,
            price: Some(W::ZERO),
            has_children,
            is_binding,
            is_commanded,
            suffix: ROOT,
        }
    }
}

impl<W: Cost> Sequences<W> {
    pub fn new() -> Self {
        Self { prefixes: vec![Prefix::new(ROOT, 0, 0)], children: HashMap::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.children.is_empty()
    }

    fn child(&mut self, parent: u32, symbol: u64) -> u32 {
        let Self { prefixes, children } = self;
        *children.entry((parent, symbol)).or_insert_with(|| {
            prefixes[parent as usize].has_children = true;
            prefixes.push(Prefix::new(parent, symbol, prefixes[parent as usize].depth + 1));
            prefixes.len() as u32 - 1
        })
    }

    /// Sets what a sequence of two or more steps costs, or with `None` bans it. A ban stays.
    pub fn price(&mut self, symbols: impl IntoIterator<Item = u64>, price: Option<W>) {
        let last = symbols.into_iter().fold(ROOT, |prefix, symbol| self.child(prefix, symbol));
        let known = &mut self.prefixes[last as usize].price;
        *known = known.and(price);
    }

    /// A path that takes the first step must take the rest, or those of another such sequence.
    pub fn command(&mut self, symbols: impl IntoIterator<Item = u64>) {
        symbols.into_iter().fold(ROOT, |prefix, symbol| {
            let child = self.child(prefix, symbol);
            self.prefixes[prefix as usize].is_binding |= prefix != ROOT;
            self.prefixes[child as usize].is_commanded = true;
            child
        });
    }

    /// A prefix, and then its suffixes that are prefixes too, down to the empty one.
    fn suffixes(&self, prefix: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(prefix), |&it| (it != ROOT).then(|| self.prefixes[it as usize].suffix))
    }

    /// The automaton, as [`Graph::under_rule`](crate::Graph::under_rule) takes it. It remembers less than 2³².
    pub fn matcher(mut self) -> impl Fn(u64, u64) -> Option<(u64, W)> {
        let mut order = Vec::from_iter(1..self.prefixes.len());
        order.sort_by_key(|&prefix| self.prefixes[prefix].depth);
        for prefix in order {
            let Prefix { parent, symbol, .. } = self.prefixes[prefix];
            let suffix =
                self.suffixes(parent).skip(1).find_map(|shorter| self.children.get(&(shorter, symbol)));
            self.prefixes[prefix].suffix = suffix.copied().unwrap_or(ROOT);
        }
        move |memory, symbol| {
            let (mut next, mut total) = (None, W::ZERO);
            for prefix in self.suffixes(memory as u32) {
                let number = self.children.get(&(prefix, symbol)).copied();
                let child = number.map(|number| &self.prefixes[number as usize]);
                if self.prefixes[prefix as usize].is_binding && !child.is_some_and(|it| it.is_commanded) {
                    return None;
                }
                let Some(child) = child else { continue };
                total = total.capped_plus(child.price?);
                next = next.or(number.filter(|_| child.has_children));
            }
            Some((next.unwrap_or(ROOT).into(), total))
        }
    }
}
