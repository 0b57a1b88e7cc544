//! The index, against fast_paths and petgraph.

use std::path::Path;

use crate::graphs::{BAY, each_query, queries, read};
use crate::measure::{mean, timed};

pub fn probe(data: &Path) -> anyhow::Result<()> {
    let (f, q) = match std::env::var("G").as_deref() {
        Ok("g") => ("graphs/p2p-Gnutella31.txt", "gnutella31"),
        Ok("b") => ("graphs/bremen_dist.gr", "bremen_dist"),
        _ => (BAY, "BAY"),
    };
    let bay = read(&data.join(f))?;
    let pairs = queries(data, q, &bay)?;
    let (p, t) = timed(|| bay.prepare());
    let p = p?;
    print!("prep {t:.3} {:?} ", p.index_size().unwrap());
    let reps: u32 = std::env::var("R").map_or(10000, |r| r.parse().unwrap());
    let node =
        |i: u32| sunward::graph::NodeId::new((i.wrapping_mul(2654435761) >> 3) % bay.node_count() as u32);
    let many: Vec<_> = (0..reps).map(|i| (node(i), node(i * 7 + 1000003))).collect();
    for (g, pairs) in [(&p, &pairs), (&p, &many)] {
        let c = pairs.len() as u64;
        let (mut e, mut ge, mut l) = (0, 0, 0);
        let ts: Vec<f64> = pairs
            .iter()
            .map(|&(a, b)| {
                let (o, t) = timed(|| g.route(a, b).shortest().unwrap());
                e += o.stats().expanded;
                ge += o.stats().generated;
                l += o.found().map_or(0, |p| p.edges.len());
                t
            })
            .collect();
        print!("q {:.1}us ({} {} {}) ", mean(&ts) * 1e6, e / c, ge / c, l as u64 / c);
    }
    println!();
    if std::env::var("M").is_ok() {
        let ts: Vec<f64> = pairs
            .iter()
            .map(|&(a, b)| {
                let (o, t) = timed(|| bay.route(a, b).shortest().unwrap());
                assert_eq!(
                    o.found().map(|p| p.cost),
                    p.route(a, b).shortest().unwrap().found().map(|p| p.cost)
                );
                t
            })
            .collect();
        println!("plain {:.1}us", mean(&ts) * 1e6);
        println!("k100 {:.3}ms", 1e3 * mean(&each_query(&pairs, 100, |(a, b)| p.route(a, b).paths())?));
        for (g, c) in [(&p, 200), (&bay, 40)] {
            let mut h = [0; 5];
            let ts: Vec<f64> = pairs[..c.min(pairs.len())]
                .iter()
                .map(|&(a, b)| {
                    let (o, t) = timed(|| g.route(a, b).alternatives(3).unwrap());
                    h[o.found().map_or(0, |r| r.len())] += 1;
                    t
                })
                .collect();
            println!("alt {:.3}ms {h:?}", mean(&ts) * 1e3);
        }
        let n: Vec<_> = (0..2000)
            .map(|i: u32| sunward::graph::NodeId::new(i.wrapping_mul(2654435761) % bay.node_count() as u32))
            .collect();
        println!(
            "table {:.3}",
            rayon::ThreadPoolBuilder::new()
                .num_threads(1)
                .build()?
                .install(|| timed(|| p.matrix(&n[..1000], &n[1000..]).solve()).1)
        );
    }
    Ok(())
}
