//! Files of other kinds, and saving over a file.

use sunward::graph::Names;
use sunward_io::{MapOptions, Source, StopsOptions, read_boards, read_map, read_nodes, read_stops};

use crate::read;

#[test]
fn every_reader_names_a_kind_that_it_cannot_read() {
    let entry = |name: &str| [&b"PK\x03\x04"[..], &[0; 26], name.as_bytes(), &[0; 40]].concat();
    for (start, called) in [
        (&entry("roads.csv")[..], "a zip archive; unpack it"),
        (&entry("xl/workbook.xml"), "an .xlsx workbook; save the sheet as CSV"),
        (b"\xfd7zXZ\0\0\x04", "compressed with xz; decompress"),
        (b"BZh91AY&SY\x9c\x11\0\0", "compressed with bzip2"),
        (b"\x28\xb5\x2f\xfd\x04\x58", "compressed with zstd"),
        (b"PAR1\x15\x04\x15\x20", "a Parquet file"),
        (b"\0\0\0\x0d\x0a\x09OSMHeader\x18", "an OpenStreetMap PBF file"),
    ] {
        let source = || Source::new("f", start);
        let as_graph = (!called.contains("OpenStreetMap")).then(|| read(start));
        for message in as_graph.into_iter().chain([
            read_map(source(), &MapOptions::new()).unwrap_err().to_string(),
            read_stops(source(), &StopsOptions::new()).unwrap_err().to_string(),
            read_boards(source(), None).unwrap_err().to_string(),
            read_nodes(source(), &Names::new()).unwrap_err().to_string(),
        ]) {
            assert!(message.starts_with(&format!("f: this is {called}")), "{message}");
        }
    }
    assert!(read(b"\x89PNG\r\n\x1a\n\0\0").starts_with("f: this is a PNG image"));
    for name in ["PAR1", "BZh", "BMW", "SQLite"] {
        assert_eq!(read(format!("{name} b 1")), format!("{name}>b:1"));
    }
}

#[cfg(unix)]
#[test]
fn saving_keeps_permissions() {
    use std::os::unix::fs::PermissionsExt;

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("costs.csv");
    std::fs::write(&path, "old").unwrap();
    for mode in [0o600, 0o666, 0o755, 0o440] {
        std::fs::set_permissions(&path, PermissionsExt::from_mode(mode)).unwrap();
        sunward_io::save(&path, |out| write!(out, "{mode}")).unwrap();
        assert_eq!(path.metadata().unwrap().permissions().mode() & 0o7777, mode);
        assert_eq!(std::fs::read_to_string(&path).unwrap(), mode.to_string());
    }
}
