//! The bridge and torch: four walkers, one torch, and a bridge that bears two at the slower one's pace.
//!
//! `cargo run -p sunward --example bridge`

use std::convert::Infallible;

use sunward::{Error, Problem, Query, search};

struct Bridge {
    /// Each walker's minutes, slowest last.
    minutes: Vec<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Night {
    /// A bit for each walker who is across.
    across: u32,
    torch_across: bool,
}

impl Problem for Bridge {
    type State = Night;
    type Cost = u32;
    /// The two who cross; one twice, if alone.
    type Label = (usize, usize);
    type Error = Infallible;

    fn successors(
        &self,
        night: &Night,
        mut emit: impl FnMut(Night, u32, (usize, usize)),
    ) -> Result<(), Infallible> {
        let by_the_torch =
            (0..self.minutes.len()).filter(|walker| (night.across >> walker & 1 == 1) == night.torch_across);
        for slower in by_the_torch.clone() {
            for faster in by_the_torch.clone().filter(|&faster| faster <= slower) {
                let next = Night {
                    across: night.across ^ (1 << slower | 1 << faster),
                    torch_across: !night.torch_across,
                };
                emit(next, self.minutes[slower], (faster, slower));
            }
        }
        Ok(())
    }
}

fn main() -> Result<(), Error> {
    let bridge = Bridge { minutes: vec![1, 2, 5, 8] };
    let query = || {
        Query::between(
            &bridge,
            Night { across: 0, torch_across: false },
            Night { across: 0b1111, torch_across: true },
        )
    };
    let waiting = |night: &Night| {
        let across = night.across;
        bridge
            .minutes
            .iter()
            .enumerate()
            .filter(move |(walker, _)| across >> walker & 1 == 0)
            .map(|(_, &minutes)| minutes)
    };

    // Adding up everyone's time is tempting, but two cross at once.
    let everyone = |night: &Night| waiting(night).sum::<u32>();
    println!(
        "Everyone's minutes as the heuristic:\n{}\n",
        search::audit(query().heuristic(everyone), 1_000)?
    );
    let slowest = |night: &Night| waiting(night).max().unwrap_or(0);
    println!("The slowest walker's minutes:\n{}\n", search::audit(query().heuristic(slowest), 1_000)?);

    for plan in search::optimal_solutions(query().heuristic(slowest))? {
        let plan = plan?;
        assert_eq!(plan.cost, 15);
        println!("{} minutes: {:?}", plan.cost, plan.edges);
    }
    Ok(())
}

#[test]
fn runs() -> Result<(), Error> {
    main()
}
