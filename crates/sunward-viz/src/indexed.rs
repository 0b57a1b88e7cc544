//! The images that an SVG holds.

use base64::prelude::{BASE64_STANDARD, Engine};

/// An image of indices into a palette, as a PNG in base 64. Each pixel is repeated `zoom` times each way, for
/// viewers that blur what they enlarge.
pub fn png(pixels: &[u8], [width, height]: [u32; 2], zoom: u32, palette: &[([u8; 3], u8)]) -> String {
    let mut data = Vec::new();
    for row in pixels.chunks(width as usize) {
        let row = Vec::from_iter(row.iter().flat_map(|&pixel| std::iter::repeat_n(pixel, zoom as usize)));
        (0..zoom).for_each(|_| data.extend(&row));
    }
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width * zoom, height * zoom);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(Vec::from_iter(palette.iter().flat_map(|(colour, _)| *colour)));
    encoder.set_trns(Vec::from_iter(palette.iter().map(|(_, opacity)| *opacity)));
    encoder.set_filter(png::Filter::NoFilter);
    let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(&data));
    debug_assert!(written.is_ok(), "only sizes that disagree can fail in memory");
    BASE64_STANDARD.encode(file)
}
