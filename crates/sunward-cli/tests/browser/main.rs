//! The replay page in a real browser. The tests show as ignored where there is no Chromium.

#[cfg(unix)]
mod chromium;
#[cfg(unix)]
mod replay;

use libtest_mimic::Arguments;

fn main() {
    #[cfg(unix)]
    let trials = replay::trials();
    #[cfg(not(unix))]
    let trials = Vec::new();
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}
