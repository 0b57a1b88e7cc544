//! The quadratic assignment problem, for each of the three optimisers.
//!
//! Facilities go to as many sites. The cost is the sum, over all pairs of facilities, of the flow between them
//! times the distance between their sites.

use sunward::optimize::operators::permutations;
use sunward::optimize::rand::Rng;
use sunward::optimize::{
    Annealing, Ants, Breeding, Construction, Genetic, Neighborhood, Random, Solution, seeded,
};
use sunward::{Error, Limits};

pub const METHODS: [&str; 3] = ["anneal", "ants", "genetic"];

/// Each facility's site.
type Sites = Vec<usize>;

pub struct Assignment {
    flows: Vec<Vec<f64>>,
    distances: Vec<Vec<f64>>,
}

impl Assignment {
    /// Reads QAPLIB's format: the size, and then the two matrices.
    pub fn parse(text: &str) -> Option<Self> {
        let numbers: Vec<f64> =
            text.split_whitespace().map(|word| word.parse().ok()).collect::<Option<_>>()?;
        let (&size, cells) = numbers.split_first()?;
        if size < 1.0 || size.fract() != 0.0 || cells.len() as f64 != 2.0 * size * size {
            return None;
        }
        let mut flows: Vec<_> = cells.chunks(size as usize).map(<[f64]>::to_vec).collect();
        let distances = flows.split_off(size as usize);
        Some(Self { flows, distances })
    }

    pub fn solve(&self, method: &str, limits: Limits, seed: u64) -> Result<Solution<Sites>, Error> {
        let random = &mut seeded(seed);
        match method {
            "ants" => Ants::new(self).limits(limits).run(random),
            "genetic" => Genetic::new(self).patience(10).limits(limits).run(random),
            _ => Annealing::new(self, permutations::random(self.size(), random)).limits(limits).run(random),
        }?
        .found()
    }

    fn size(&self) -> usize {
        self.flows.len()
    }

    fn total(&self, sites: &Sites) -> f64 {
        let from = |(flows, &site): (&Vec<f64>, &usize)| {
            flows.iter().zip(sites).map(|(flow, &other)| flow * self.distances[site][other]).sum::<f64>()
        };
        self.flows.iter().zip(sites).map(from).sum()
    }

    /// What exchanging two facilities' sites would add, in linear time.
    fn exchange_delta(&self, sites: &Sites, a: usize, b: usize) -> f64 {
        let (flow, distance, at_a, at_b) = (&self.flows, &self.distances, sites[a], sites[b]);
        let mut delta = (flow[a][a] - flow[b][b]) * (distance[at_b][at_b] - distance[at_a][at_a])
            + (flow[a][b] - flow[b][a]) * (distance[at_b][at_a] - distance[at_a][at_b]);
        for (other, &site) in sites.iter().enumerate().filter(|&(other, _)| other != a && other != b) {
            delta += (flow[a][other] - flow[b][other]) * (distance[at_b][site] - distance[at_a][site])
                + (flow[other][a] - flow[other][b]) * (distance[site][at_b] - distance[site][at_a]);
        }
        delta
    }

    /// Exchanges sites for as long as that helps.
    fn descend(&self, sites: &mut Sites) {
        let mut has_improved = true;
        while std::mem::take(&mut has_improved) {
            for (a, b) in (0..self.size()).flat_map(|a| (0..a).map(move |b| (a, b))) {
                if self.exchange_delta(sites, a, b) < -1e-6 {
                    sites.swap(a, b);
                    has_improved = true;
                }
            }
        }
    }
}

impl Neighborhood for &Assignment {
    type State = Sites;
    type Move = [usize; 2];

    fn cost(&mut self, sites: &Sites) -> f64 {
        self.total(sites)
    }

    fn propose(&mut self, _: &Sites, random: &mut Random) -> [usize; 2] {
        [(); 2].map(|()| random.random_range(0..self.size()))
    }

    fn delta(&mut self, sites: &Sites, &[a, b]: &[usize; 2]) -> f64 {
        self.exchange_delta(sites, a, b)
    }

    fn apply(&self, sites: &mut Sites, &[a, b]: &[usize; 2]) {
        sites.swap(a, b);
    }
}

/// An ant places the facilities in turn. The edge `facility * size + site` puts one at a site.
impl Construction for &Assignment {
    type State = Sites;

    fn edge_count(&self) -> usize {
        self.size() * self.size()
    }

    fn begin(&self, _: &mut Random) -> Sites {
        Vec::new()
    }

    fn candidates(&self, sites: &Sites, edges: &mut Vec<usize>) {
        let free = (0..self.size()).filter(|site| !sites.contains(site));
        edges.extend(free.map(|site| sites.len() * self.size() + site));
    }

    fn take(&self, sites: &mut Sites, edge: usize) {
        sites.push(edge % self.size());
    }

    fn improve(&self, sites: &mut Sites, _: Option<&Sites>, _: &mut Random) {
        self.descend(sites);
    }

    fn cost(&self, sites: &Sites) -> f64 {
        self.total(sites)
    }

    fn edges_used(&self, sites: &Sites, edges: &mut Vec<usize>) {
        edges.extend(sites.iter().enumerate().map(|(facility, site)| facility * self.size() + site));
    }
}

impl Breeding for &Assignment {
    type Genome = Sites;

    fn create(&self, random: &mut Random) -> Sites {
        permutations::random(self.size(), random)
    }

    fn cost(&self, sites: &Sites) -> f64 {
        self.total(sites)
    }

    fn cross(&self, first: &Sites, second: &Sites, random: &mut Random) -> Sites {
        permutations::cross_position(first, second, random)
    }

    fn mutate(&self, sites: &mut Sites, random: &mut Random) {
        permutations::mutate_swap(sites, random);
        self.descend(sites);
    }
}
