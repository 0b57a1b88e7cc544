//! Writing a large table so that Ctrl-C stops it.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::time::Instant;

use sunward::Reason;

use crate::interrupt;
use crate::notes::remark;
use crate::report::{Exit, StoppedBy, report_stop};

/// A writer that fails after Ctrl-C.
pub struct Interruptible<'a>(&'a mut dyn Write);

impl Write for Interruptible<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // Writers retry an error of the kind `Interrupted`.
        if interrupt::happened() { Err(io::Error::other("cancelled")) } else { self.0.write(bytes) }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// Writes to `file`, or else to standard output. After Ctrl-C the file is as it was.
pub fn write_table(
    file: Option<&PathBuf>,
    began: Instant,
    json: bool,
    content: impl FnOnce(&mut BufWriter<Interruptible<'_>>) -> io::Result<()>,
) -> anyhow::Result<Exit> {
    let write = |out: &mut dyn Write| {
        let mut out = BufWriter::new(Interruptible(out));
        content(&mut out)?;
        out.flush()
    };
    let written: anyhow::Result<()> = match file {
        Some(path) => sunward_io::save(path, write).map_err(Into::into),
        None => write(&mut io::stdout().lock()).map_err(Into::into),
    };
    match written {
        Ok(()) => Ok(Exit::Answered),
        Err(error) if !interrupt::happened() => Err(error),
        Err(_) if file.is_some() => report_stop(Reason::Cancelled, began.elapsed(), json),
        Err(_) => {
            remark(format_args!("{}; the output is incomplete", StoppedBy(Reason::Cancelled)));
            Ok(Exit::Interrupted)
        }
    }
}
