//! Every kind of query under turn rules, from and to nodes and points on edges, with changes and an index.

mod centrality;
mod conditions;
mod disjoint;
mod oracle;

use std::collections::HashSet;

use oracle::{Place, Ruled, Walk};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;
use sunward::graph::{Algorithm, Changes, Direction, EdgeId, GraphPath, Location, NodeId, PathCount, Route};
use sunward::{Cost, Error, Graph, Limits, Outcome, Query, Reason};

use crate::draw::{self, Mix, Shape};

/// Multiples of 4 this small, and their sums, are exact in either type.
const WEIGHTS: [u64; 8] = [0, 4, 4, 8, 12, 20, 36, 4_000_000_000_000];

struct Case<W: Cost> {
    graph: Graph<W>,
    changes: Changes<W>,
    ruled: Ruled,
    convert: fn(u64) -> W,
}

fn whole(cost: impl Cost) -> u64 {
    cost.to_f64() as u64
}

fn walk_of<W: Cost>(path: &GraphPath<W>) -> Walk {
    let (nodes, edges) =
        (path.nodes.iter().map(|it| it.index()).collect(), path.edges.iter().map(|it| it.index()).collect());
    Walk { cost: whole(path.cost), nodes, edges, skipped: path.skipped.map(|share| (4.0 * share) as u64) }
}

impl<W: Cost> Case<W> {
    fn draw(random: &mut Random, shape: Shape, convert: fn(u64) -> W) -> Self {
        let mix = Mix::<u64>::draw(random);
        let (plain, mix) = (
            draw::graph(random, &mix, shape),
            &WEIGHTS[random.random_range(0..2)..random.random_range(3..=8)],
        );
        let weights = Vec::from_iter(plain.edges().iter().map(|_| *mix.choose(random).unwrap()));
        let (count, is_undirected) = (plain.node_count(), plain.direction() == Direction::Undirected);
        let mut ruled =
            Ruled { arcs: vec![Vec::new(); count], neighbours: vec![Vec::new(); count], ..Ruled::default() };
        for (number, edge) in plain.edges().iter().enumerate() {
            let (from, to) = (edge.from.index(), edge.to.index());
            ruled.tails.push(from);
            for (tail, head) in
                [(from, to), (to, from)].into_iter().take(1 + usize::from(is_undirected && from != to))
            {
                ruled.arcs[tail].push((head, number, weights[number]));
                ruled.neighbours[tail].push(head);
            }
        }
        let converted = Vec::from_iter(weights.iter().copied().map(convert));
        let ruling = plain.with_weights(&vec![convert(1); weights.len()]).unwrap();
        let mut graph = Self::with_rules(random, &ruling, &mut ruled, convert);
        graph = match random.random_range(0..3) {
            0 => graph.with_weights(&converted).unwrap(),
            1 => graph.with_weights(&converted).unwrap().prepare().unwrap(),
            _ => graph.prepare().unwrap().with_weights(&converted).unwrap(),
        };
        let changes = Self::changes(random, &graph, &mut ruled, convert);
        Self { graph, changes, ruled, convert }
    }

    fn with_rules(
        random: &mut Random,
        graph: &Graph<W>,
        ruled: &mut Ruled,
        convert: fn(u64) -> W,
    ) -> Graph<W> {
        let (count, mut graph, longest) = (graph.node_count(), graph.clone(), random.random_range(3..=4));
        // Rules that are added to a graph which has some must combine with those.
        for _ in 0..random.random_range(0..3) {
            let (mut turns, mut known) = (graph.turns(), HashSet::new());
            for _ in 0..random.random_range(0..=count) {
                let (start, length) = (random.random_range(0..count), random.random_range(3..=longest));
                let onward =
                    std::iter::successors(Some(start), |&at| ruled.neighbours[at].choose(random).copied());
                let rule = Vec::from_iter(onward.take(length));
                let price = random.random_bool(0.4).then(|| *WEIGHTS.choose(random).unwrap());
                if rule.len() >= 3 && known.insert(rule.clone()) {
                    match price {
                        Some(price) => turns.price(&rule, convert(price)).unwrap(),
                        None => turns.ban(&rule).unwrap(),
                    };
                    ruled.rules.push((rule, price));
                }
            }
            if random.random_bool(0.3) {
                ruled.no_through.push(random.random_range(0..count));
                turns.no_through(ruled.no_through.last().unwrap()).unwrap();
            }
            if random.random_bool(0.4) {
                ruled.bans_u_turns = true;
                turns.ban_u_turns();
            }
            graph = graph.with_turns(&turns).unwrap();
        }
        graph
    }

    fn changes(
        random: &mut Random,
        graph: &Graph<W>,
        ruled: &mut Ruled,
        convert: fn(u64) -> W,
    ) -> Changes<W> {
        let mut changes = graph.changes();
        for _ in 0..*[0, 0, 1, 3].choose(random).filter(|_| !graph.edges().is_empty()).unwrap_or(&0) {
            // A query in between must not leave the later changes unseen.
            _ = graph.route(0, 0).changes(&changes).shortest().unwrap();
            let edge = random.random_range(0..graph.edges().len());
            let (id, original) = (EdgeId::new(edge as u32), graph.edges()[edge]);
            match random.random_range(0..4) {
                0 => ruled.closed.push(changes.close_node(original.to).map(|_| original.to.index()).unwrap()),
                1 => {
                    changes.close_edge(id).unwrap();
                    ruled.arcs.iter_mut().for_each(|arcs| arcs.retain(|arc| arc.1 != edge));
                }
                _ => {
                    let raised = whole(original.weight) + 16;
                    changes.raise(id, convert(raised)).unwrap();
                    ruled
                        .arcs
                        .iter_mut()
                        .flatten()
                        .filter(|arc| arc.1 == edge)
                        .for_each(|arc| arc.2 = raised);
                }
            }
        }
        changes
    }

    /// Often on the same edge as another.
    fn place(&self, random: &mut Random, other: Option<Place>) -> Place {
        match (other, self.graph.edges().len(), random.random_range(0..6)) {
            (_, 0, _) | (.., 0..3) => Place::Node(random.random_range(0..self.graph.node_count())),
            (Some(Place::Point(edge, _)), _, 3) => Place::Point(edge, random.random_range(1..4)),
            (_, edges, _) => Place::Point(random.random_range(0..edges), random.random_range(1..4)),
        }
    }

    fn location(&self, place: Place) -> Location {
        match place {
            Place::Node(node) => NodeId::new(node as u32).into(),
            Place::Point(edge, quarters) => {
                self.graph.location_on(EdgeId::new(edge as u32), quarters as f64 / 4.0).unwrap()
            }
        }
    }

    fn route(&self, random: &mut Random, ends: [Place; 2]) -> Route<W> {
        let has_guide = self.graph.coordinates().is_some() || self.graph.index_size().is_some();
        let algorithms = [
            Algorithm::Auto,
            Algorithm::Auto,
            Algorithm::Bidirectional,
            Algorithm::Dijkstra,
            Algorithm::AStar,
        ];
        let route = self.graph.route(self.location(ends[0]), self.location(ends[1])).changes(&self.changes);
        route.algorithm(*algorithms[..4 + usize::from(has_guide)].choose(random).unwrap())
    }

    /// The path must be legal, join the ends and cost what it says.
    fn checked(&self, path: &GraphPath<W>, ends: [Place; 2]) -> Walk {
        let walk = walk_of(path);
        assert_eq!(
            self.ruled.costs_along(&walk).and_then(|costs| costs.last().copied()),
            Some(walk.cost),
            "{walk:?}"
        );
        for (side, end) in ends.into_iter().enumerate() {
            let (node, step) =
                if side == 0 { (0, 0) } else { (walk.edges.len(), walk.edges.len().wrapping_sub(1)) };
            let own = match walk.skipped[side] {
                0 => Place::Node(walk.nodes[node]),
                skipped => {
                    let is_forward = self.ruled.tails[walk.edges[step]] == walk.nodes[step];
                    Place::Point(
                        walk.edges[step],
                        if is_forward == (side == 0) { skipped } else { 4 - skipped },
                    )
                }
            };
            assert_eq!(own, end, "{walk:?}");
        }
        walk
    }

    fn ask_shortest(&self, random: &mut Random, ends: [Place; 2], least: Option<u64>) {
        let ceiling = least
            .filter(|_| random.random_bool(0.3))
            .map(|least| (least + random.random_range(0..3)).saturating_sub(1));
        let route = ceiling.map(self.convert).into_iter().fold(self.route(random, ends), Route::max_cost);
        let expected = match least {
            Some(least) if ceiling.is_some_and(|most| least > most) => Err(Error::Stopped(Reason::Cost)),
            least => least.ok_or(Error::Unreachable),
        };
        // A float's ceiling has room for rounding, which such large costs would fit in.
        if ceiling.is_none_or(|most| most < 1_000_000) {
            let cost = |path: GraphPath<W>| self.checked(&path, ends).cost;
            assert_eq!(route.clone().shortest().unwrap().found().map(cost), expected);
            assert_eq!(route.clone().shortest_observed(|_| ()).unwrap().found().map(cost), expected);
            assert_eq!(route.cost().unwrap().found().map(whole), expected);
        }
        match self
            .route(random, ends)
            .limits(Limits::new().expansions(random.random_range(0..9)))
            .shortest()
            .unwrap()
        {
            Outcome::Stopped { best, lower_bound, .. } => {
                assert!(best.is_none_or(|path| Some(self.checked(&path, ends).cost) >= least));
                assert!(lower_bound.zip(least).is_none_or(|(bound, least)| whole(bound) <= least));
            }
            outcome => assert_eq!(outcome.found().ok().map(|path| whole(path.cost)), least),
        }
        let routes = self.route(random, ends).alternatives(3).unwrap().found().unwrap_or_default();
        let walks = Vec::from_iter(routes.iter().map(|route| self.checked(&route.path, ends)));
        assert!(walks.is_sorted_by_key(|walk| walk.cost) && walks.first().map(|walk| walk.cost) == least);
        assert!(walks.iter().all(|walk| walk.cost as f64 <= 1.30001 * walks[0].cost as f64));
        assert_eq!(walks.iter().collect::<HashSet<_>>().len(), walks.len());
    }

    fn listed(
        &self,
        paths: impl Iterator<Item = Result<GraphPath<W>, Error>>,
        ends: [Place; 2],
    ) -> Vec<Walk> {
        let mut walks = Vec::from_iter(paths.map(|path| self.checked(&path.unwrap(), ends)));
        assert!(walks.is_sorted_by_key(|walk| walk.cost));
        walks.sort();
        walks
    }

    fn ask_listings(&self, random: &mut Random, ends: [Place; 2], least: Option<u64>) {
        let ruled = &self.ruled;
        let first = self.listed(self.route(random, ends).paths().take(12), ends);
        assert_eq!(first.first().map(|walk| walk.cost), least);
        assert_eq!(
            first.iter().map(|walk| (&walk.nodes, walk.skipped)).collect::<HashSet<_>>().len(),
            first.len()
        );
        if let Some(most) = least.map(|least| least + 16).filter(|&most| most < 1_000_000)
            && let Some(all) = ruled.all(ends, |walk, _| walk.cost <= most && walk.edges.len() < 30)
            && all.iter().all(|walk| walk.edges.len() < 14)
            && ruled.arcs.iter().flatten().all(|arc| arc.2 > 0)
        {
            assert_eq!(
                self.listed(self.route(random, ends).max_cost((self.convert)(most)).walks(), ends),
                all
            );
        }
        let is_loopless = |walk: &Walk, is_whole| {
            ruled.passes_no_end(walk, ends, is_whole) && ruled.has_no_needless_loop(walk)
        };
        let Some(all) = ruled.all(ends, is_loopless) else { return };
        let listed = self.listed(self.route(random, ends).parallel_edges(true).paths().take(5000), ends);
        // A longer rule can tell apart two visits that the plain test takes for the same.
        if ruled.rules.iter().all(|(rule, _)| rule.len() == 3) {
            assert_eq!(listed, all);
        } else if listed.len() < 5000 {
            assert!(
                all.iter().all(|walk| listed.binary_search(walk).is_ok())
                    && listed.is_sorted_by(|a, b| a < b)
            );
        }
    }

    fn ask_reach(&self, random: &mut Random, sources: &[Place], other: Place) {
        let (is_backward, ceiling) =
            (random.random(), random.random_bool(0.5).then(|| random.random_range(0..60)));
        let query = self
            .graph
            .reach(sources.iter().map(|&it| self.location(it)))
            .backward(is_backward)
            .changes(&self.changes);
        let reach = ceiling
            .into_iter()
            .fold(query, |query, most| query.max_cost((self.convert)(most)))
            .solve()
            .unwrap()
            .found()
            .unwrap();
        let ends = |source, end| if is_backward { [end, source] } else { [source, end] };
        let least = |end| {
            let costs = sources
                .iter()
                .map(|&source| ends(source, end))
                .filter_map(|[from, to]| self.ruled.distance(from, to));
            costs.min().filter(|&cost| ceiling.is_none_or(|most| cost <= most))
        };
        assert_eq!(reach.path_to(self.location(other)).unwrap().map(|path| whole(path.cost)), least(other));
        let (dag, step) = (reach.dag(), self.graph.node_count().div_ceil(6));
        for (node, id) in
            (0..self.graph.node_count()).step_by(step).map(|node| (node, NodeId::new(node as u32)))
        {
            assert_eq!(reach.cost(id).map(whole), least(Place::Node(node)));
            assert_eq!(
                [reach.nodes().contains(&id), dag.count(id) != PathCount::Exact(0)],
                [reach.cost(id).is_some(); 2]
            );
            let Some(path) = reach.path(id) else { continue };
            let source = sources
                .iter()
                .find(|&&source| Some(self.location(source)) == reach.source_location(id))
                .unwrap();
            assert_eq!(
                Some(self.checked(&path, ends(*source, Place::Node(node))).cost),
                reach.cost(id).map(whole)
            );
        }
    }

    fn ask_many(&self, random: &mut Random, places: &[Place]) {
        let locations = Vec::from_iter(places.iter().map(|&place| self.location(place)));
        let (rows, columns) = (random.random_range(1..=places.len()), random.random_range(1..=places.len()));
        let matrix = self
            .graph
            .matrix(&locations[..rows], &locations[..columns])
            .changes(&self.changes)
            .solve()
            .unwrap();
        let pairs = Vec::from_iter((0..rows).flat_map(|row| (0..columns).map(move |column| (row, column))));
        for &(row, column) in &pairs {
            assert_eq!(matrix.get(row, column).map(whole), self.ruled.distance(places[row], places[column]));
        }
        let trips = pairs.iter().map(|&(row, column)| (locations[row], locations[column], 2.0));
        let load = self.graph.load(trips).changes(&self.changes).solve().unwrap();
        let is_lost = |&trip: &usize| {
            matrix.get(pairs[trip].0, pairs[trip].1).is_none()
                && places[pairs[trip].0] != places[pairs[trip].1]
        };
        assert_eq!(load.unreachable, Vec::from_iter((0..pairs.len()).filter(is_lost)));
        assert_eq!(
            load.cost,
            pairs
                .iter()
                .filter_map(|&(row, column)| matrix.get(row, column))
                .map(|it| 2.0 * it.to_f64())
                .sum()
        );
        if self.ruled.rules.iter().all(|(_, price)| price.is_none())
            && locations.iter().all(|it| it.along().is_none())
        {
            let weight = |edge| self.changes.weight(EdgeId::new(edge)).map_or(0.0, W::to_f64);
            assert_eq!(load.cost, (0..).zip(&load.flows).map(|(edge, flow)| flow * weight(edge)).sum());
        }
        let Ok(tour) = self.graph.tour(&locations).changes(&self.changes).solve().unwrap().found() else {
            return;
        };
        let legs = tour.legs.iter().zip(tour.order.iter().zip(tour.order.iter().cycle().skip(1)));
        let costs = legs.map(|(leg, (&from, &to))| self.checked(leg, [places[from], places[to]]).cost);
        assert_eq!(costs.sum::<u64>(), whole(tour.cost));
        let path = tour.path.unwrap();
        assert!(
            path.nodes.windows(2).zip(&path.edges).all(|(step, edge)| self
                .graph
                .edges_between(step[0], step[1])
                .unwrap()
                .contains(edge))
        );
    }
}

fn run<W: Cost>(convert: fn(u64) -> W) {
    let rounds = std::env::var("SUNWARD_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap());
    for seed in 0..120 * rounds {
        println!("seed {seed}");
        let random = &mut Random::seed_from_u64(seed);
        let case = Case::draw(random, if seed % 25 == 0 { Shape::Town } else { Shape::Tiny }, convert);
        let mut places = vec![case.place(random, None)];
        (0..3).for_each(|last| places.push(case.place(random, Some(places[last]))));
        for ends in places.windows(2).map(|pair| [pair[0], pair[1]]) {
            let least = case.ruled.distance(ends[0], ends[1]);
            case.ask_shortest(random, ends, least);
            case.ask_listings(random, ends, least);
        }
        case.ask_reach(random, &places[..1 + seed as usize % 3], places[3]);
        case.ask_many(random, &places);
    }
}

#[test]
fn integers_obey_turn_rules() {
    run(|weight| weight);
}

#[test]
fn floats_obey_turn_rules() {
    run(|weight| weight as f64);
}

#[test]
fn dead_ends_along_a_street_make_no_further_paths() {
    let street = (0..300).flat_map(|house| [(house, house + 1, 4u64), (house, 1000 + house, 1)]);
    let town = Graph::undirected(street).unwrap();
    let town = town.with_turns(town.turns().ban_u_turns()).unwrap();
    let paths = town.route(0, 300).limits(Limits::new().expansions(2_000_000)).paths();
    assert_eq!(Vec::from_iter(paths.costs()), [Ok(1200)]);
}

#[test]
fn a_general_search_refuses_turn_rules_and_so_do_changes_made_without_them() {
    let plain = Graph::directed([(0, 1, 1u64), (1, 2, 1)]).unwrap();
    let ruled = plain.with_turns(plain.turns().ban([0, 1, 2]).unwrap()).unwrap();
    let query = Query::between(&ruled, NodeId::new(0), NodeId::new(2));
    assert!(matches!(sunward::search::Searcher::new().search(query), Err(Error::Invalid(_))));
    assert!(matches!(ruled.route(0, 2).changes(&plain.changes()).shortest(), Err(Error::Invalid(_))));
}
