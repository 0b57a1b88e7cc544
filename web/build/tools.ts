import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import type { BuildOptions } from "esbuild";

export const ROOT: string = fileURLToPath(new URL("../..", import.meta.url));
/** Everything that is built goes here, but for the viewer. */
export const OUT = `${ROOT}target/web`;

export function run(program: string, ...args: string[]): void {
  execFileSync(program, args, { cwd: ROOT, stdio: ["ignore", "inherit", "inherit"] });
}

/** The two WebAssembly modules: all of the engine, and grids alone. */
export type Module = "sunward" | "sunward-grid";

/** How to bundle code that uses a module. */
export function bundling(module: Module): BuildOptions {
  return {
    absWorkingDir: ROOT,
    bundle: true,
    target: "es2022",
    logLevel: "warning",
    define: { MODULE_FILE: JSON.stringify(`./${module}.wasm`) },
    plugins: [
      {
        name: "module",
        setup(build): void {
          build.onResolve({ filter: /^#native$/ }, () => ({ path: `${OUT}/${module}/native.js` }));
          build.onResolve({ filter: /^#host$/ }, () => ({ path: `${ROOT}crates/sunward-wasm/js/host.ts` }));
        },
      },
    ],
  };
}
