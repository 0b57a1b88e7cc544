// Chromium, as a laptop or a phone, and what a user does in it.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, extname, join } from "node:path";
import { after, test } from "node:test";
import { chromium } from "playwright-core";

export const DEVICES = {
  laptop: { viewport: { width: 1366, height: 768 } },
  phone: { viewport: { width: 390, height: 760 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true },
};
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".wasm": "application/wasm",
  ".svg": "image/svg+xml",
};

export const folder = mkdtempSync(join(tmpdir(), "sunward-"));
const candidates = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
  process.env.PATH.split(delimiter).map((it) => join(it, name)),
);
const executablePath = process.env.CHROMIUM ?? candidates.find(existsSync);
const servers = [];
let launched;

after(async () => {
  await (await launched)?.close();
  servers.forEach((server) => server.close());
  rmSync(folder, { recursive: true });
});

/** Serves a folder on the loopback address. */
export async function serve(root) {
  const server = createServer((request, response) => {
    const file = join(root, new URL(request.url, "http://any").pathname.replace(/\/$/, "/index.html"));
    if (!existsSync(file)) return response.writeHead(404).end();
    response.writeHead(200, { "content-type": TYPES[extname(file)] }).end(readFileSync(file));
  });
  await new Promise((done) => server.unref().listen(0, "127.0.0.1", done));
  servers.push(server);
  return `http://127.0.0.1:${server.address().port}`;
}

/** A test that gets a page, and fails if that reports an error or asks anything of another host. */
export function browserTest(name, device, check, skip = false) {
  test(`${name} (${device})`, { skip: executablePath === undefined ? "there is no Chromium" : skip }, async () => {
    launched ??= chromium.launch({ executablePath });
    const context = await (await launched).newContext(DEVICES[device]);
    const [page, complaints] = [await context.newPage(), []];
    page.on("pageerror", (error) => complaints.push(error.stack));
    page.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
    context.on(
      "request",
      (request) => /^(file:|data:|blob:|http:\/\/127\.0\.0\.1:)/.test(request.url()) || complaints.push(request.url()),
    );
    try {
      await check(page);
      assert.deepEqual(complaints, []);
    } finally {
      if (process.env.SCREENSHOTS)
        await page.screenshot({ path: join(process.env.SCREENSHOTS, `${device} ${name}.png`) });
      await context.close();
    }
  });
}

/** Runs the command. The arguments have spaces between them. */
export function command(line, input = "", cwd = ".") {
  return spawnSync(join(process.cwd(), "target/debug/sunward"), line.split(" "), {
    input,
    cwd,
    encoding: "utf8",
    maxBuffer: 1 << 28,
  });
}

export const texts = (page, selector) => page.locator(selector).allInnerTexts();
export const tip = async (page) => ((await page.isVisible("#tip")) ? page.textContent("#tip") : undefined);
export const step = async (page) => Number((await page.textContent("#step")).split(" ")[1].replaceAll(",", ""));

export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

// These look the sheet up within the page, since the playground may replace it at any moment.

/** The pixel that lies so far across the first sheet's view and so far down, each from 0 to 1. */
export async function pixelAt(page, [across, down]) {
  const { x, y, width, height } = await page.evaluate(() =>
    document.querySelector(".stage").getBoundingClientRect().toJSON(),
  );
  return [x + across * width, y + down * height];
}

/** The pixel at a point in that sheet's own coordinates. */
export function pixelOf(page, point) {
  return page.evaluate(([x, y]) => {
    const pixel = new DOMPoint(x, y).matrixTransform(document.querySelector(".stage > svg").getScreenCTM());
    return [pixel.x, pixel.y];
  }, point);
}

/** The red, green and blue that a search has painted at a pixel. */
export function colourAt(page, pixel) {
  return page.evaluate(([x, y]) => {
    const shown = document.querySelector("canvas");
    const [box, pen] = [shown.getBoundingClientRect(), new OffscreenCanvas(1, 1).getContext("2d")];
    pen.drawImage(shown, -Math.round((x - box.x) * devicePixelRatio), -Math.round((y - box.y) * devicePixelRatio));
    return pen.getImageData(0, 0, 1, 1).data.slice(0, 3).join();
  }, pixel);
}

/** Moves each finger along its line, from one pixel to another. */
export async function swipe(page, ...lines) {
  const session = await page.context().newCDPSession(page);
  const at = (share) =>
    lines.map(([[x, y], [toX, toY]], id) => ({ id, x: x + share * (toX - x), y: y + share * (toY - y) }));
  await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: at(0) });
  for (let part = 1; part <= 8; part++)
    await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: at(part / 8) });
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

export async function drag(page, from, to) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 6 });
  await page.mouse.up();
}

export async function assertInView(page, selector) {
  // All at once within the page, since the playground may replace a sheet between two calls.
  const measure = (it) => Array.from(document.querySelectorAll(it), (part) => part.getBoundingClientRect().toJSON());
  const { width, height } = page.viewportSize();
  for (const box of await page.evaluate(measure, selector)) {
    assert.ok(box.width > 0 && box.height > 0, `${selector} is hidden`);
    assert.ok(
      box.x >= 0 && box.y >= 0 && box.x + box.width <= width && box.y + box.height <= height,
      `${selector}: ${JSON.stringify(box)}`,
    );
  }
}
