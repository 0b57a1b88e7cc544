//! Counting what a map holds, and what was skipped.

use std::collections::BTreeMap;

use crate::Count;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Reason {
    Kept,
    Restriction,
    Barrier,
    OtherKind,
    NoAccess,
    ClosedByTag,
    Reversible,
    NoNodes,
    SomeNodes,
    RestrictionForOthers,
    RestrictionOffRoads,
    RestrictionMalformed,
    Conditional,
}

#[derive(Debug, Default)]
pub(super) struct Survey(BTreeMap<Reason, u64>);

impl Survey {
    pub fn add(&mut self, reason: Reason) {
        *self.0.entry(reason).or_default() += 1;
    }

    pub fn merge(&mut self, other: Self) {
        other.0.into_iter().for_each(|(reason, count)| *self.0.entry(reason).or_default() += count);
    }

    pub fn of(&self, reason: Reason) -> u64 {
        self.0.get(&reason).copied().unwrap_or(0)
    }

    pub fn counts(&self) -> Vec<Count> {
        let count = |(&reason, &count): (&Reason, &u64)| {
            let (code, text) = match reason {
                Reason::Kept => ("ways", "ways"),
                Reason::Restriction => ("restrictions", "turn restrictions"),
                Reason::Barrier => ("barriers", "barriers that cannot be passed"),
                Reason::OtherKind => ("other_kind", "ways of a kind that the profile does not use"),
                Reason::NoAccess => ("no_access", "ways that access tags close"),
                Reason::ClosedByTag => ("closed_by_tag", "ways that another tag closes, such as area=yes"),
                Reason::Reversible => ("reversible", "one-ways whose direction changes with the time"),
                Reason::NoNodes => ("missing_nodes", "ways whose nodes the file lacks"),
                Reason::SomeNodes => ("cut_short", "parts of ways, where the file lacks some nodes"),
                Reason::RestrictionForOthers => {
                    ("restrictions_for_others", "turn restrictions for other vehicles")
                }
                Reason::RestrictionOffRoads => {
                    ("restrictions_off_roads", "turn restrictions on ways that are absent or closed")
                }
                Reason::RestrictionMalformed => {
                    ("restrictions_malformed", "turn restrictions that are malformed")
                }
                Reason::Conditional => ("conditional", "conditions, such as access:conditional"),
            };
            Count { code, text, count, is_skipped: reason > Reason::Barrier }
        };
        self.0.iter().map(count).collect()
    }
}
