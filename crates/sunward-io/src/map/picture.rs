//! PNG, BMP and PGM images.

use std::io::{Cursor, Read};

use image::{DynamicImage, GenericImageView, ImageDecoder, ImageFormat, ImageReader, ImageResult};
use sunward::Grid;
use sunward::grid::Cell;

use super::{MapFile, MapFormat, text};
use crate::source::read_error;
use crate::{Error, Source};

/// The most bytes that may come before an image's pixels.
const LONGEST_HEADER: u64 = 16 << 20;
/// More than a pixel takes in any of these formats. What lies beyond is never read.
const MOST_BYTES_A_PIXEL: u64 = 32;

/// How an image is stored.
#[derive(Clone, Copy, PartialEq)]
enum Storage {
    Png,
    Bmp,
    BinaryPnm,
    TextPnm,
    Unsupported(ImageFormat),
}

fn storage(source: &mut Source<'_>) -> Result<Option<Storage>, Error> {
    let start = source.peek(64)?;
    match image::guess_format(&start) {
        Ok(ImageFormat::Png) => return Ok(Some(Storage::Png)),
        // Text may begin with the same letters, such as BM.
        Ok(format) if format != ImageFormat::Pnm && start.windows(2).any(|pair| pair == [0, 0]) => {
            return Ok(Some(if format == ImageFormat::Bmp {
                Storage::Bmp
            } else {
                Storage::Unsupported(format)
            }));
        }
        _ => {}
    }
    let lines = text::beginning(source)?;
    let mut words = lines.iter().flat_map(|line| line.split_whitespace());
    // `P1 P2 5` is an edge.
    let magic = words
        .next()
        .filter(|_| words.next().is_some_and(|next| next.starts_with(|c| "#0123456789".contains(c))));
    Ok(match magic {
        Some("P1" | "P2" | "P3") => Some(Storage::TextPnm),
        Some("P4" | "P5" | "P6") => Some(Storage::BinaryPnm),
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
        // A pixel takes at least a bit, which deflating can shrink 1,032 times. A BMP's run of 255 takes 2 bytes.
        let (format, most_pixels_a_byte) = match storage {
            Some(Storage::Png) => (ImageFormat::Png, 8 * 1032),
            Some(Storage::Bmp) => (ImageFormat::Bmp, 128),
            Some(Storage::BinaryPnm | Storage::TextPnm) => (ImageFormat::Pnm, 8),
            Some(Storage::Unsupported(other)) => {
                let called = format!("{other:?}").to_uppercase();
                return Err(error(format!("this is a {called} image; save it as PNG, BMP or PGM")));
            }
            None => return Err(error("this is not a PNG, BMP or PGM image; save it as one".into())),
        };
        let (_, mut content) =
            if storage == Some(Storage::TextPnm) { source.into_text()? } else { source.into_bytes()? };
        let mut read = |count: u64, bytes: &mut Vec<u8>| {
            content.by_ref().take(count).read_to_end(bytes).map_err(|cause| read_error(&name, &cause))
        };
        let damaged = |cause: String| {
            error(format!(
                "the image is damaged or cut off ({}); copy or save it again",
                cause.trim_end().escape_debug()
            ))
        };
        // The header alone refuses a huge image, and bounds what more is read.
        let mut bytes = Vec::new();
        let is_cut = read(LONGEST_HEADER, &mut bytes)? as u64 == LONGEST_HEADER;
        let (width, height) = decoder(&bytes, format).map(|header| header.dimensions()).map_err(|cause| {
            let limit = if is_cut {
                format!(", or its header is past the limit of {} MiB", LONGEST_HEADER >> 20)
            } else {
                String::new()
            };
            damaged(format!("{}{limit}", cause.to_string().trim_end()))
        })?;
        Grid::check_size(width.into(), height.into())
            .map_err(|cause| error(format!("{cause}; crop the image, or scale it down")))?;
        read(MOST_BYTES_A_PIXEL * u64::from(width * height), &mut bytes)?;

        let decoder = decoder(&bytes, format).map_err(|cause| damaged(cause.to_string()))?;
        // Deep colour has no palette to shrink it.
        let color = decoder.color_type();
        let least_bits = if color.bytes_per_pixel() > color.channel_count() { 16 } else { 1 };
        if u64::from(width * height) * least_bits > bytes.len() as u64 * most_pixels_a_byte {
            return Err(damaged(format!("it is too short for {width} by {height} pixels")));
        }
        let image = DynamicImage::from_decoder(decoder).map_err(|cause| damaged(cause.to_string()))?;
        Ok(Self { name, image })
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
