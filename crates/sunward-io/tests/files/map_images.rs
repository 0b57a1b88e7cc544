//! Images, and ROS maps.

use std::io::{Cursor, Read, repeat};

use image::{ImageFormat, RgbaImage};
use sunward_io::{Error, MapFile, MapOptions, Source, Unknown, read_map};

use crate::maps::{read, spelt};

const YAML: &str = "image: m.img\nresolution: 0.05\norigin: [-1.0, 2, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n";
const GREYS: &[u8] = b"P2\n# a comment\n5 1\n255\n0 50 128 205 254\n";

fn png(pixels: &[[u8; 4]]) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    let image = RgbaImage::from_raw(pixels.len() as u32, 1, pixels.concat()).unwrap();
    image.write_to(&mut bytes, ImageFormat::Png).unwrap();
    bytes.into_inner()
}

fn ros(yaml: &str, image: &[u8], options: &MapOptions) -> Result<MapFile, Error> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("m.img"), image).unwrap();
    std::fs::write(folder.path().join("m.yaml"), yaml).unwrap();
    read_map(Source::open(folder.path().join("m.yaml"))?, options)
}

fn cells(yaml: &str, image: &[u8]) -> String {
    ros(yaml, image, &MapOptions::new()).map_or_else(|error| error.to_string(), |map| spelt(&map))
}

#[test]
fn dark_pixels_are_walls() {
    assert_eq!(read(GREYS), "# # 1 1 1");
    assert_eq!(read(b"P5 2 2 255\n\x00\xff\x80\x7f"), "# 1 / 1 #");
    assert_eq!(read(b"P5 2 1 65535\n\x10\xff\xf0\x00"), "# 1");
    assert_eq!(read("P2 2 1 1 0 1"), "# 1");
    assert_eq!(read(png(&[[0, 0, 0, 255], [0, 0, 0, 0], [255; 4], [0, 0, 200, 255]])), "# 1 1 #");
}

#[test]
fn a_bad_image_is_refused_before_it_is_decoded() {
    assert!(read("P5 60000 60000 255\n").starts_with("f: a grid cannot be 60000 by 60000"));
    assert!(read("P5 16000 16000 255\n").contains("too short for 16000 by 16000"));
    assert!(read(b"\xff\xd8\xff\xe0\0\x10JFIF\0\0").contains("JPEG image; save it as PNG"));
    let whole = png(&[[9; 4]; 3]);
    for length in 8..whole.len() - 20 {
        assert!(read(&whole[..length]).contains("cut off"), "{length}");
    }
}

#[test]
fn occupancy_is_as_map_server_has_it() {
    assert_eq!(cells(YAML, GREYS), "# # # # 1");
    assert_eq!(cells(&YAML.replace("0.196", "'0.25'"), GREYS), "# # # 1 1");
    for negate in ["negate: 1", "negate: true"] {
        assert_eq!(cells(&YAML.replace("negate: 0", negate), GREYS), "1 # # # #");
    }
    assert_eq!(spelt(&ros(YAML, GREYS, &MapOptions::new().unknown(Unknown::Floor)).unwrap()), "# # 1 1 1");
    assert_eq!(cells(&format!("{YAML}mode: Scale"), GREYS), "# # 7.7 1 1");
    assert_eq!(cells(&format!("{YAML}mode: raw"), GREYS), "1 6 # # #");
    let see_through = png(&[[205, 205, 205, 255], [255, 255, 255, 254], [0, 0, 0, 0], [255; 4]]);
    assert_eq!(cells(YAML, &see_through), "# # # 1");
    assert_eq!(
        spelt(&ros(YAML, &see_through, &MapOptions::new().unknown(Unknown::Floor)).unwrap()),
        "1 1 1 1"
    );
    assert_eq!(cells(&format!("{YAML}mode: scale"), &see_through), "1 # # 1");
    // Yellow is light, though the mean of its channels is not.
    assert_eq!(cells(YAML, &png(&[[255, 255, 0, 255]])), "1");
}

#[test]
fn thresholds_are_inclusive() {
    let (yaml, floor) =
        (YAML.replace("0.196", "0").replace("0.65", "1"), MapOptions::new().unknown(Unknown::Floor));
    assert_eq!(cells(&yaml, b"P2 2 1 255 255 254"), "1 #");
    assert_eq!(spelt(&ros(&yaml, b"P2 2 1 255 0 1", &floor).unwrap()), "# 1");
    assert_eq!(cells(&YAML.replace("0.196", "0.2"), b"P2 2 1 255 204 203"), "1 #");
}

#[test]
fn free_unexplored_grey_gets_a_note() {
    let codes = |free, image: &[u8]| {
        let map = ros(&YAML.replace("0.196", free), image, &MapOptions::new()).unwrap();
        Vec::from_iter(map.notes.iter().map(|note| note.code))
    };
    assert_eq!(codes("0.25", GREYS), ["unexplored_is_free"]);
    assert!(codes("0.196", GREYS).is_empty() && codes("0.25", b"P2 2 1 255 0 254").is_empty());
}

#[test]
fn bmp_is_read() {
    let mut bytes = Cursor::new(Vec::new());
    image::GrayImage::from_raw(2, 2, vec![0, 254, 205, 254])
        .unwrap()
        .write_to(&mut bytes, ImageFormat::Bmp)
        .unwrap();
    assert_eq!(cells(YAML, bytes.get_ref()), "# 1 / # 1");
    assert_eq!(read(bytes.get_ref()), "# 1 / 1 1");
}

#[test]
fn no_more_is_read_than_the_header_calls_for() {
    let endless =
        |start: &'static [u8]| read_map(Source::new("f", start.chain(repeat(0xff))), &MapOptions::new());
    assert_eq!(spelt(&endless(b"P5 2 1 255\n\0").unwrap()), "# 1");
    assert!(endless(b"P5 #").unwrap_err().to_string().contains("header is past the limit of 16 MiB"));
    let deep = format!("{YAML}more: {}", "[".repeat(100_000));
    assert!(cells(&deep, GREYS).contains("m.yaml:7: "));
}

#[test]
fn metres_count_up_from_the_bottom_left_and_turn_with_the_yaw() {
    let frame =
        |yaml: &str| ros(yaml, b"P2 4 2 1 1 1 1 1 1 1 1 1", &MapOptions::new()).unwrap().frame.unwrap();
    let (level, turned) = (frame(YAML), frame(&YAML.replace("2, 0]", "2, 1.5707963267949]")));
    let positions = [[-1.0, 2.0], [-0.85, 2.05], [-0.8, 2.0], [-1.0, 1.99], [f64::NAN, 2.0]];
    assert_eq!(positions.map(|it| level.cell(it)), [Some((0, 1)), Some((3, 0)), None, None, None]);
    assert_eq!(turned.cell([-1.07, 2.17]), Some((3, 0)));
    for frame in [level, turned] {
        assert_eq!(frame.cell(frame.position([2.5, 1.5])), Some((2, 1)));
    }
}

#[test]
fn a_fault_in_the_yaml_is_named_with_its_line() {
    for (good, bad, message) in [
        ("m.img", "lost.pgm", "m.yaml:2: there is no image"),
        ("m.img", "m.yaml", "not a PNG, BMP or PGM image"),
        ("0.05", "0", "m.yaml:3: the resolution is not valid"),
        (", 0]", "]", "m.yaml:4: the origin is not valid"),
        ("negate: 0", "negate: 2", "m.yaml:5: negate is \"2\""),
        ("0.65", "65", "m.yaml:6: a threshold is \"65\""),
        ("0.196", "0.7", "m.yaml:7: free_thresh is above"),
        ("free_thresh", "free", "missing field `free_thresh`"),
        ("0.196", "0.2\nmode: binary", "m.yaml:8: the mode is \"binary\""),
    ] {
        let error = cells(&format!("\n{}", YAML.replace(good, bad)), GREYS);
        assert!(error.contains(message), "{error}");
    }
}
