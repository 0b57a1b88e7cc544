// Loading the WebAssembly module, and owning what lives in its memory.

import load, { initSync } from "#native";
import { SunwardError } from "./outcome.js";

/** The build replaces this with the name of the module's file. */
declare const MODULE_FILE: string;

let loading: Promise<void> | undefined;
let isLoaded = false;

/**
 * Loads the engine. In a browser or a worker, await it once before anything else; in Node it has no effect.
 *
 * @param source The `.wasm` file's address or bytes, or its compiled module. By default the file beside this script.
 */
export function init(source?: string | URL | object): Promise<void> {
  if (isLoaded) return Promise.resolve();
  const module = (source ?? new URL(MODULE_FILE, import.meta.url)) as URL;
  loading ??= load({ module_or_path: module }).then(
    () => void (isLoaded = true),
    (error: unknown) => {
      loading = undefined;
      throw error;
    },
  );
  return loading;
}

/** @internal */
export function initNow(read: (file: URL) => BufferSource): void {
  initSync({ module: read(new URL(MODULE_FILE, import.meta.url)) });
  isLoaded = true;
}

/** @internal */
export function checkLoaded(): void {
  if (!isLoaded) throw new SunwardError("invalid", "the engine is not loaded yet; first `await init()`");
}

/** @internal */
export function demand(holds: boolean, rule: string): void {
  if (!holds) throw new SunwardError("invalid", rule);
}

/** @internal */
export function isIterable(value: unknown): boolean {
  return typeof value === "object" && value !== null && Symbol.iterator in value;
}

/** @internal */
export function floats(numbers: ArrayLike<number>, what: string): Float64Array {
  if (numbers instanceof Float64Array) return numbers;
  if (ArrayBuffer.isView(numbers) || (Array.isArray(numbers) && numbers.every((it) => typeof it === "number"))) {
    return Float64Array.from(numbers);
  }
  throw new SunwardError("invalid", `${what} must be a typed array, or a flat array of numbers`);
}

/** Something that lives in WebAssembly's memory. The garbage collector frees it some time after its last use. */
export abstract class Handle {
  #inner: { free(): void } | undefined;

  /** @internal */
  constructor(inner: { free(): void }) {
    this.#inner = inner;
  }

  /** @internal */
  protected get inner(): unknown {
    if (this.#inner === undefined) throw new SunwardError("invalid", "this object was freed, or its search is over");
    return this.#inner;
  }

  /** Frees its memory now. It cannot be used afterwards. */
  free(): void {
    this.#inner?.free();
    this.#inner = undefined;
  }
}
