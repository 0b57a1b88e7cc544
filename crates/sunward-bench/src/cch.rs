//! RoutingKit's customizable contraction hierarchy, as a peer.

use routingkit_cch::{CCH, CCHMetric, CCHQuery, compute_order_inertial};

use crate::measure::{mean, timed};

/// The part that all weights share.
pub struct Cch {
    index: CCH,
    pub ordering_seconds: f64,
    pub building_seconds: f64,
}

/// What one set of weights gave.
pub struct Customized {
    pub seconds: f64,
    /// The mean, with the path built.
    pub query_seconds: f64,
    pub costs: Vec<Option<u64>>,
}

impl Cch {
    /// Orders the nodes by nested dissection with inertial flow, which needs their positions.
    pub fn new(tails: &[u32], heads: &[u32], [x, y]: &[Vec<f32>; 2]) -> Self {
        let (order, ordering_seconds) = timed(|| compute_order_inertial(x.len() as u32, tails, heads, y, x));
        let (index, building_seconds) = timed(|| CCH::new(&order, tails, heads, |_| (), false));
        Self { index, ordering_seconds, building_seconds }
    }

    /// Times a second customization, which reuses the memory of the first, and `pairs` after `warm_up`.
    pub fn customize(&self, weights: Vec<u32>, [pairs, warm_up]: [&[(u32, u32)]; 2]) -> Customized {
        let mut metric = CCHMetric::new(&self.index, weights.clone());
        let seconds = timed(|| metric.reset(weights)).1;
        let mut query = CCHQuery::new(&metric);
        let mut ask = |&(from, to): &(u32, u32)| {
            let ((cost, _path), seconds) = timed(|| {
                query.add_source(from, 0);
                query.add_target(to, 0);
                let result = query.run();
                (result.distance(), result.arc_path())
            });
            (cost.map(u64::from), seconds)
        };
        warm_up.iter().for_each(|pair| _ = ask(pair));
        let (costs, times): (Vec<_>, Vec<_>) = pairs.iter().map(ask).unzip();
        Customized { seconds, query_seconds: mean(&times), costs }
    }
}
