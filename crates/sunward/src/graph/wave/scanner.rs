//! Relaxing the links of a wave's nodes.

use std::hint::select_unpredictable;

use super::{Guide, Label, Queued, Weighing};
use crate::graph::NONE;
use crate::memory::prefetch;
use crate::{Cost, Meter, Reason};

/// A link about to be relaxed.
#[derive(Clone, Copy, Debug)]
struct Step<W> {
    distance: W,
    tail: u32,
    link: u32,
}

#[derive(Debug)]
pub(super) struct Scanner<W> {
    /// With the queue, these are all the nodes whose labels need wiping.
    pub scanned: Vec<u32>,
    steps: Vec<Step<W>>,
    improved: Vec<Queued<W>>,
}

impl<W: Cost> Scanner<W> {
    pub fn new() -> Self {
        Self { scanned: Vec::new(), steps: Vec::new(), improved: Vec::new() }
    }

    /// [`scan`](Self::scan) for a single node, where nothing could be fetched side by side. It counts the expansion,
    /// given the memory that is held elsewhere.
    #[inline(always)]
    pub fn scan_one<G: Guide<W>>(
        &mut self,
        Queued { key, node }: Queued<W>,
        labels: &mut [Label<W>],
        side: impl Weighing<W>,
        guide: &mut G,
        (meter, held): (&mut Meter, usize),
    ) -> Result<&[Queued<W>], Reason> {
        let distance = labels[node as usize].distance;
        self.improved.clear();
        if guide.key(node, distance) == key {
            meter.tick(|| held + size_of_val(&self.scanned[..]))?;
            guide.expanded(node, distance);
            guide.scanned(node, distance);
            meter.generated += side.links().of(node).len() as u64;
            for &link in side.links().of(node) {
                let Some(weight) = side.weigh(node, link) else { continue };
                let through = distance.capped_plus(weight);
                if through < labels[link.node as usize].distance {
                    labels[link.node as usize] = Label { distance: through, parent: node, edge: link.edge };
                    guide.improved(link.node, node, through);
                    self.improved.push(Queued { key: guide.key(link.node, through), node: link.node });
                }
            }
        }
        self.scanned.push(node);
        Ok(self.accepted::<G>(self.improved.len()))
    }

    /// Those of the first `count` improved nodes that the guide has not refused. The rest count as scanned.
    #[inline(always)]
    fn accepted<G: Guide<W>>(&mut self, mut count: usize) -> &[Queued<W>] {
        if G::MAY_REFUSE && self.improved[..count].iter().any(|queued| queued.key == W::UNREACHED) {
            self.improved.truncate(count);
            self.scanned.extend(self.improved.extract_if(.., |it| it.key == W::UNREACHED).map(|it| it.node));
            count = self.improved.len();
        }
        &self.improved[..count]
    }

    /// Relaxes the links of some nodes, and returns the nodes that improved.
    ///
    /// The links are first listed and then relaxed, both without a branch that depends on the data. The
    /// processor so fetches dozens of labels at once, where a plain loop waits for each in turn.
    #[inline]
    pub fn scan<G: Guide<W>>(
        &mut self,
        nodes: &[Queued<W>],
        labels: &mut [Label<W>],
        side: impl Weighing<W>,
        guide: &mut G,
        meter: &mut Meter,
    ) -> &[Queued<W>] {
        /// Links are listed this many at a time, which is all of them for most junctions.
        const GROUP: usize = 4;
        let links = side.links();
        self.scanned.extend(nodes.iter().map(|queued| queued.node));
        let (mut listed, mut stale) = (0, 0);
        for &Queued { key, node } in nodes {
            let distance = labels[node as usize].distance;
            // A node that has been queued again since, with a better key, is left for that turn.
            let current = guide.key(node, distance) == key;
            stale += u64::from(!current);
            if current {
                guide.expanded(node, distance);
            }
            guide.prefetch(node);
            let indices = links.indices(node);
            prefetch(links.all(), indices.start as usize);
            prefetch(links.all(), (indices.end as usize).wrapping_sub(1));
            let degree = select_unpredictable(current, (indices.end - indices.start) as usize, 0);
            let step = |offset: usize| Step {
                distance,
                tail: node,
                link: indices.start.wrapping_add(offset as u32),
            };
            if self.steps.len() < listed + degree + GROUP {
                self.steps.resize(2 * (listed + degree + GROUP), step(0));
            }
            self.steps[listed..listed + GROUP].copy_from_slice(&std::array::from_fn::<_, GROUP, _>(step));
            for offset in GROUP..degree {
                self.steps[listed + offset] = step(offset);
            }
            listed += degree;
        }
        meter.expanded -= stale;
        meter.generated += listed as u64;

        if self.improved.len() < listed {
            self.improved.resize(2 * listed, Queued { key: W::ZERO, node: NONE });
        }
        let (all, improved, mut count) = (links.all(), &mut self.improved[..], 0);
        for step in &self.steps[..listed] {
            prefetch(labels, all[step.link as usize].node as usize);
        }
        for queued in nodes {
            guide.scanned(queued.node, labels[queued.node as usize].distance);
        }
        let spare = labels.len() - 1;
        for step in &self.steps[..listed] {
            let link = all[step.link as usize];
            let Some(weight) = side.weigh(step.tail, link) else { continue };
            let distance = step.distance.capped_plus(weight);
            let better = distance < labels[link.node as usize].distance;
            labels[select_unpredictable(better, link.node as usize, spare)] =
                Label { distance, parent: step.tail, edge: link.edge };
            improved[count] = Queued { key: distance, node: link.node };
            count += usize::from(better);
            if better {
                guide.improved(link.node, step.tail, distance);
            }
        }
        // A guide reads memory of its own, so it is asked only about the nodes that improved.
        guide.prefetch_keys(improved[..count].iter().map(|queued| queued.node));
        for queued in &mut improved[..count] {
            links.prefetch(queued.node);
            queued.key = guide.key(queued.node, queued.key);
        }
        self.accepted::<G>(count)
    }
}
