//! The formats that a drawing can take.

use std::path::Path;

use sunward::Error;

use crate::{Drawing, page, picture};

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

impl Drawing {
    /// The picture.
    pub fn svg(&self) -> String {
        picture::compose(self)
    }

    /// The replay page. It loads nothing from elsewhere.
    pub fn html(&self) -> String {
        page::compose(self)
    }

    /// For the playground, which has the page's viewer already: its markup and its data.
    #[doc(hidden)]
    pub fn scene(&self) -> [String; 2] {
        page::scene(self)
    }

    /// The content of a file. A PNG's font is built in; the system's are read only for scripts that it lacks.
    ///
    /// # Errors
    /// [`Error::Invalid`] if the picture cannot be turned into pixels.
    pub fn render(&self, format: Format) -> Result<Vec<u8>, Error> {
        match format {
            Format::Svg => Ok(self.svg().into_bytes()),
            #[cfg(feature = "png")]
            Format::Png => crate::raster::png_of(&self.svg()),
            #[cfg(not(feature = "png"))]
            Format::Png => Err(Error::Invalid("a PNG needs the feature `png` of sunward-viz".into())),
            Format::Html => Ok(self.html().into_bytes()),
        }
    }
}
