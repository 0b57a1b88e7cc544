//! Naming a file of a kind that no reader of text can read.

use infer::MatcherType;

/// How much of a file tells its kind.
pub(crate) const TELLING_BYTES: usize = 8 << 10;

/// What a file that begins so is and what to do about it, unless it may be text.
pub(crate) fn refusal(start: &[u8]) -> Option<String> {
    // Text may begin with the same letters, such as BM or PAR1, but has no such bytes.
    if !start.iter().any(|&byte| byte < b'\t') {
        return None;
    }
    const AS_CSV: &str = "save its table as CSV";
    const DECOMPRESS: &str = "decompress it first, since only gzip is read as it is";
    let mut kinds = infer::Infer::new();
    kinds.add("application/vnd.apache.parquet", "parquet", |it| it.starts_with(b"PAR1"));
    kinds.add("application/vnd.apache.arrow.file", "arrow", |it| it.starts_with(b"ARROW1"));
    kinds.add("application/x-npy", "npy", |it| it.starts_with(b"\x93NUMPY"));
    kinds.add("application/x-osm+pbf", "pbf", |it| it.get(6..15) == Some(b"OSMHeader"));
    let kind = kinds.get(start)?;
    let (called, remedy) = match (kind.extension(), kind.matcher_type()) {
        ("zip", _) => ("a zip archive".into(), "unpack it, or if it is a workbook, save the sheet as CSV"),
        (name @ ("tar" | "7z" | "rar"), _) => (format!("a {name} archive"), "unpack it first"),
        ("zst", _) => ("compressed with zstd".into(), DECOMPRESS),
        ("bz2", _) => ("compressed with bzip2".into(), DECOMPRESS),
        (name @ ("xz" | "lz4"), _) => (format!("compressed with {name}"), DECOMPRESS),
        ("gz", _) => ("gzipped twice".into(), "decompress it once"),
        (name @ ("xlsx" | "ods"), _) => (format!("an .{name} workbook"), "save the sheet as CSV"),
        ("parquet", _) => ("a Parquet file".into(), AS_CSV),
        ("arrow", _) => ("an Arrow file".into(), AS_CSV),
        ("npy", _) => ("a NumPy array".into(), "save it as text, with numpy.savetxt"),
        ("sqlite", _) => ("an SQLite database".into(), AS_CSV),
        ("pbf", _) => (
            "an OpenStreetMap PBF file".into(),
            "it can only be the graph; a tour on its roads needs a list of stops too",
        ),
        ("pdf", _) if start.starts_with(b"%PDF") => ("a PDF document".into(), AS_CSV),
        (_, MatcherType::Doc) => ("an office document or workbook".into(), AS_CSV),
        (name, MatcherType::Image) => {
            (format!("a {} image", name.to_uppercase()), "only a grid map can be read from an image")
        }
        _ => return None,
    };
    Some(format!("this is {called}; {remedy}"))
}
