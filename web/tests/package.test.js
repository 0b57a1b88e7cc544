// The packed tarball, installed outside the checkout.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { build, createServer } from "vite";
import { browserTest, folder, serve } from "./browser.js";

const { version } = JSON.parse(readFileSync("crates/sunward-wasm/package.json"));
const root = join(folder, "project");
const run = (program, ...args) => execFileSync(program, args, { cwd: root, encoding: "utf8" });
const write = (files) => Object.entries(files).forEach(([name, text]) => writeFileSync(join(root, name), text));
const html = (body) => `<!doctype html><link rel="icon" href="data:,">${body}`;
const COST = "new Grid(9, 9).path([0, 0], [8, 3], { moves: 4 }).cost";

mkdirSync(root);
write({
  "package.json": '{ "type": "module" }',
  "index.html": html('<script type="module" src="./main.js"></script>'),
  "main.js": `import { Grid, init } from "sunward/grid"; init().then(() => (document.title = ${COST}));`,
  "worker.html": html(`<script type="module">
    new Worker(new URL("./worker.js", import.meta.url), { type: "module" }).onmessage = ({ data }) => (document.title = data);
  </script>`),
  "worker.js": `import { Grid, init } from "sunward"; init().then(() => postMessage(${COST}));`,
  "script.html": html(`<script src="node_modules/sunward/dist/sunward-grid.global.js"></script>
    <script>const { Grid } = Sunward; Sunward.init().then(() => (document.title = ${COST}));</script>`),
  "early.html": html(`<script src="node_modules/sunward/dist/sunward.global.js"></script>
    <script>try { new Sunward.Grid(1, 1); } catch (error) { document.title = error.message; }</script>`),
});
run("npm", "install", "--offline", "--no-audit", "--no-fund", resolve(`target/web/sunward-${version}.tgz`));

async function assertAnswers(page, url) {
  await page.goto(url);
  await page.waitForFunction(() => document.title !== "");
  assert.equal(await page.title(), "11");
}

test("it has the version of the crates", () => {
  assert.ok(readFileSync("Cargo.toml", "utf8").includes(`\nversion = "${version}"`));
});

test("Node imports and requires it", () => {
  assert.equal(
    run("node", "--input-type=module", "-e", `import { Grid } from "sunward"; console.log(${COST})`),
    "11\n",
  );
  assert.equal(run("node", "-e", `const { Grid } = require("sunward/grid"); console.log(${COST})`), "11\n");
});

test("the manual's examples have sound types, and print what they say", () => {
  const examples = [...readFileSync("docs/javascript.md", "utf8").matchAll(/```js\n(.*?)```/gs)].map(
    ([, code]) => code,
  );
  assert.ok(examples.length >= 5);
  examples.forEach((code, at) => {
    write({ [`example${at}.js`]: code });
    const said = [...code.matchAll(/console\.log\(.*\); \/\/ (.*)/g)].map(([, line]) => `${line}\n`);
    assert.equal(run("node", `example${at}.js`), said.join(""), code);
  });
  write({
    "wrong.ts": `import { Grid } from "sunward/grid";
      // @ts-expect-error An outcome may have no path.
      new Grid(1, 1).path([0, 0], [0, 0]).cost;`,
  });
  const options = "--noEmit --strict --noImplicitAny false --allowJs --checkJs --target es2022 --module nodenext";
  run(
    "node",
    resolve("node_modules/typescript/bin/tsc"),
    ...options.split(" "),
    "wrong.ts",
    ...examples.map((_, at) => `example${at}.js`),
  );
});

browserTest("a plain script tag loads it", "laptop", async (page) => {
  const address = await serve(root);
  await assertAnswers(page, `${address}/script.html`);
  await page.goto(`${address}/early.html`);
  assert.match(await page.title(), /await init\(\)/);
});

browserTest("Vite builds a grid page of at most 150 KB, and a worker", "laptop", async (page) => {
  for (const name of ["index", "worker"]) {
    await build({
      root,
      logLevel: "error",
      build: { outDir: name, rollupOptions: { input: join(root, `${name}.html`) } },
    });
    await assertAnswers(page, `${await serve(join(root, name))}/${name}.html`);
  }
  const files = readdirSync(join(root, "index"), { recursive: true, withFileTypes: true }).filter((it) => it.isFile());
  const size = files.reduce((sum, it) => sum + gzipSync(readFileSync(join(it.parentPath, it.name))).length, 0);
  assert.ok(size <= 150_000, `${size} bytes`);
});

browserTest("Vite's own server loads it", "laptop", async (page) => {
  const optimizeDeps = { entries: ["index.html", "worker.js"] };
  const server = await createServer({ root, logLevel: "error", optimizeDeps, server: { host: "127.0.0.1", port: 0 } });
  try {
    const [address] = (await server.listen()).resolvedUrls.local;
    for (const name of ["index", "worker"]) await assertAnswers(page, `${address}${name}.html`);
  } finally {
    await server.close();
  }
});
