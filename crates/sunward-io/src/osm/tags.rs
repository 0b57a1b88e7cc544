//! What the tags of a way or a node mean for a profile.

use super::survey::Reason;
use super::units::{seconds, speed_limit};
use crate::profile::{Settings, Speed, TagSet, Values};

/// The endings of keys that hold for one direction of a way.
const DIRECTIONS: [&str; 2] = ["forward", "backward"];
/// In km/h. The limit of a whole zone does not make a track or a driveway faster.
const FASTEST_MINOR_ROAD: f32 = 18.0;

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

/// What an access tag says.
#[derive(Clone, Copy)]
struct Permit {
    access: Access,
    /// Whether it names one of the vehicles.
    is_own: bool,
    is_for_direction: bool,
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
    /// What the most specific access tag says.
    fn access(&self, tags: Tags<'_>, direction: Option<&str>) -> Option<Permit> {
        // On these roads, `vehicle=yes` means the vehicles that they are built for.
        let is_reserved = matches!(tags.get("highway"), Some("motorway" | "motorway_link" | "cycleway"))
            || tags.get("motorroad") == Some("yes");
        let keys = self.vehicles.iter().map(|key| (key.as_str(), !is_reserved || key != "vehicle"));
        keys.chain([("access", false)]).find_map(|(key, is_own)| {
            let one_way = direction.and_then(|it| tags.joined(&[key, it]));
            let value = one_way.or_else(|| tags.get(key))?;
            let meanings = value.split(';').map(str::trim).filter(|it| !["", "unknown"].contains(it)).map(
                |it| match it {
                    _ if self.access.allowed.contains(it) => Access::Open,
                    _ if self.access.destination.contains(it) => Access::Destination,
                    _ => Access::Closed,
                },
            );
            Some(Permit { access: meanings.max()?, is_own, is_for_direction: one_way.is_some() })
        })
    }

    /// Which directions one-way tags leave open. `None` if that depends on the time.
    fn directions(&self, tags: Tags<'_>) -> Option<[bool; 2]> {
        let own = self.vehicles.iter().find_map(|vehicle| tags.joined(&["oneway", vehicle]));
        let is_roundabout = matches!(tags.get("junction"), Some("roundabout" | "circular"));
        // A lane's own `oneway` says nothing of the road if the lane is mapped apart, or runs the same way.
        let is_contraflow = |(key, values): (&String, &Values)| {
            tags.get(key).is_some_and(|value| values.contains(value) && tags.get("oneway") != Some(value))
                && key
                    .strip_suffix(":oneway")
                    .is_none_or(|lane| !matches!(tags.get(lane), Some("separate" | "no")))
        };
        if own.is_none()
            && (!self.oneway.obeyed || (!is_roundabout && self.oneway.contraflow.iter().any(is_contraflow)))
        {
            return Some([true; 2]);
        }
        let is_implied = is_roundabout || tags.get("highway") == Some("motorway");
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
        let limit =
            |value: Option<&str>| Some(speed_limit(value?, &self.maxspeed.zones)? * self.maxspeed.share.0);
        let signed = own.chain([tags.joined(&["maxspeed", direction]), tags.get("maxspeed")]).find_map(limit);
        let zones = ["maxspeed:type", "zone:maxspeed", "source:maxspeed", "zone:traffic"];
        let speed = match signed.or_else(|| zones.into_iter().find_map(|key| limit(tags.get(key)))) {
            Some(speed) if speed < usual => speed,
            Some(speed) if self.maxspeed.raises && (signed.is_some() || usual > FASTEST_MINOR_ROAD) => speed,
            _ => usual,
        };
        let speed = self.maxspeed.top.map_or(speed, |top| speed.min(top.0));
        let tops = self.top_speeds.iter().filter_map(|(key, speeds)| speeds.get(tags.get(key)?));
        tops.fold(speed, |speed, top| speed.min(top.0))
    }

    /// `None` for what is no road for anybody.
    pub(super) fn travel(&self, tags: Tags<'_>) -> Option<Result<Travel, Reason>> {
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
        let is_permitted = given.map(|it| it.is_some_and(|it| it.is_own && it.access != Access::Closed));
        let is_restricted = tags.has_any(&self.closed_without_permission);
        if needs_permission && is_permitted == [false; 2] {
            return Err(Reason::OtherKind);
        } else if tags.has_any(&self.closed) || (is_restricted && is_permitted == [false; 2]) {
            return Err(Reason::ClosedByTag);
        }
        let directions = self.directions(tags).ok_or(Reason::Reversible)?;
        let access = [0, 1].map(|side| {
            // A permission for just this direction is an exception to a one-way.
            let is_excepted = given[side].is_some_and(|it| it.is_own && it.is_for_direction);
            let is_open = (directions[side] || is_excepted)
                && (is_permitted[side] || !(needs_permission || is_restricted));
            match given[side].map_or(Access::Open, |it| it.access) {
                _ if !is_open => Access::Closed,
                // Whoever takes a ferry is its customer.
                Access::Destination if is_ferry => Access::Open,
                access => access,
            }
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
    pub(super) fn passage(&self, tags: Tags<'_>) -> Access {
        let Some(barrier) = tags.get("barrier") else { return Access::Open };
        match self.access(tags, None) {
            _ if tags.get("locked") == Some("yes") => Access::Closed,
            Some(Permit { access, is_own: true, .. }) => access,
            // A general permission does not move a bollard.
            general if self.barriers.open.contains(barrier) => general.map_or(Access::Open, |it| it.access),
            _ => Access::Closed,
        }
    }

    /// Whether any tag that concerns this traveller holds only at times.
    pub(super) fn has_conditions(&self, tags: Tags<'_>) -> bool {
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
