// What someone does with a replay.

import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { join } from "node:path";
import {
  assertInView,
  browserTest,
  colourAt,
  command,
  drag,
  folder,
  pixelAt,
  pixelOf,
  press,
  step,
  swipe,
  texts,
  tip,
} from "./browser.js";

const TOWN = "route examples/town.txt --undirected --from Harbour --to Castle";
const [OPEN, CLOSED] = ["247,201,72", "156,199,232"];

/** Runs the command with `--draw`, and opens the page. Returns its size. */
async function open(page, line, input) {
  const file = join(folder, "replay.html");
  const ran = command(`${line} --draw ${file}`, input);
  assert.notEqual(ran.status, 2, ran.stderr);
  await page.goto(`file://${file}`);
  await page.waitForSelector("[data-scene]");
  return statSync(file).size;
}

const isPlaying = async (page) => (await page.getAttribute("#play", "aria-label")) === "Pause";
const viewBox = async (page, panel = 0) =>
  (await page.locator(".stage > svg:first-child").nth(panel).getAttribute("viewBox")).split(" ").map(Number);

async function centreOf(page, selector) {
  const { x, y, width, height } = await page.locator(selector).first().boundingBox();
  return [x + width / 2, y + height / 2];
}

browserTest("buttons and keys move through the search", "laptop", async (page) => {
  await open(page, "grid examples/maze.txt --algo astar");
  const end = await step(page);
  assert.ok(end > 20 && (await page.locator(".later").count()) === 0);
  for (const [key, expected] of [
    ["Home", 0],
    ["ArrowLeft", 0],
    ["ArrowRight", 1],
    ["End", end],
    ["ArrowLeft", end - 1],
  ]) {
    await press(page, key);
    assert.equal(await step(page), expected, key);
  }
  assert.equal(await page.locator(".later").count(), 1, "the path is hidden until it is found");
  for (const [key, expected] of [
    ["+", "10"],
    ["-", "5"],
    ["-", "2"],
  ]) {
    await press(page, key);
    assert.equal(await page.inputValue("#speed"), expected);
  }
  for (const [button, expected] of [
    ["#last", end],
    ["#back", end - 1],
    ["#first", 0],
    ["#next", 1],
  ]) {
    await page.click(button);
    assert.equal(await step(page), expected, button);
  }
  await page.click("#scrub");
  assert.ok(Math.abs((await step(page)) - end / 2) <= 1);
  await press(page, ..."++++++", " ");
  await page.waitForSelector('#play[aria-label="Play"]');
  assert.equal(await step(page), end);
});

browserTest("after a click Space plays, and after Tab it presses", "laptop", async (page) => {
  await open(page, "grid examples/rooms.txt --algo dijkstra");
  for (const control of ["#first", "#next", "#closer", "#scrub", "#play"]) {
    await page.click(control);
    const wasPlaying = await isPlaying(page);
    await press(page, " ");
    assert.equal(await isPlaying(page), !wasPlaying, control);
    await press(page, "Home");
  }
  await press(page, "Tab", " ");
  assert.deepEqual([await isPlaying(page), await step(page)], [false, 1]);
});

browserTest("the pointer tells of every cell", "laptop", async (page) => {
  await open(page, "grid - --algo astar", "S...G\n####5\n");
  const says = async (shares) => page.mouse.move(...(await pixelAt(page, shares))).then(() => tip(page));
  const corner = await pixelAt(page, [0.21, 0.03]);
  await press(page, "Home");
  assert.deepEqual(
    [await colourAt(page, corner), await says([0.3, 0.25])],
    ["0,0,0", "1,0\nnot queued so far\ncosts 1 to enter"],
  );
  await press(page, "ArrowRight");
  assert.deepEqual(
    [await colourAt(page, corner), await tip(page)],
    [OPEN, "1,0\ng 1  h 3  f 4\nopen\ncosts 1 to enter"],
  );
  await press(page, "End");
  assert.match(await tip(page), /closed at step 2/);
  assert.match(await says([0.9, 0.25]), /^4,0\ng 4 {2}h 0 {2}f 4\nreached/);
  assert.deepEqual(
    [await says([0.1, 0.75]), await says([0.9, 0.75])],
    ["0,1\nwall", "4,1\nnever queued\ncosts 5 to enter"],
  );
  await page.hover("h1");
  assert.deepEqual([await tip(page), await colourAt(page, corner)], [undefined, CLOSED]);
  await press(page, "d", "w", "a", "a", "a");
  assert.match(await tip(page), /^0,0\ng 0/);
});

browserTest("the wheel zooms, a drag pans, and compared maps move together", "laptop", async (page) => {
  await open(page, "grid examples/rooms.txt --algo astar,jps");
  const [whole, pixel] = [await viewBox(page), await pixelAt(page, [0.31, 0.41])];
  await page.mouse.move(...pixel);
  const cell = (await tip(page)).split("\n")[0];
  await page.mouse.wheel(0, -400);
  await page.waitForSelector(".zoomed");
  await page.mouse.move(pixel[0] + 1, pixel[1]);
  const zoomed = await viewBox(page);
  assert.deepEqual([zoomed[2], (await tip(page)).split("\n")[0], await viewBox(page, 1)], [whole[2] / 4, cell, zoomed]);
  await drag(page, pixel, [pixel[0] - 90, pixel[1]]);
  assert.ok((await viewBox(page, 1))[0] > zoomed[0]);
  await page.locator(".fit").first().click();
  assert.deepEqual(await viewBox(page), whole);
});

browserTest("a tap stays, a pinch zooms, and the controls are one large row", "phone", async (page) => {
  await open(page, "grid examples/rooms.txt --algo dijkstra,astar,jps");
  const [x, y] = await pixelAt(page, [0.2, 0.4]);
  await page.touchscreen.tap(x, y);
  assert.match(await tip(page), /g .* h .* f /);
  await page.tap("#back");
  assert.match(await tip(page), /g .* h .* f /);
  await assertInView(page, "#tip, nav");
  assert.ok((await page.locator("nav").boundingBox()).height <= 64);
  for (const control of await page.locator("nav :is(button, select):visible").all()) {
    const { width, height } = await control.boundingBox();
    assert.ok(width >= 44 && height >= 44);
  }
  const whole = await viewBox(page);
  await swipe(
    page,
    [
      [x + 80, y],
      [x + 40, y],
    ],
    [
      [x + 120, y],
      [x + 160, y],
    ],
  );
  assert.ok(Math.abs((await viewBox(page))[2] - whole[2] / 3) < 1);
  await page.tap("h1");
  assert.equal(await tip(page), undefined);
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
});

browserTest("a node that one half has expanded is closed, and the goal is reached", "laptop", async (page) => {
  await open(page, TOWN);
  await press(page, "Home", ...Array(5).fill("ArrowRight"));
  let closedInOneHalf = 0;
  for (const node of await page.locator("svg:first-child circle").all()) {
    const { x, y, width, height } = await node.boundingBox();
    await page.mouse.move(x + width / 2, y + height / 2);
    const [words, colour] = [(await tip(page)) ?? "", await colourAt(page, [x + width / 4, y + height / 2])];
    assert.equal(colour === OPEN, /open/.test(words) && !/closed/.test(words), words);
    closedInOneHalf += /open/.test(words) && /closed/.test(words);
  }
  assert.ok(closedInOneHalf > 0);
  for (const algorithm of ["auto", "dijkstra"]) {
    await open(page, `${TOWN} --algo ${algorithm}`);
    await page.mouse.move(...(await centreOf(page, "text:text-is('G')")));
    assert.match(await tip(page), /^Castle\n/);
    assert.doesNotMatch(await tip(page), /open/);
  }
});

browserTest("the queue leads to each arrival", "laptop", async (page) => {
  await open(page, "route - --from a --to c --algo dijkstra", "a b 1\nb c 1\na c 3\n");
  await press(page, "Home");
  for (const expected of [["a\t0\t0\t0"], ["b\t1\t0\t1", "c\t3\t0\t3"], ["c\t2\t0\t2"]]) {
    assert.deepEqual(await texts(page, "tr:has(td)"), expected);
    await press(page, "ArrowRight");
  }
  await open(page, "route - --from a --to b -k 3 --walks", "a b 5\nb a 4\n");
  assert.match(await page.textContent(".remark"), /A step takes the candidate .* they are not steps/s);
  await press(page, "Home", "ArrowRight");
  assert.deepEqual(
    [await texts(page, ".log li"), await texts(page, "tr.next")],
    [["Arrival 1, cost 5: a → b"], ["a → b → a\t9\t5\t14"]],
  );
  await press(page, "End");
  assert.equal((await texts(page, ".log li"))[2], "Arrival 3, cost 23: a → b → a → b → a → b");
});

browserTest("close costs look different", "laptop", async (page) => {
  await open(page, "route - --from s --to t -k 2", "s a 12345678\ns b 12345678\na t 0.55\nb t 0.75\n");
  assert.deepEqual(await texts(page, "button.key"), [
    "1. cost 12345678.55: s → a → t",
    "2. cost 12345678.75: s → b → t",
  ]);
  await press(page, "Home", "ArrowRight");
  assert.match(await page.textContent("tr.next"), /12345678\.75/);
  await open(page, "route - --from s --to t -k 2", "s a 1.234567890123\ns b 1.234567890124\na t 0\nb t 0\n");
  assert.match((await texts(page, "button.key")).join(), /890123.*890124/);
});

browserTest("alternatives have their figures, and can be shown alone", "laptop", async (page) => {
  for (const line of [TOWN, "route examples/village.osm --profile foot --from 47.0001,8.005 --to 47.001,8.0061"]) {
    await open(page, `${line} --alternatives 2 --max-overlap 0.9 --max-stretch 3`);
    const shown = () =>
      page.$$eval("[data-path]", (all) => [
        ...new Set(all.filter((it) => it.checkVisibility({ visibilityProperty: true })).map((it) => it.dataset.path)),
      ]);
    assert.match((await texts(page, "button.key"))[1], /overlap \d+%, stretch \d\.\d+/);
    await page.click("button[data-rank='1']");
    assert.deepEqual(await shown(), ["1"]);
    await page.click("button[data-rank='1']");
    assert.equal((await shown()).length, 2);
  }
});

browserTest("an unreachable goal has its reason, and no steps", "laptop", async (page) => {
  await open(page, "grid -", "S.#G\n");
  assert.match(await page.textContent(".remark"), /Walls cut the start off/);
  assert.equal(await page.isVisible("#step"), false);
});

browserTest("a tour plays its legs, with direction and names", "laptop", async (page) => {
  await open(page, "tour examples/town.txt --undirected --stops examples/errands.txt");
  await press(page, "Home", "ArrowRight");
  assert.deepEqual([await texts(page, ".log li"), await page.locator(".later").count()], [["Leg 1, to Station"], 3]);
  assert.equal(await page.locator("g:not(.later) > .mark").count(), 2);

  await open(page, "tour - --method anneal --steps 1", "name,x,y\na,0,0\nb,9,0\nc,9,9\nd,0,9\n");
  assert.deepEqual(await texts(page, "section .remark"), ["No later tour was better than the first."]);
  assert.equal(await page.locator("section").count(), 1);

  const points = Array.from({ length: 300 }, (_, stop) => `s${stop},${(stop * 37) % 101},${(stop * stop) % 89}\n`);
  await open(page, "tour - --method anneal --steps 3", `name,x,y\n${points.join("")}`);
  await page.mouse.move(...(await centreOf(page, "text:text-is('S')")));
  assert.equal(await tip(page), "s0\nstop 1");
  assert.ok((await page.locator(".mark").count()) > 50);
});

for (const device of ["laptop", "phone"]) {
  browserTest("a puzzle's boards are in view, and move together after the longest search", device, async (page) => {
    await open(page, "puzzle 867254301 --algo astar,idastar,quick");
    await assertInView(page, ".board");
    await press(page, ...Array(30).fill("ArrowLeft"));
    assert.deepEqual(await texts(page, ".moves"), Array(3).fill("move 1 of 31"));
    assert.equal(await page.inputValue("#speed"), "2");
    await press(page, "ArrowLeft");
    assert.equal(await page.locator(".board").first().getAttribute("aria-label"), "The board: 8 6 7 2 5 4 3 0 1");
  });
}

browserTest("hostile names stay text", "laptop", async (page) => {
  const names = ["</script><img/src=x>", "<!--<script>", "'><svg/onload=alert(1)>", "&lt;]]>\u001b\u202e"];
  const edges = `from,to,weight\n${["s", ...names].map((name, at) => `${name},${names[at] ?? "t"},1\n`).join("")}`;
  const shown = names.map((name) => name.replace("\u001b", "\\u{1b}").replace("\u202e", "\\u{202e}"));
  const check = async () => {
    const labels = await page.locator("text").allTextContents();
    assert.ok(
      shown.every((name) => labels.includes(name)),
      labels.join(),
    );
    assert.equal(await page.locator("img, [onload], parsererror").count(), 0);
  };
  command(`route - --from s --to t --draw ${folder}/names.svg`, edges);
  await page.goto(`file://${folder}/names.svg`);
  await check();
  await open(page, "route - --from s --to t --algo dijkstra", edges);
  await check();
  await press(page, "Home");
  for (const name of shown) {
    await press(page, "ArrowRight");
    assert.equal((await texts(page, "td"))[0], name);
  }
  assert.equal(await page.locator("script").count(), 2);
});

browserTest("every kind of page plays to its end", "laptop", async (page) => {
  const lines = [
    "grid examples/maze.txt --moves any --max-expansions 3",
    "grid examples/maze.txt --moves hex --wrap x --links examples/links.csv",
    `${TOWN} --algo auto,dijkstra`,
    "route examples/tolls.csv --undirected --from Port --to City --pareto toll",
    "reach examples/town.txt --from Harbour",
    "puzzle 213456780",
    "grid examples/maze.txt --algo bfs,dijkstra,greedy,astar,jps",
  ];
  for (const line of lines) {
    await open(page, line);
    const end = await step(page);
    if (await page.isVisible(".stage >> nth=0")) await page.mouse.move(...(await pixelAt(page, [0.5, 0.5])));
    await press(page, "z", "ArrowLeft", ..."++++", " ");
    await page.waitForSelector('#play[aria-label="Play"]', { state: "attached" });
    assert.deepEqual([await step(page), await page.locator(".later").count()], [end, 0], line);
  }
  const tops = await page.$$eval(".stage", (all) => all.map((it) => it.getBoundingClientRect().top));
  assert.deepEqual(tops, Array(5).fill(tops[0]), "the searches stand side by side");
});

browserTest("a map of a million noisy cells fits in 10 MB, and says that it is thinned", "laptop", async (page) => {
  const cost = (cell) => 1 + ((Math.imul(cell ^ (cell >>> 7), 0x9e3779b1 + 2 * cell) >>> 8) % 9000) / 1000;
  const rows = Array.from({ length: 1024 }, (_, y) =>
    Array.from({ length: 1024 }, (_, x) => cost(1024 * y + x).toFixed(3)).join(),
  );
  const size = await open(page, "grid - --format table --from 0,0 --to 1023,1023 --algo dijkstra,dfs", rows.join("\n"));
  assert.ok(size < 10_000_000, String(size));
  assert.match((await texts(page, ".remark")).join(), /Thinned to a cap of 90,000 cells/);
  await page.mouse.move(...(await pixelAt(page, [0.5, 0.5])));
  assert.match(await tip(page), /^\d+,\d+( was not kept; near it is \d+,\d+)?\ng /);
});

browserTest(
  "Aurora keeps every cell",
  "laptop",
  async (page) => {
    const line = `grid ${process.env.SUNWARD_DATA}/grids/Aurora.map --from 993,290 --to 34,622`;
    assert.ok((await open(page, `${line} --algo astar,jps`)) < 10_000_000);
    assert.deepEqual(await texts(page, ".remark"), []);
    const { path } = JSON.parse(command(`${line} --algo astar --json`).stdout);
    const pointAt = async (cell) =>
      page.mouse.move(
        ...(await pixelOf(
          page,
          cell.map((it) => (it + 0.5) / 2),
        )),
      );
    await pointAt(path[500]);
    await press(page, ..."zzzz");
    for (const cell of path.slice(490, 511)) {
      await pointAt(cell);
      const [name, figures] = (await tip(page)).split("\n");
      assert.equal(name, cell.join());
      assert.match(figures, /^g 5\d\d\.\d+ {2}h/);
    }
  },
  !process.env.SUNWARD_DATA && "SUNWARD_DATA is not set",
);
