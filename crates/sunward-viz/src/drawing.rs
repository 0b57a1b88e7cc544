//! A drawing, and the formats that it can take.

use std::fmt;
use std::path::Path;

use sunward::Error;

use crate::sheet::Sheet;
use crate::svg::Svg;
use crate::{page, picture, raster};

/// A kind of file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// A vector picture.
    Svg,
    /// The same picture in pixels.
    Png,
    /// A page that replays the search.
    Html,
}

impl Format {
    /// The format that a file's extension names, in any case.
    ///
    /// # Errors
    /// [`Error::Invalid`] unless it is `.svg`, `.png`, `.html` or `.htm`.
    pub fn from_path(path: impl AsRef<Path>) -> Result<Self, Error> {
        match path.as_ref().extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("svg") => Ok(Self::Svg),
            Some("png") => Ok(Self::Png),
            Some("html" | "htm") => Ok(Self::Html),
            _ => Err(Error::Invalid("a drawing's name must end in .svg, .png or .html".into())),
        }
    }
}

/// Something to show, laid out and ready for any [`Format`]. The same input gives the same bytes.
#[derive(Clone)]
#[must_use]
pub struct Drawing {
    pub(crate) title: String,
    pub(crate) caption: String,
    /// What several sheets use, such as the map.
    pub(crate) shared: Svg,
    pub(crate) sheets: Vec<Sheet>,
}

impl Drawing {
    pub(crate) fn new(title: String, sheets: Vec<Sheet>, shared: Svg) -> Self {
        Self { title, caption: String::new(), shared, sheets }
    }

    /// Replaces the heading.
    pub fn title(self, title: impl Into<String>) -> Self {
        Self { title: title.into(), ..self }
    }

    /// Sets a line beneath the heading, such as how the search ended.
    pub fn caption(self, caption: impl Into<String>) -> Self {
        Self { caption: caption.into(), ..self }
    }

    /// The picture.
    pub fn svg(&self) -> String {
        picture::compose(self)
    }

    /// The replay page. It loads nothing from elsewhere.
    pub fn html(&self) -> String {
        page::compose(self)
    }

    /// The content of a file. A PNG's font is built in; the system's are read only for scripts that it lacks.
    ///
    /// # Errors
    /// [`Error::Invalid`] if the picture cannot be turned into pixels.
    pub fn render(&self, format: Format) -> Result<Vec<u8>, Error> {
        match format {
            Format::Svg => Ok(self.svg().into_bytes()),
            Format::Png => raster::png_of(&self.svg()),
            Format::Html => Ok(self.html().into_bytes()),
        }
    }
}

impl fmt::Debug for Drawing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Drawing").field("title", &self.title).finish_non_exhaustive()
    }
}
