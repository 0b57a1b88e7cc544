// Builds the npm package, and packs it.

import { copyFileSync, mkdirSync, rmSync } from "node:fs";
import { build } from "esbuild";
import { type Module, OUT, ROOT, bundling, run } from "./tools.js";

const TARGET = "wasm32-unknown-unknown";
/** With a folder of its own, this build and a native one do not wait for each other. */
const CARGO = ["--locked", "--target-dir", `${OUT}/cargo`];
const COMPACT = ["--no-default-features", "--config", `target.${TARGET}.rustflags=["--cfg=sunward_compact"]`];
const SOURCE = `${ROOT}crates/sunward-wasm`;
const PACKAGE = `${OUT}/package`;

export function compile(module: Module): void {
  const [profile, ...features] = module === "sunward" ? ["wasm"] : ["wasm-grid", ...COMPACT];
  run("cargo", "build", ...CARGO, "-p", "sunward-wasm", "--target", TARGET, "--profile", profile, ...features);
  const built = `${OUT}/cargo/${TARGET}/${profile}/sunward_wasm.wasm`;
  run("cargo", "run", ...CARGO, "--quiet", "-p", "sunward-bindgen", "--", built, `${OUT}/${module}`);
}

async function bundle(module: Module, entry: string): Promise<void> {
  const [options, stem] = [bundling(module), `${PACKAGE}/dist/${module}`];
  const entryPoints = [`${SOURCE}/js/${entry}.ts`];
  await build({ ...options, entryPoints, format: "esm", outfile: `${stem}.js` });
  await build({
    ...options,
    stdin: { contents: `import "./node.js"; export * from "./${entry}.js";`, resolveDir: `${SOURCE}/js` },
    format: "esm",
    platform: "node",
    outfile: `${stem}.node.js`,
  });
  await build({
    ...options,
    entryPoints,
    format: "iife",
    globalName: "Sunward",
    inject: [`${SOURCE}/js/script.ts`],
    define: { ...options.define, "import.meta.url": "scriptUrl" },
    minify: true,
    outfile: `${stem}.global.js`,
  });
  copyFileSync(`${OUT}/${module}/native_bg.wasm`, `${stem}.wasm`);
}

export async function buildPackage(): Promise<void> {
  compile("sunward");
  compile("sunward-grid");
  rmSync(PACKAGE, { recursive: true, force: true });
  mkdirSync(`${PACKAGE}/dist`, { recursive: true });
  await bundle("sunward", "index");
  await bundle("sunward-grid", "small");
  run("node", "node_modules/typescript/bin/tsc", "-p", `${SOURCE}/tsconfig.types.json`);
  copyFileSync(`${SOURCE}/package.json`, `${PACKAGE}/package.json`);
  copyFileSync(`${ROOT}docs/javascript.md`, `${PACKAGE}/README.md`);
  for (const licence of ["LICENSE-MIT", "LICENSE-APACHE"]) copyFileSync(ROOT + licence, `${PACKAGE}/${licence}`);
  run("npm", "pack", "--loglevel=warn", PACKAGE, "--pack-destination", OUT);
}
