//! PNG and PGM images.

use std::io::{Cursor, Read};

use image::{DynamicImage, GenericImageView, ImageDecoder, ImageFormat, ImageReader, ImageResult};
use sunward::Grid;
use sunward::grid::{Cell, MAX_CELLS};

use super::{MapFile, MapFormat, text};
use crate::source::read_error;
use crate::{Error, Source};

/// More than the largest grid takes in any of these formats, unless it is padded.
const LARGEST_FILE: u64 = 12 * MAX_CELLS as u64;

/// How an image is stored.
#[derive(Clone, Copy, PartialEq)]
enum Storage {
    Png,
    BinaryPnm,
    TextPnm,
    Unsupported(ImageFormat),
}

fn storage(source: &mut Source<'_>) -> Result<Option<Storage>, Error> {
    let (start, lines) = (source.peek(64)?, text::beginning(source)?);
    let mut words = lines.iter().flat_map(|line| line.split_whitespace());
    // `P1 P2 5` is an edge.
    let magic = words
        .next()
        .filter(|_| words.next().is_some_and(|next| next.starts_with(|c| "#0123456789".contains(c))));
    Ok(match (magic, image::guess_format(&start)) {
        (Some("P1" | "P2" | "P3"), _) => Some(Storage::TextPnm),
        (Some("P4" | "P5" | "P6"), _) => Some(Storage::BinaryPnm),
        (_, Ok(ImageFormat::Png)) => Some(Storage::Png),
        // Text may begin with the same letters, such as BM.
        (_, Ok(other)) if other != ImageFormat::Pnm && start.windows(2).any(|pair| pair == [0, 0]) => {
            Some(Storage::Unsupported(other))
        }
        _ => None,
    })
}

pub(super) fn recognises(source: &mut Source<'_>) -> Result<bool, Error> {
    Ok(storage(source)?.is_some())
}

fn decoder(bytes: &[u8], format: ImageFormat) -> ImageResult<impl ImageDecoder> {
    ImageReader::with_format(Cursor::new(bytes), format).into_decoder()
}

pub(super) struct Picture {
    name: String,
    image: DynamicImage,
}

impl Picture {
    pub fn open(mut source: Source<'_>) -> Result<Self, Error> {
        let (name, storage) = (source.name.clone(), storage(&mut source)?);
        let error = |cause: String| Error::new(&name, None, cause);
        // A pixel takes at least a bit, which deflating can shrink 1,032 times.
        let (format, most_pixels_a_byte) = match storage {
            Some(Storage::Png) => (ImageFormat::Png, 8 * 1032),
            Some(Storage::BinaryPnm | Storage::TextPnm) => (ImageFormat::Pnm, 8),
            Some(Storage::Unsupported(other)) => {
                let called = format!("{other:?}").to_uppercase();
                return Err(error(format!("this is a {called} image; save it as PNG or PGM")));
            }
            None => return Err(error("this is not a PNG or PGM image; save it as one".into())),
        };
        let check_size = |(width, height): (u32, u32)| {
            let checked = Grid::check_size(width.into(), height.into());
            checked.map_err(|cause| error(format!("{cause}; crop the image, or scale it down")))
        };
        // The header alone refuses a huge image, before the rest is read.
        if let Ok(header) = decoder(&source.peek(64 << 10)?, format) {
            check_size(header.dimensions())?;
        }
        let (_, content) =
            if storage == Some(Storage::TextPnm) { source.into_text()? } else { source.into_bytes()? };
        let mut bytes = Vec::new();
        content.take(LARGEST_FILE).read_to_end(&mut bytes).map_err(|cause| read_error(&name, &cause))?;

        let damaged = |cause: String| {
            error(format!(
                "the image is damaged or cut off ({}); copy or save it again",
                cause.trim_end().escape_debug()
            ))
        };
        let decoder = decoder(&bytes, format).map_err(|cause| damaged(cause.to_string()))?;
        let (width, height) = decoder.dimensions();
        check_size((width, height))?;
        // Deep colour has no palette to shrink it.
        let color = decoder.color_type();
        let least_bits = if color.bytes_per_pixel() > color.channel_count() { 16 } else { 1 };
        if u64::from(width * height) * least_bits > bytes.len() as u64 * most_pixels_a_byte {
            return Err(damaged(format!("it is too short for {width} by {height} pixels")));
        }
        let image = DynamicImage::from_decoder(decoder).map_err(|cause| damaged(cause.to_string()))?;
        Ok(Self { name, image })
    }

    pub fn has_alpha(&self) -> bool {
        self.image.color().has_alpha()
    }

    /// The grid in which each cell costs what `cost` makes of its red, green, blue and opacity.
    pub fn grid(&self, cost: impl Fn([u8; 4]) -> f64) -> Result<Grid, Error> {
        let cell = |(x, y): Cell| cost(self.image.get_pixel(x, y).0);
        Grid::from_costs(self.image.width(), self.image.height(), cell)
            .map_err(|error| Error::new(&self.name, None, error))
    }
}

/// A pixel is a wall if, on white paper, it is darker than mid grey.
pub(super) fn read(source: Source<'_>) -> Result<MapFile, Error> {
    let grid = Picture::open(source)?.grid(|pixel| {
        let [red, green, blue, opacity] = pixel.map(u32::from);
        let ink = (3 * 255 - red - green - blue) * opacity;
        if 2 * ink > 3 * 255 * 255 { f64::INFINITY } else { 1.0 }
    })?;
    Ok(MapFile { format: MapFormat::Image, ..MapFile::new(grid) })
}
