//! Where a reader leaves its notes.

use std::sync::{Arc, Mutex, PoisonError};

use sunward::{Message, Note};

use crate::error::located;

/// The [`Note`]s that reading one [`Source`](crate::Source) leaves. Clones share the list.
#[derive(Clone, Debug, Default)]
pub struct Notes(Arc<Mutex<Vec<Note>>>);

impl Notes {
    /// The notes so far, in the order that they were made.
    pub fn to_vec(&self) -> Vec<Note> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Only the first note of each kind is kept, so that a long file cannot bury the others.
    pub(crate) fn add(&self, code: &'static str, file: &str, line: Option<u64>, text: impl Into<Message>) {
        let mut notes = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if notes.iter().all(|note| note.code != code) {
            notes.push(Note::new(code, located(file, line, text.into())));
        }
    }
}
