// `npm run build` makes the viewer, the playground and the npm package. With `--serve`, it serves the playground.

import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { build, context } from "esbuild";
import { buildPackage, compile } from "./package.js";
import { OUT, ROOT, bundling } from "./tools.js";

const PLAYGROUND = `${OUT}/playground`;

async function buildViewer(): Promise<void> {
  const { outputFiles } = await build({
    absWorkingDir: ROOT,
    entryPoints: ["web/viewer/page.ts"],
    bundle: true,
    target: "es2022",
    minify: true,
    lineLimit: 160,
    banner: { js: "// Built from web/viewer by `npm run build`." },
    outfile: "crates/sunward-viz/src/page/viewer.js",
    write: false,
  });
  // Touching the file would make cargo build the crate again, and all above it.
  const [{ path, text }] = outputFiles;
  if (readFileSync(path, "utf8") !== text) writeFileSync(path, text);
}

async function buildPlayground(): Promise<void> {
  mkdirSync(PLAYGROUND, { recursive: true });
  const entryPoints = ["main.ts", "worker.ts", "style.css"].map((file) => `web/playground/${file}`);
  await build({ ...bundling("sunward"), entryPoints, format: "esm", minify: true, outdir: PLAYGROUND });
  copyFileSync(`${ROOT}web/playground/index.html`, `${PLAYGROUND}/index.html`);
  copyFileSync(`${OUT}/sunward/native_bg.wasm`, `${PLAYGROUND}/sunward.wasm`);
}

const { values } = parseArgs({ options: { serve: { type: "boolean" }, port: { type: "string" } } });
await buildViewer();
if (values.serve) {
  compile("sunward");
  await buildPlayground();
  const server = await context({});
  const wanted = values.port === undefined ? undefined : Number(values.port);
  const { port } = await server.serve({ servedir: PLAYGROUND, host: "127.0.0.1", port: wanted });
  console.log(`The playground is at http://127.0.0.1:${port}/ until you press Ctrl-C.`);
} else {
  await buildPackage();
  await buildPlayground();
}
