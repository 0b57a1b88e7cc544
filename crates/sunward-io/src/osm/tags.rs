//! What the tags of a way or a node mean for a profile.

use super::profile::{Settings, Speed, TagSet};
use super::survey::Reason;
use super::units::{seconds, speed_limit};

/// The endings of keys that hold for one direction of a way.
const DIRECTIONS: [&str; 2] = ["forward", "backward"];

#[derive(Clone, Copy)]
pub(super) struct Tags<'a>(pub &'a [(&'a str, &'a str)]);

impl<'a> Tags<'a> {
    #[inline]
    pub fn get(self, key: &str) -> Option<&'a str> {
        self.0.iter().find(|(own, _)| *own == key).map(|(_, value)| value.trim())
    }

    /// The value of the key that is these parts with colons between them.
    #[inline]
    pub fn joined(self, parts: &[&str]) -> Option<&'a str> {
        let length = parts.iter().map(|part| part.len() + 1).sum::<usize>() - 1;
        let is_key = |key: &str| key.len() == length && key.split(':').eq(parts.iter().copied());
        self.0.iter().find(|(key, _)| is_key(key)).map(|(_, value)| value.trim())
    }

    fn has_any(self, set: &TagSet) -> bool {
        set.iter().any(|(key, values)| self.get(key).is_some_and(|value| values.contains(value)))
    }
}

/// From the least permission to the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Access {
    Closed,
    Destination,
    Open,
}

/// How a way can be travelled. Each pair is for its own direction and the other.
#[derive(Clone, Copy)]
pub(super) struct Travel {
    pub access: [Access; 2],
    /// In km/h.
    pub speeds: [f32; 2],
    pub is_ferry: bool,
    /// For the whole way, in seconds.
    pub duration: Option<f32>,
}

impl Settings {
    /// What the most specific access tag says, and whether that names one of the vehicles.
    fn access(&self, tags: Tags<'_>, direction: Option<&str>) -> Option<(Access, bool)> {
        let keys = self.vehicles.iter().map(|key| (key.as_str(), true)).chain([("access", false)]);
        keys.into_iter().find_map(|(key, is_own)| {
            let value = direction.and_then(|it| tags.joined(&[key, it])).or_else(|| tags.get(key))?;
            let meanings = value.split(';').map(str::trim).filter(|it| !["", "unknown"].contains(it)).map(
                |it| match it {
                    _ if self.access.allowed.contains(it) => Access::Open,
                    _ if self.access.destination.contains(it) => Access::Destination,
                    _ => Access::Closed,
                },
            );
            Some((meanings.max()?, is_own))
        })
    }

    /// Which directions one-way tags leave open. `None` if that depends on the time.
    fn directions(&self, tags: Tags<'_>) -> Option<[bool; 2]> {
        let own = self.vehicles.iter().find_map(|vehicle| tags.joined(&["oneway", vehicle]));
        if own.is_none() && (!self.oneway.obeyed || tags.has_any(&self.oneway.contraflow)) {
            return Some([true; 2]);
        }
        let is_implied = tags.get("highway") == Some("motorway")
            || matches!(tags.get("junction"), Some("roundabout" | "circular"));
        match own.or_else(|| tags.get("oneway")) {
            // For a vehicle of its own, `yes` on a way that is drawn backwards means the same direction as for all.
            Some("yes" | "true" | "1")
                if own.is_some() && self.oneway.obeyed && tags.get("oneway") == Some("-1") =>
            {
                Some([false, true])
            }
            Some("yes" | "true" | "1") => Some([true, false]),
            Some("-1" | "reverse") => Some([false, true]),
            Some("no" | "false" | "0" | "alternating") => Some([true; 2]),
            Some("reversible") => None,
            _ => Some([true, !is_implied]),
        }
    }

    fn speed(&self, tags: Tags<'_>, usual: f32, direction: &str) -> f32 {
        let own = self
            .vehicles
            .iter()
            .flat_map(|it| [tags.joined(&["maxspeed", it, direction]), tags.joined(&["maxspeed", it])]);
        let implied = ["maxspeed", "maxspeed:type", "zone:maxspeed", "source:maxspeed", "zone:traffic"];
        let values = own
            .chain([tags.joined(&["maxspeed", direction])])
            .chain(implied.into_iter().map(|key| tags.get(key)));
        let limit = values.flatten().find_map(|value| speed_limit(value, &self.maxspeed.zones));
        let speed = match limit.map(|limit| limit * self.maxspeed.share.0) {
            Some(speed) if self.maxspeed.raises || speed < usual => speed,
            _ => usual,
        };
        let tops = self.top_speeds.iter().filter_map(|(key, speeds)| speeds.get(tags.get(key)?));
        tops.fold(speed, |speed, top| speed.min(top.0))
    }

    /// `None` for what is no road for anybody.
    pub fn travel(&self, tags: Tags<'_>) -> Option<Result<Travel, Reason>> {
        let is_ferry = matches!(tags.get("route"), Some("ferry" | "shuttle_train"));
        let (usual, needs_permission) = match (tags.get("highway"), &self.ferries) {
            (_, Some(ferries)) if is_ferry => {
                // `ferry=primary` and the like give the class of road that it stands in for.
                let is_road = tags.get("ferry").is_some_and(|class| self.roads.contains_key(class));
                (Some(ferries.speed), ferries.need_permission && !is_road)
            }
            (_, None) if is_ferry => (None, false),
            (class, _) => match self.roads.get(class?) {
                Some(&speed) => (Some(speed), false),
                None => (self.roads_by_permission.get(class?).copied(), true),
            },
        };
        Some(
            usual
                .ok_or(Reason::OtherKind)
                .and_then(|usual| self.permitted(tags, usual, [is_ferry, needs_permission])),
        )
    }

    fn permitted(
        &self,
        tags: Tags<'_>,
        usual: Speed,
        [is_ferry, needs_permission]: [bool; 2],
    ) -> Result<Travel, Reason> {
        let given = DIRECTIONS.map(|direction| self.access(tags, Some(direction)));
        let is_permitted =
            given.map(|it| it.is_some_and(|(access, is_own)| is_own && access != Access::Closed));
        let is_restricted = tags.has_any(&self.closed_without_permission);
        if needs_permission && is_permitted == [false; 2] {
            return Err(Reason::OtherKind);
        } else if tags.has_any(&self.closed) || (is_restricted && is_permitted == [false; 2]) {
            return Err(Reason::ClosedByTag);
        }
        let directions = self.directions(tags).ok_or(Reason::Reversible)?;
        let access = [0, 1].map(|side| {
            // A permission for just this direction is an exception to a one-way.
            let is_excepted = self.vehicles.iter().any(|it| tags.joined(&[it, DIRECTIONS[side]]).is_some());
            let is_open = (directions[side] || is_excepted)
                && (is_permitted[side] || !(needs_permission || is_restricted));
            if is_open { given[side].map_or(Access::Open, |(access, _)| access) } else { Access::Closed }
        });
        if access == [Access::Closed; 2] {
            return Err(Reason::NoAccess);
        }
        let speeds =
            DIRECTIONS.map(|direction| if is_ferry { usual.0 } else { self.speed(tags, usual.0, direction) });
        Ok(Travel {
            access,
            speeds,
            is_ferry,
            duration: tags.get("duration").filter(|_| is_ferry).and_then(seconds),
        })
    }

    /// Whether a node can be passed. Access tags count only on a barrier: on a crossing they are for the other way.
    pub fn passage(&self, tags: Tags<'_>) -> Access {
        let Some(barrier) = tags.get("barrier") else { return Access::Open };
        match self.access(tags, None) {
            _ if tags.get("locked") == Some("yes") => Access::Closed,
            Some((access, true)) => access,
            // A general permission does not move a bollard.
            general if self.barriers.open.contains(barrier) => {
                general.map_or(Access::Open, |(access, _)| access)
            }
            _ => Access::Closed,
        }
    }

    /// Whether any tag that concerns this traveller holds only at times.
    pub fn has_conditions(&self, tags: Tags<'_>) -> bool {
        let is_vehicle = |part: &str| self.vehicles.iter().any(|it| it == part) || DIRECTIONS.contains(&part);
        tags.0.iter().filter_map(|(key, _)| key.strip_suffix(":conditional")).any(|key| {
            let (first, rest) = (key.split(':').next().unwrap_or(key), key.split(':').skip(1));
            let is_general = rest.clone().all(|part| DIRECTIONS.contains(&part));
            rest.clone().all(is_vehicle)
                && match first {
                    "oneway" => self.oneway.obeyed || !is_general,
                    "restriction" => self.turns.restrictions || !is_general,
                    "maxspeed" => self.maxspeed.raises,
                    _ => first == "access" || is_vehicle(first),
                }
        })
    }
}
