//! Boards files and the table cache.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use sunward::puzzle::{Board, Estimator, Puzzle};
use sunward_io::{CacheEvent, Source, TableCache, read_boards};

#[test]
fn boards_come_one_a_line_or_in_a_column() {
    let read =
        |text: &str| read_boards(Source::new("b", text.as_bytes()), None).map_err(|error| error.to_string());
    let expected = vec![Board::ordered(2, 2).unwrap(), "0 1 2 3".parse().unwrap()];
    for text in [
        "1230\n0123",
        "# two boards\r\n1,2,3,0\r\n\r\n_ 1 / 2 3\r\n",
        "Tiles\n1 2 3 0\n0,1,2,3\n",
        "\u{feff}My puzzles\nid;TILES;optimal\n1;1 2 3 0;0\n;;\n2;0,1,2,3;4\n",
        "id,tiles\n1,\"1,2,3,0\"\n2,0123\n",
    ] {
        assert_eq!(read(text).as_ref(), Ok(&expected), "{text:?}");
    }
    assert!(read("1230\n\n1220\n").unwrap_err().starts_with("b:3: tile 2 is repeated"));
    assert!(read("1230\n123456780\n").unwrap_err().starts_with("b:2: a 2x2 board has 4 cells, not 9"));
}

#[test]
fn boards_as_courses_and_solvers_write_them() {
    let read =
        |text: &str| read_boards(Source::new("b", text.as_bytes()), None).map_err(|error| error.to_string());
    let expected: Vec<Board> = vec!["013425786".parse().unwrap(), "123456780".parse().unwrap()];
    for text in [
        "3\n 0  1  3\n 4  2  5\n 7  8  6\n\n3\n\n1 2 3\n4 5 6\n7 8 0",
        "# two\r\n\r\nb 1 3\r\n4 2 5\r\n7 8 6\r\n\r\n\r\n123\r\n456\r\n78_\r\n",
        "// two\n(0, 1, 3, 4, 2, 5, 7, 8, 6)\n[[1,2,3],[4,5,6],[7,8,0]]\n",
        " 1  0 1 3 4 2 5 7 8 6\n 2  1 2 3 4 5 6 7 8 0\n",
        "1. 0 1 3 4 2 5 7 8 6  4 17\n2. 1 2 3 4 5 6 7 8 0  0 1\n",
        "0,1,3,4,2,5,7,8,6,4\n1,2,3,4,5,6,7,8,0,0\n",
    ] {
        assert_eq!(read(text).as_ref(), Ok(&expected), "{text:?}");
    }
    for text in [
        "3\n0 1 3\n4 2 5\n7 8 6\n",
        "3 3\n* 1 3 4 2 5 7 8 6 # four moves",
        "+---+---+---+\n| - | 1 | 3 |\n+---+---+---+\n| 4 | 2 | 5 |\n| 7 | 8 | 6 |\n+---+---+---+",
    ] {
        assert_eq!(text.parse().as_ref(), Ok(&expected[0]), "{text:?}");
        assert_eq!(read(text).as_deref(), Ok(&expected[..1]), "{text:?}");
    }
    for text in ["2 3\n1 2 3\n4 5 0", "3 2\n1 2 3\n4 5 0", "2 3\n1 2 3 4 5 0"] {
        assert_eq!(text.parse(), Board::ordered(3, 2), "{text:?}");
    }
    assert!(read("1 2\n3 0\n\n1 2\n2 0\n").unwrap_err().starts_with("b:4: tile 2 is repeated"));
    assert!("4\n0 1 3\n4 2 5\n7 8 6".parse::<Board>().is_err());
    let source = Source::new("b", "7 1 2 3 0\n".as_bytes());
    let notes = source.notes();
    assert_eq!(read_boards(source, None), Ok(vec![Board::ordered(2, 2).unwrap()]));
    assert_eq!(notes.to_vec()[0].code, "tiles_among_numbers");
}

/// Solves a board with tables from `folder`, and returns what the cache reported.
fn solve_with(folder: &Path) -> Vec<&'static str> {
    let events = Arc::new(Mutex::new(Vec::new()));
    let log = events.clone();
    let cache = TableCache::new(folder).listener(move |event| {
        log.lock().unwrap().push(match event {
            CacheEvent::Building(_) => "building",
            CacheEvent::Damaged(_) => "damaged",
            _ => "not saved",
        });
    });
    let puzzle =
        Puzzle::new(Board::ordered(3, 2).unwrap()).heuristic(Estimator::Patterns).store(Arc::new(cache));
    assert_eq!(puzzle.solve(&"450/123".parse().unwrap()).unwrap().found().unwrap().cost, 21);
    let mut events = events.lock().unwrap().clone();
    events.sort_unstable();
    events.dedup();
    events
}

fn only_file(folder: &Path) -> PathBuf {
    let mut files: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert_eq!(files.len(), 1, "{files:?}");
    files.remove(0)
}

#[test]
fn a_table_is_built_once_and_again_when_damaged() {
    let folder = tempfile::tempdir().unwrap();
    std::thread::scope(|scope| {
        (0..4).for_each(|_| _ = scope.spawn(|| assert!(!solve_with(folder.path()).contains(&"damaged"))))
    });
    assert_eq!(solve_with(folder.path()), [""; 0]);

    let file = only_file(folder.path());
    let intact = fs::read(&file).unwrap();
    for position in 0..intact.len() {
        let mut flipped = intact.clone();
        flipped[position] ^= 4;
        fs::write(&file, if position % 2 == 0 { &flipped } else { &intact[..position] }).unwrap();
        assert_eq!(solve_with(folder.path()), ["building", "damaged"]);
        assert_eq!(fs::read(&file).unwrap(), intact);
    }
}

#[test]
fn an_unwritable_folder_keeps_tables_in_memory() {
    let not_a_folder = tempfile::NamedTempFile::new().unwrap();
    assert_eq!(solve_with(&not_a_folder.path().join("cache")), ["building", "not saved"]);
}

#[test]
fn a_released_table_still_loads() {
    let folder = tempfile::tempdir().unwrap();
    let released = only_file(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/tables-v1"));
    fs::copy(&released, folder.path().join(released.file_name().unwrap())).unwrap();
    assert_eq!(solve_with(folder.path()), [""; 0]);
}
