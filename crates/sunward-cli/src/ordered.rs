//! A batch of queries on several threads, printed in input order with bounded memory.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use crate::interrupt;
use crate::report::Exit;

/// The query whose turn it is prints whenever it has this much.
const CHUNK: usize = 64 << 10;
/// A query ahead of its turn waits once it, or all the finished ones together, hold this much.
const MOST_HELD: usize = 16 << 20;

#[derive(Default)]
struct Turns {
    /// The query whose output comes next.
    next: usize,
    finished: BTreeMap<usize, Vec<u8>>,
    held: usize,
    /// No query after this one is printed.
    failure: Option<(usize, anyhow::Error)>,
}

impl Turns {
    fn is_abandoned(&self, index: usize) -> bool {
        self.failure.as_ref().is_some_and(|(failed, _)| *failed < index)
    }
}

#[derive(Default)]
struct Board {
    turns: Mutex<Turns>,
    changed: Condvar,
}

impl Board {
    fn lock(&self) -> MutexGuard<'_, Turns> {
        self.turns.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Waits for the query's turn for as long as `must_wait` says so.
    fn wait(&self, index: usize, must_wait: impl Fn(&Turns) -> bool) -> io::Result<MutexGuard<'_, Turns>> {
        let waiting =
            |turns: &mut Turns| turns.next != index && !turns.is_abandoned(index) && must_wait(turns);
        let turns = self.changed.wait_while(self.lock(), waiting).unwrap_or_else(PoisonError::into_inner);
        if turns.is_abandoned(index) { Err(io::Error::other("an earlier query failed")) } else { Ok(turns) }
    }

    fn fail(&self, index: usize, error: anyhow::Error) {
        let mut turns = self.lock();
        if turns.failure.as_ref().is_none_or(|(failed, _)| index < *failed) {
            turns.failure = Some((index, error));
        }
        self.changed.notify_all();
    }
}

/// Where one query writes.
pub struct Output<'a> {
    board: &'a Board,
    index: usize,
    buffer: Vec<u8>,
    flush_at: usize,
}

impl Output<'_> {
    fn finish(self) -> io::Result<()> {
        let mut turns = self.board.wait(self.index, |turns| turns.held > MOST_HELD)?;
        turns.held += self.buffer.len();
        turns.finished.insert(self.index, self.buffer);
        while let Some(ready) = turns.finished.first_key_value().map(|(&index, _)| index)
            && ready == turns.next
            && !turns.is_abandoned(ready)
            && let Some(text) = turns.finished.remove(&ready)
        {
            turns.held -= text.len();
            turns.next += 1;
            self.board.changed.notify_all();
            io::stdout().write_all(&text)?;
        }
        Ok(())
    }
}

impl Write for Output<'_> {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.buffer.extend_from_slice(bytes);
        if self.buffer.len() >= self.flush_at {
            self.flush()?;
        }
        Ok(bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.write(bytes).map(drop)
    }

    /// Prints what is buffered if it is this query's turn.
    fn flush(&mut self) -> io::Result<()> {
        if self.board.wait(self.index, |_| self.buffer.len() > MOST_HELD)?.next == self.index {
            io::stdout().write_all(&self.buffer)?;
            self.buffer.clear();
        }
        self.flush_at = self.buffer.len() + CHUNK;
        Ok(())
    }
}

/// Answers queries `0..count` and returns the batch's exit status, in which "no solution" is an answer.
/// The first error in input order ends the batch, after everything before it is printed.
pub fn batch(
    count: usize,
    threads: usize,
    answer: impl Fn(usize, &mut Output<'_>) -> anyhow::Result<Exit> + Sync,
) -> anyhow::Result<Exit> {
    match run(count, threads, answer)? {
        Exit::NoSolution => Ok(Exit::Answered),
        exit => Ok(exit),
    }
}

/// Answers one query.
pub fn single(answer: impl Fn(&mut Output<'_>) -> anyhow::Result<Exit> + Sync) -> anyhow::Result<Exit> {
    run(1, 1, |_, output| answer(output))
}

fn run(
    count: usize,
    threads: usize,
    answer: impl Fn(usize, &mut Output<'_>) -> anyhow::Result<Exit> + Sync,
) -> anyhow::Result<Exit> {
    let (board, claimed) = (Board::default(), AtomicUsize::new(0));
    let worst = Mutex::new(Exit::Answered);
    let work = || {
        while !interrupt::happened() && board.lock().failure.is_none() {
            let index = claimed.fetch_add(1, Ordering::Relaxed);
            if index >= count {
                break;
            }
            let mut output = Output { board: &board, index, buffer: Vec::new(), flush_at: CHUNK };
            match answer(index, &mut output) {
                Ok(exit) => {
                    let mut worst = worst.lock().unwrap_or_else(PoisonError::into_inner);
                    *worst = exit.max(*worst);
                }
                Err(error) => board.fail(index, error),
            }
            if let Err(error) = output.finish() {
                board.fail(index, error.into());
            }
        }
    };
    sunward::Threads::on_each(if count > 1 { threads } else { 1 }, work);
    if let Some((_, error)) = board.lock().failure.take() {
        return Err(error);
    }
    io::stdout().flush()?;
    let skipped_some = claimed.into_inner() < count;
    Ok(if skipped_some {
        Exit::Interrupted
    } else {
        worst.into_inner().unwrap_or_else(PoisonError::into_inner)
    })
}
