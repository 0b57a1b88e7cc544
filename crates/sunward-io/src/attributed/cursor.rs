//! A place in some text, with its line.

#[derive(Clone)]
pub(super) struct Cursor<'a> {
    pub rest: &'a str,
    pub line: u64,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, line: 1 }
    }

    /// Passes over so many bytes, and returns them.
    pub fn take(&mut self, count: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(count);
        (self.rest, self.line) = (rest, self.line + taken.bytes().filter(|&it| it == b'\n').count() as u64);
        taken
    }

    pub fn take_while(&mut self, is_wanted: impl Fn(char) -> bool) -> &'a str {
        self.take(self.rest.find(|it| !is_wanted(it)).unwrap_or(self.rest.len()))
    }

    /// Passes over spaces and comments, which each begin with the first of a pair of marks and end with the second.
    pub fn skip_blanks(&mut self, comments: &[[&str; 2]]) {
        loop {
            self.take_while(char::is_whitespace);
            let Some([start, end]) = comments.iter().find(|[start, _]| self.rest.starts_with(start)) else {
                return;
            };
            self.take(start.len());
            match *end {
                "\n" => self.take_while(|it| !matches!(it, '\n' | '\r')),
                _ => self.take(self.rest.find(end).map_or(self.rest.len(), |at| at + end.len())),
            };
        }
    }

    /// Passes over a mark, if that comes next.
    pub fn eat(&mut self, mark: &str) -> bool {
        self.rest.starts_with(mark) && !self.take(mark.len()).is_empty()
    }

    /// Says what is here, in place of what should be.
    pub fn instead_of(&self, wanted: &str) -> String {
        match self.rest.split_whitespace().next() {
            Some(word) => format!("{} stands where {wanted} should; correct it", crate::error::quoted(word)),
            None => format!("the file ends where {wanted} should come; is it cut off?"),
        }
    }
}
