//! Whole pictures as PNG.

use resvg::{tiny_skia, usvg};
use sunward::Error;

/// Pixels for each unit of the SVG, as on a dense screen.
const DENSITY: f32 = 2.0;
const MOST_PIXELS: f32 = 24e6;

pub fn png_of(svg: &str) -> Result<Vec<u8>, Error> {
    let failed = |cause: &dyn std::fmt::Display| Error::Invalid(format!("cannot make a PNG: {cause}"));
    // The built-in font has the alphabets of Europe and the Middle East, and common symbols.
    let needs_more = svg.contains(|c| matches!(c, '\u{700}'..'\u{1e00}' | '\u{2c00}'..));
    let font = usvg::FontdbResolver::new(move || fonts(needs_more));
    let resolvers = usvg::Resolvers { font: &font, ..Default::default() };
    let tree = usvg::Tree::from_str(svg, &Default::default(), &resolvers).map_err(|error| failed(&error))?;
    let (width, height) = (tree.size().width(), tree.size().height());
    let scale = DENSITY.min((MOST_PIXELS / (width * height)).sqrt());
    let mut pixels = tiny_skia::Pixmap::new((width * scale) as u32, (height * scale) as u32)
        .ok_or_else(|| failed(&"the picture is too large"))?;
    resvg::render(&tree, tiny_skia::Transform::from_scale(scale, scale), &mut pixels.as_mut());
    pixels.encode_png().map_err(|error| failed(&error))
}

/// The built-in font as the sans-serif one, and on request the system's fonts for what it lacks.
fn fonts(with_system: bool) -> usvg::fontdb::Database {
    let mut fonts = usvg::fontdb::Database::new();
    for font in [dejavu::sans_condensed::regular(), dejavu::sans_condensed::bold()] {
        fonts.load_font_data(font.to_vec());
    }
    let family = fonts.faces().find_map(|face| face.families.first()).map(|(name, _)| name.clone());
    if with_system {
        fonts.load_system_fonts();
    }
    // Loading the system's fonts resets this.
    fonts.set_sans_serif_family(family.unwrap_or_default());
    fonts
}
