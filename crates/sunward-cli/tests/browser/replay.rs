//! What someone does with a replay.

use std::path::Path;

use libtest_mimic::Trial;
use serde_json::Value;

use crate::chromium::{self, Browser};

pub fn trials() -> Vec<Trial> {
    let trial = |name: &str, check: fn(&mut Browser)| {
        let test = move || {
            let mut browser = Browser::start(&chromium::find().ok_or("there is no Chromium")?);
            check(&mut browser);
            browser.evaluate("new Promise(requestAnimationFrame)");
            assert_eq!(browser.complaints, [Value::Null; 0]);
            Ok(())
        };
        Trial::test(name, test).with_ignored_flag(chromium::find().is_none())
    };
    vec![
        trial("buttons_and_keys_move_through_the_search", controls),
        trial("the_pointer_shows_costs_and_cells_change_colour", pointer),
        trial("the_queue_leads_to_each_arrival", queue),
        trial("hostile_names_stay_text", hostile_names),
        trial("every_kind_of_page_plays_to_its_end", every_kind),
        trial("a_large_map_is_thinned_and_stays_smooth", large_map),
    ]
}

/// Runs the command with `--draw name` and opens the file. Returns its size.
fn draw(browser: &mut Browser, name: &str, arguments: &str, input: &str) -> u64 {
    let file = browser.folder.path().join(name);
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_sunward"));
    command.current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."));
    let output =
        command.args(arguments.split(' ')).arg("--draw").arg(&file).write_stdin(input).output().unwrap();
    assert!(file.exists(), "{output:?}");
    browser.open(name);
    file.metadata().unwrap().len()
}

fn step(browser: &mut Browser) -> u32 {
    browser.texts("#step")[0].split(' ').nth(1).unwrap().replace(',', "").parse().unwrap()
}

fn controls(browser: &mut Browser) {
    draw(browser, "maze.html", "grid examples/maze.txt --algo astar", "");
    let end = step(browser);
    assert!(end > 20 && browser.texts(".later").is_empty());
    for (key, expected) in
        [("Home", 0), ("ArrowLeft", 0), ("ArrowRight", 1), ("End", end), ("ArrowLeft", end - 1)]
    {
        browser.press(key);
        assert_eq!(step(browser), expected, "{key}");
    }
    assert_eq!(browser.texts(".later").len(), 1, "the path is hidden until it is found");

    let speed = |browser: &mut Browser| browser.evaluate("Number(document.getElementById('speed').value)");
    assert_eq!(speed(browser), 5);
    for (key, expected) in [("+", 10), ("-", 5), ("-", 2)] {
        browser.press(key);
        assert_eq!(speed(browser), expected);
    }
    browser.press("Home");
    browser.press(" ");
    assert_eq!(browser.texts("#play"), ["Pause"]);
    browser.wait_until("document.getElementById('scrub').value > 0");
    browser.press(" ");
    let paused = step(browser);
    browser.evaluate("new Promise((done) => setTimeout(done, 700))");
    assert!(paused < end && step(browser) == paused);

    for (button, expected) in [("#last", end), ("#back", end - 1), ("#first", 0), ("#next", 1)] {
        browser.click(button);
        assert_eq!(step(browser), expected, "{button}");
    }
    browser.click("#scrub");
    assert!(step(browser).abs_diff(end / 2) <= 1);
    (0..6).for_each(|_| browser.press("+"));
    browser.click("#play");
    browser.wait_until("document.getElementById('play').textContent === 'Play'");
    assert_eq!(step(browser), end);
}

fn pointer(browser: &mut Browser) {
    draw(browser, "row.html", "grid - --algo astar", "S...G\n");
    // From a copy, as Chromium warns of reading one canvas again and again.
    let colour = "{
        const shown = document.querySelector('canvas'), pen = new OffscreenCanvas(1, 1).getContext('2d');
        pen.drawImage(shown, Math.round(-0.3 * shown.width), Math.round(-0.15 * shown.height));
        pen.getImageData(0, 0, 1, 1).data.join()
    }";
    browser.press("Home");
    assert_eq!(browser.evaluate(colour), "0,0,0,0");
    browser.press("ArrowRight");
    assert_eq!(browser.evaluate(colour), "247,201,72,255");
    browser.point(".stage", [0.3, 0.5]);
    assert_eq!(browser.texts("#tip"), ["1,0\ng 1  h 3  f 4\nopen"]);
    browser.press("End");
    assert_eq!(browser.texts("#tip"), ["1,0\ng 1  h 3  f 4\nclosed at step 2"]);
    browser.point("h1", [0.5; 2]);
    assert!(browser.texts("#tip:not([hidden])").is_empty());
    assert_eq!(browser.evaluate(colour), "156,199,232,255");
}

fn queue(browser: &mut Browser) {
    draw(browser, "one.html", "route - --from a --to c --algo dijkstra", "a b 1\nb c 1\na c 3\n");
    browser.press("Home");
    for expected in [&["a\t0\t0\t0"][..], &["b\t1\t0\t1", "c\t3\t0\t3"], &["c\t2\t0\t2"]] {
        assert_eq!(browser.texts("tr:has(td)"), expected);
        browser.press("ArrowRight");
    }

    draw(browser, "walks.html", "route - --from a --to b -k 3 --walks", "a b 5\nb a 4\n");
    browser.press("Home");
    assert!(browser.texts(".log li").is_empty());
    browser.press("ArrowRight");
    assert_eq!(browser.texts(".log li"), ["Arrival 1, cost 5: a → b"]);
    assert_eq!(browser.texts("tr.next"), ["a → b → a\t9\t5\t14"]);
    browser.press("End");
    assert_eq!(browser.texts(".log li")[2], "Arrival 3, cost 23: a → b → a → b → a → b");
}

fn hostile_names(browser: &mut Browser) {
    let names = ["</script><img/src=x>", "<!--<script>", "'><svg/onload=alert(1)>", "&lt;]]>\u{1b}\u{202e}"];
    let edges = format!(
        "from,to,weight\ns,{0},1\n{0},{1},1\n{1},{2},1\n{2},{3},1\n{3},t,1\n",
        names[0], names[1], names[2], names[3]
    );
    let shown = names.map(|name| name.replace('\u{1b}', "\\u{1b}").replace('\u{202e}', "\\u{202e}"));
    for file in ["names.svg", "names.html"] {
        draw(browser, file, "route - --from s --to t --algo dijkstra", &edges);
        let labels = browser.texts("text");
        assert!(shown.iter().all(|name| labels.contains(name)), "{labels:?}");
        assert!(browser.texts("img, [onload], parsererror").is_empty());
    }
    browser.press("Home");
    for name in shown {
        browser.press("ArrowRight");
        assert_eq!(browser.texts("td")[0], name);
    }
    assert_eq!(browser.texts("script").len(), 2);
}

fn every_kind(browser: &mut Browser) {
    let points: String =
        (0..30).map(|stop| format!("s{stop},{},{}\n", stop * 37 % 101, stop * stop % 89)).collect();
    let points = format!("name,x,y\n{points}");
    let pages = [
        ("grid examples/maze.txt --algo bfs,dijkstra,greedy,astar,jps", "", 5),
        ("grid examples/maze.txt --moves any --max-expansions 3", "", 1),
        ("grid -", "S#G\n", 1),
        ("route examples/town.txt --undirected --from Harbour --to Castle --algo auto,dijkstra", "", 2),
        ("route examples/town.txt --from Castle --to Harbour -k 2", "", 1),
        ("puzzle 867254301 --algo astar,idastar,quick", "", 5),
        ("tour - --steps 200 --method ants", &points, 1),
    ];
    for (index, (arguments, input, sheets)) in pages.into_iter().enumerate() {
        draw(browser, &format!("{index}.html"), arguments, input);
        assert!(browser.texts("section").len() >= sheets, "{arguments}");
        let end = step(browser);
        browser.click("#scrub");
        browser.point(".stage", [0.5; 2]);
        ["End", "ArrowLeft", " "].into_iter().for_each(|key| browser.press(key));
        browser.wait_until("document.getElementById('play').textContent === 'Play'");
        assert!(step(browser) == end && browser.texts(".later").is_empty(), "{arguments}");
    }
    browser.open("0.html");
    let tops =
        "new Set([...document.querySelectorAll('.stage')].map((it) => it.getBoundingClientRect().top)).size";
    assert_eq!(browser.evaluate(tops), 1, "the searches stand side by side");
}

fn large_map(browser: &mut Browser) {
    // Noisy terrain, whose image compresses worst.
    let cell = |cell: u64| b'1' + ((cell.pow(2).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40) % 9) as u8;
    let map = (0..1024).flat_map(|y| (0..1024).map(move |x| cell(1024 * y + x)).chain(*b"\n"));
    let map = String::from_utf8(map.collect()).unwrap();
    let arguments = "grid - --format maze --from 0,0 --to 1023,1023 --algo dijkstra,dfs";
    assert!(draw(browser, "large.html", arguments, &map) < 10_000_000);
    assert!(
        browser.texts(".remark").iter().any(|remark| remark.starts_with("Thinned to a cap of 90,000 cells"))
    );
    let scrubbing = "const times = [], bar = document.getElementById('scrub');
        for (let part = 1; part <= 21; part++) {
          const began = performance.now();
          bar.value = bar.max * part / 21;
          bar.dispatchEvent(new Event('input'));
          times.push(performance.now() - began);
        }
        times.sort((a, b) => a - b)[10]";
    let milliseconds = browser.evaluate(scrubbing).as_f64().unwrap();
    assert!(milliseconds < 100.0, "a step took {milliseconds} ms");
}
