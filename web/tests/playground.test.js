// What someone does in the playground.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  assertInView,
  browserTest,
  command,
  drag,
  folder,
  pixelAt,
  pixelOf,
  press,
  serve,
  swipe,
  texts,
  tip,
} from "./browser.js";

const address = await serve("target/web/playground");

async function open(page, url = address) {
  await page.goto("about:blank");
  await page.goto(url);
  await page.waitForSelector("[data-scene]");
}

/** Waits for a sheet's caption to say this. */
const shows = (page, words, panel = 0) =>
  page.locator("main:not(.stale) section .caption").nth(panel).filter({ hasText: words }).waitFor();
const cell = (page, x, y) => pixelAt(page, [(x + 0.5) / 24, (y + 0.5) / 16]);
const click = (page, name) => page.click(`button[name="${name}"]`);

async function openField(page) {
  await open(page);
  await page.selectOption("[name=Lesson]", { label: "An empty field" });
  await page.selectOption("[name=Moves]", "4");
  await shows(page, "Cost 19 · optimal · 19 expanded");
}

async function drop(page, name, text) {
  await page.evaluate(
    ([name, text]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    },
    [name, text],
  );
  await page.locator("#report").filter({ hasText: name }).waitFor();
}

async function link(page) {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.click("#link");
  await page.locator("#link:text('Copied')").waitFor();
  return page.evaluate(() => navigator.clipboard.readText());
}

browserTest("the path follows the mouse, and a link holds the scene", "laptop", async (page) => {
  await openField(page);
  await drag(page, await cell(page, 10, 4), await cell(page, 10, 12));
  await shows(page, "Cost 27 ");
  await page.mouse.move(...(await cell(page, 21, 7)));
  await page.mouse.down();
  await page.mouse.move(...(await cell(page, 21, 3)), { steps: 4 });
  await shows(page, "Cost 23 ");
  await page.mouse.up();
  await click(page, "Terrain");
  await drag(page, await cell(page, 15, 0), await cell(page, 15, 15));
  await shows(page, "Cost 27 ");
  await press(page, " ");
  assert.equal(await page.getAttribute("#play", "aria-label"), "Pause");
  await click(page, "Add a search");
  await page.selectOption("[name='Algorithm 2']", "jps");
  await shows(page, /Refused: jump point search needs every open cell to cost 1/, 1);
  const url = await link(page);
  await open(page, url);
  await shows(page, "Cost 27 ");
  await shows(page, "Refused", 1);
  await open(page, url.slice(0, -20));
  await page.locator("#message:has-text('cut short')").waitFor();
});

browserTest("the map is painted by touch, and a pinch paints nothing", "phone", async (page) => {
  await openField(page);
  await page.evaluate(() => scrollTo(0, 0));
  await assertInView(page, ".stage");
  await swipe(page, [await cell(page, 10, 4), await cell(page, 10, 12)]);
  await shows(page, "Cost 27 ");
  await page.touchscreen.tap(...(await cell(page, 10, 7)));
  await shows(page, "Cost 19 ");
  await swipe(page, [await cell(page, 2, 7), await cell(page, 6, 7)]);
  await shows(page, "Cost 15 ");
  await swipe(
    page,
    [await cell(page, 10, 7), await cell(page, 8, 7)],
    [await cell(page, 13, 7), await cell(page, 16, 7)],
  );
  await page.tap("button[name=Look]");
  await page.tap(".zoomed .fit");
  await page.touchscreen.tap(...(await cell(page, 10, 7)));
  await page.waitForSelector("#tip");
  assert.match(await tip(page), /^10,7\ng 4 {2}h 11/);
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
});

browserTest("the map is painted by keyboard", "laptop", async (page) => {
  await openField(page);
  await press(page, "w", "w");
  assert.match(await tip(page), /^12,7\n/);
  await press(page, "Enter");
  await shows(page, "Cost 21 ");
  await press(page, "w", "w");
  await page.keyboard.down("Shift");
  await press(page, "S", "S", "S", "S", "W");
  await page.keyboard.up("Shift");
  await shows(page, "Cost 25 ");
});

browserTest("each lesson shows what it says", "laptop", async (page) => {
  await open(page);
  const figures = async (lesson, title) => {
    await page.selectOption("[name=Lesson]", { index: lesson });
    await page.locator("section:last-child h2").getByText(title, { exact: true }).waitFor();
    const captions = await texts(page, "section .caption");
    return [/Cost ([\d.]+)/, /(\d+) expanded/].map((pattern) => captions.map((it) => Number(it.match(pattern)[1])));
  };
  let [costs, work] = await figures(2, "A*, Manhattan");
  assert.ok(new Set(costs).size === 1 && work[0] > work[1] && work[1] > work[2], `${costs} ${work}`);
  [costs, work] = await figures(0, "A*");
  assert.ok(costs[1] > costs[0] && costs[2] === costs[0] && work[2] < work[0], `${costs} ${work}`);
  [costs, work] = await figures(4, "Jump points");
  assert.ok(costs[0] === costs[1] && 3 * work[1] < work[0], `${costs} ${work}`);
  [costs] = await figures(1, "A*");
  assert.ok(costs[0] > costs[1] && costs[1] === costs[2], `${costs}`);
  [costs, work] = await figures(3, "Weighted A*, weight 2, octile");
  assert.ok(costs[1] > costs[0] && costs[2] > costs[0] && work[1] < work[0], `${costs} ${work}`);
  assert.deepEqual(
    await texts(page, "[data-rank='1']"),
    Array(2).fill(`cost ${costs[0]} (the shorter path that it missed)`),
  );
  assert.match((await texts(page, "section .caption")).join(), /optimal.*no guarantee.*within 2 times/);
  await assertInView(page, ".stage");
});

for (const device of ["laptop", "phone"]) {
  browserTest("a graph is drawn, and its walks leave the queue", device, async (page) => {
    await open(page);
    await click(page, "Graph");
    await click(page, "Empty graph");
    await shows(page, "Unreachable");
    const pressAt = async (...points) => {
      await page.evaluate(() => scrollTo(0, 0));
      for (const point of points)
        await (device === "phone"
          ? page.touchscreen.tap(...(await pixelOf(page, point)))
          : page.mouse.click(...(await pixelOf(page, point))));
    };
    const [a, b, c] = [
      [60, 180],
      [480, 180],
      [270, 80],
    ];
    await pressAt(c, a, c, c, b);
    await shows(page, "Only 1 walk in all; the last costs 6");
    await page.fill("[name='Weight of an edge']", "1");
    await pressAt(c, a);
    await shows(page, "5 walks; the last costs 22");
    assert.deepEqual(
      (await page.locator("text").allTextContents()).filter((it) => it.includes("(h ")),
      ["A (h 6)", "B (h 0)", "C (h 3)"],
    );
    await page.locator("#scrub").fill("1");
    assert.deepEqual(await texts(page, "tr.next"), ["A → C → A\t4\t6\t10"]);
    await click(page, "Move");
    await pressAt(c, [270, 280]);
    await click(page, "Erase");
    await open(page, await link(page));
    await shows(page, "5 walks; the last costs 22");
    await click(page, "Erase");
    await pressAt([375, 230]);
    await shows(page, "Unreachable");
  });
}

browserTest("a puzzle is scrambled and solved, and a long search leaves the page alive", "laptop", async (page) => {
  await open(page);
  await click(page, "Puzzle");
  await shows(page, "14 moves · optimal");
  await page.selectOption("[name='How much']", "12");
  await click(page, "15-puzzle");
  await page.locator(".board b:text('15')").waitFor();
  await click(page, "Skip to the moves");
  await press(page, ..."++++");
  await page.waitForSelector(".board[aria-label='The board: 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 0']");

  await page.fill("[name=Tiles]", "0 12 9 13 15 11 10 14 3 7 2 5 4 8 6 1");
  await press(page, "Enter");
  await page.waitForSelector("#busy");
  await page.click("#stop");
  await page.locator("#message:has-text('stopped')").waitFor();
  await page.selectOption("[name=Heuristic]", "misplaced");
  await page.waitForSelector("#busy");
  await page.selectOption("[name=Algorithm]", "quick");
  await shows(page, "no guarantee");
  await page.fill("[name=Tiles]", "1 2 3");
  await click(page, "Scramble");
  assert.equal((await page.inputValue("[name=Tiles]")).split(" ").length, 9);
});

browserTest("a user's files are read, and a bad one gets the command's message", "laptop", async (page) => {
  await open(page);
  await drop(page, "maze.txt", readFileSync("examples/maze.txt", "utf8"));
  await shows(page, "Cost 20 · optimal");
  await drop(page, "<b>.txt", "<img/src=x> b 1\nb c 2.5\n");
  await shows(page, "the last costs 3.5");
  assert.equal(await page.locator("img, #report b").count(), 0);
  await open(page, await link(page));
  await shows(page, "the last costs 3.5");

  const bad = [
    ["route", "minus.txt", "a b 1\nb c -2\n"],
    ["grid", "odd.txt", "S..#\n.?.#\n#..G\n"],
    ["grid", "first.txt", "S.?.G\n.####\n"],
    ["route", "cut.gml", "graph [\nnode [ id 1 ]\nedge [ source 1\n"],
    ["route", "two.csv", "from,to,fare,toll\na,b,1,2\n"],
  ];
  for (const [subcommand, name, text] of bad) {
    writeFileSync(join(folder, name), text);
    const { stderr, status } = command(
      `${subcommand} ${name}${subcommand === "route" ? " --from a --to b" : ""}`,
      "",
      folder,
    );
    await drop(page, name, text);
    assert.deepEqual([status, await page.textContent("#report")], [2, stderr.trim()]);
  }
  await page.fill("#flags", "--weight toll");
  await press(page, "Enter");
  await shows(page, "costs 2");
});
