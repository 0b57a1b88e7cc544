//! Puzzle tables kept on disk. The format is in `docs/formats.md`.

use std::fmt;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use sunward::puzzle::TableStore;

use crate::atomic;

const MAGIC: &[u8; 8] = b"SUNWTABL";
const VERSION: u32 = 1;

/// Something that a user may want to hear about.
#[derive(Debug)]
#[non_exhaustive]
pub enum CacheEvent<'a> {
    /// This much of the missing tables is built, from 0 to 1.
    Building(f64),
    /// This file is damaged, and its table will be built again.
    Damaged(&'a Path),
    /// A table could not be saved in this folder, and is kept in memory only.
    NotSaved(&'a Path, &'a io::Error),
}

/// A folder of pattern databases, for [`Puzzle::store`](sunward::puzzle::Puzzle::store).
///
/// Files are checksummed and replaced atomically. Processes that race build the same bytes, so either may win.
///
/// ```no_run
/// use std::sync::Arc;
/// use sunward::puzzle::{Board, Puzzle};
///
/// let puzzle = Puzzle::new(Board::ordered(4, 4)?).store(Arc::new(sunward_io::TableCache::for_user()));
/// # Ok::<(), sunward::Error>(())
/// ```
pub struct TableCache {
    folder: PathBuf,
    listener: Box<dyn Fn(CacheEvent<'_>) + Send + Sync>,
}

impl TableCache {
    /// A cache in `folder`, which is made when first needed.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into(), listener: Box::new(|_| ()) }
    }

    /// The folder that `SUNWARD_CACHE` names, or else `sunward` in the user's cache folder.
    pub fn for_user() -> Self {
        let chosen = std::env::var_os("SUNWARD_CACHE").filter(|folder| !folder.is_empty()).map(PathBuf::from);
        Self::new(
            chosen.unwrap_or_else(|| dirs::cache_dir().unwrap_or_else(|| ".cache".into()).join("sunward")),
        )
    }

    /// Calls `listener` with each [`CacheEvent`].
    #[must_use]
    pub fn listener(self, listener: impl Fn(CacheEvent<'_>) + Send + Sync + 'static) -> Self {
        Self { listener: Box::new(listener), ..self }
    }

    fn path(&self, key: &str) -> PathBuf {
        self.folder.join(format!("{key}.table"))
    }
}

/// The checksum covers the key, so that a renamed file is not taken for another table.
fn header(key: &str, bytes: &[u8]) -> Vec<u8> {
    let mut checksum = crc32fast::Hasher::new();
    checksum.update(key.as_bytes());
    checksum.update(bytes);
    [
        &MAGIC[..],
        &VERSION.to_le_bytes(),
        &checksum.finalize().to_le_bytes(),
        &(bytes.len() as u64).to_le_bytes(),
    ]
    .concat()
}

impl TableStore for TableCache {
    fn load(&self, key: &str, words: &mut [u64]) -> bool {
        let path = self.path(key);
        let Ok(mut file) = File::open(&path) else { return false };
        let (mut found, bytes) = ([0; 24], bytemuck::cast_slice_mut(words));
        let intact = file.read_exact(&mut found).and_then(|()| file.read_exact(bytes)).is_ok()
            && header(key, bytes) == found;
        if !intact {
            (self.listener)(CacheEvent::Damaged(&path));
        }
        words.iter_mut().for_each(|word| *word = u64::from_le(*word));
        intact
    }

    fn save(&self, key: &str, words: &[u64]) {
        let swapped: Vec<u64>;
        let bytes: &[u8] = if cfg!(target_endian = "big") {
            swapped = words.iter().map(|word| word.to_le()).collect();
            bytemuck::cast_slice(&swapped)
        } else {
            bytemuck::cast_slice(words)
        };
        let write = || {
            atomic::write(&self.path(key), |out| {
                out.write_all(&header(key, bytes)).and_then(|()| out.write_all(bytes))
            })
        };
        if let Err(error) = fs::create_dir_all(&self.folder).and_then(|()| write()) {
            (self.listener)(CacheEvent::NotSaved(&self.folder, &error));
        }
    }

    fn building(&self, fraction: f64) {
        (self.listener)(CacheEvent::Building(fraction));
    }
}

impl fmt::Debug for TableCache {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TableCache").field("folder", &self.folder).finish_non_exhaustive()
    }
}
