//! Moving AI `.map` files.

use sunward::Grid;

use super::text::Text;
use super::{MapFile, MapFormat};
use crate::Error;
use crate::error::quoted;

const HEADER: &str = "begin with the lines \"type octile\", \"height N\", \"width N\" and \"map\"";

fn lower_words(line: &str) -> Vec<String> {
    line.split_whitespace().take(3).map(str::to_lowercase).collect()
}

pub(super) fn recognises(lines: &[String]) -> bool {
    let lines: Vec<_> = lines.iter().map(|line| lower_words(line)).collect();
    let has = |key: &str| lines.iter().any(|words| words.len() == 2 && words[0] == key);
    lines.iter().any(|words| *words == ["type", "octile"])
        || (has("height") && has("width") && lines.iter().any(|words| *words == ["map"]))
}

/// The width and the height.
fn read_header(text: &mut Text<'_>) -> Result<(usize, usize), Error> {
    let (mut width, mut height) = (None, None);
    while let Some((number, line)) = text.next()? {
        let words = lower_words(&line);
        let (side, value) = match Vec::from_iter(words.iter().map(String::as_str))[..] {
            ["width", value] => (&mut width, value),
            ["height", value] => (&mut height, value),
            ["map"] => {
                let missing = || text.error(number, format_args!("the map's size is missing; {HEADER}"));
                let (width, height) = width.zip(height).ok_or_else(missing)?;
                Grid::check_size(width, height).map_err(|error| text.error(number, error))?;
                return Ok((width as usize, height as usize));
            }
            _ => continue,
        };
        let invalid =
            |_| text.error(number, format_args!("{} is not a number of cells; {HEADER}", quoted(value)));
        *side = Some(value.parse().map_err(invalid)?);
    }
    Err(text.lines.file_error(format_args!("the header never ends; {HEADER}")))
}

pub(super) fn read(mut text: Text<'_>) -> Result<MapFile, Error> {
    const REMEDY: &str = "correct the rows or the header";
    let ((width, height), mut walls) = (read_header(&mut text)?, Vec::new());
    while let Some((number, line)) = text.next()? {
        let (row, before) = (line.trim(), walls.len());
        if row.is_empty() {
            continue;
        }
        if before == width * height {
            return Err(text
                .error(number, format_args!("this row is past the header's height of {height}; {REMEDY}")));
        }
        for (x, symbol) in row.chars().enumerate() {
            walls.push(match symbol.to_ascii_uppercase() {
                '.' | 'G' | 'S' => false,
                '@' | 'O' | 'T' | 'W' => true,
                _ => {
                    let legend = "write ., G or S for ground, and @, O, T or W for what blocks it";
                    return Err(
                        text.error(number, format_args!("{symbol:?} at x = {x} is no cell; {legend}"))
                    );
                }
            });
        }
        if row.len() != width {
            let cause = format!("this row has {} cells, but the header's width is {width}", row.len());
            return Err(text.error(number, format_args!("{cause}; {REMEDY}")));
        }
    }
    if walls.len() < width * height {
        let cause =
            format!("the map ends after {} rows, but the header's height is {height}", walls.len() / width);
        return Err(text.lines.error(format_args!("{cause}; {REMEDY}")));
    }
    let grid = Grid::from_walls(width as u32, height as u32, |(x, y)| walls[y as usize * width + x as usize]);
    Ok(MapFile {
        format: MapFormat::MovingAi,
        ..MapFile::new(grid.map_err(|error| text.lines.file_error(error))?)
    })
}
