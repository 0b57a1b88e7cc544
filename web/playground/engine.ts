// The page's side of the worker. Only the latest job matters, so an earlier one that is slow is ended.

import type { Job, Opened, Reply, Scene } from "./protocol.js";

/** A job that has run this long counts as slow. Ending a quicker one would cost more than waiting for it. */
const PATIENCE_MILLISECONDS = 300;

interface Task {
  job: Job;
  /** With `undefined` if the job was given up. */
  resolve: (value: Scene | Opened | undefined) => void;
  reject: (error: Error) => void;
}

const MODULE = fetch("sunward.wasm").then(async (response) => WebAssembly.compile(await response.arrayBuffer()));

/** What a job fails with when the user stops it. */
export class Stop extends Error {}

export class Engine {
  readonly #showBusy: (isBusy: boolean) => void;
  #worker: Worker | undefined;
  #running: Task | undefined;
  #waiting: Task | undefined;
  #isSlow = false;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(showBusy: (isBusy: boolean) => void) {
    this.#showBusy = showBusy;
  }

  /** It gives `undefined` if a later job took this one's place. */
  async run<J extends Job>(job: J): Promise<(J extends { kind: "open" } ? Opened : Scene) | undefined> {
    const module = await MODULE;
    return new Promise((resolve, reject) => {
      this.#waiting?.resolve(undefined);
      this.#waiting = { job, resolve: resolve as Task["resolve"], reject };
      if (this.#isSlow) this.#end()?.resolve(undefined);
      this.#next(module);
    });
  }

  stop(): void {
    this.#end()?.reject(new Stop("you stopped it"));
  }

  /** Takes the running task off the books. */
  #finish(): Task | undefined {
    const task = this.#running;
    clearTimeout(this.#timer);
    [this.#running, this.#isSlow] = [undefined, false];
    this.#showBusy(false);
    return task;
  }

  #end(): Task | undefined {
    this.#worker?.terminate();
    this.#worker = undefined;
    return this.#finish();
  }

  #next(module: WebAssembly.Module): void {
    if (this.#running || !this.#waiting) return;
    [this.#running, this.#waiting] = [this.#waiting, undefined];
    this.#worker ??= this.#start(module);
    this.#worker.postMessage(this.#running.job);
    this.#timer = setTimeout(() => {
      this.#isSlow = true;
      this.#showBusy(true);
      if (this.#waiting) this.#end()?.resolve(undefined);
      this.#next(module);
    }, PATIENCE_MILLISECONDS);
  }

  #start(module: WebAssembly.Module): Worker {
    const worker = new Worker("worker.js", { type: "module" });
    const receive = (reply: Reply): void => {
      if (worker !== this.#worker) return;
      if ("value" in reply) this.#finish()?.resolve(reply.value);
      else (reply.hasCrashed ? this.#end() : this.#finish())?.reject(new Error(reply.error));
      this.#next(module);
    };
    worker.onmessage = ({ data }: MessageEvent<Reply>) => receive(data);
    worker.onerror = () => receive({ error: "the engine did not start; load the page again", hasCrashed: true });
    worker.postMessage(module);
    return worker;
  }
}
