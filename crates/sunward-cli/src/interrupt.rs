//! Ctrl-C.

use std::sync::LazyLock;

use sunward::Cancel;

use crate::report::Exit;

static CANCEL: LazyLock<Cancel> = LazyLock::new(Cancel::new);

/// Makes the first Ctrl-C throw the returned switch, so that results so far are printed. The second
/// ends the process, as the first does until this is called.
pub fn watch() -> &'static Cancel {
    // If no handler can be set, Ctrl-C keeps its usual effect.
    let _ = ctrlc::set_handler(|| {
        if CANCEL.is_cancelled() {
            std::process::exit(Exit::Interrupted.code().into());
        }
        CANCEL.cancel();
    });
    &CANCEL
}

pub fn happened() -> bool {
    CANCEL.is_cancelled()
}
