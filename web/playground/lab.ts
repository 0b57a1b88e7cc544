// What the page needs of each of its three parts, and the controls that they share.

import { count, element } from "../viewer/text.js";
import type { Tool } from "../viewer/viewer.js";
import { MAX_MILLISECONDS, type Result, type SceneJob } from "./protocol.js";

/** The page, as a lab sees it. */
export interface Host {
  /** Searches again. With `thenPlay`, the replay then runs from its start. */
  search(thenPlay?: boolean): void;
  /** Builds the lab's controls again, and takes up its tool. */
  rebuild(): void;
  playAnswer(): void;
}

export interface Lab {
  readonly title: string;
  readonly tool: Tool | undefined;
  /** Those above the viewer, and those that a phone shows beneath it. */
  controls(): [main: Node[], more: Node[]];
  job(): SceneJob;
  caption(result: Result): string;
  /** Its scene, for a link; `undefined` if that would be too large. */
  save(): object | undefined;
  /** Throws if the scene is not sound, and then changes nothing. */
  restore(saved: unknown): void;
}

export function row(...children: (Node | string)[]): HTMLElement {
  return element("div", { className: "row" }, ...children);
}

export function button(text: string, onclick: () => void, className = ""): HTMLButtonElement {
  return element("button", { type: "button", name: text, className, onclick }, text);
}

/** Buttons of which one is pressed. */
export function choices<T extends string>(
  label: string,
  all: Record<T, string>,
  chosen: T,
  choose: (it: T) => void,
): HTMLElement {
  const each = (Object.keys(all) as T[]).map((it) =>
    Object.assign(
      button(all[it], () => choose(it)),
      { ariaPressed: String(it === chosen) },
    ),
  );
  return element("div", { className: "choices", role: "group", ariaLabel: label }, ...each);
}

export function select<T extends string>(
  name: string,
  all: Record<T, string>,
  chosen: T,
  choose: (it: T) => void,
): HTMLSelectElement {
  const options = (Object.keys(all) as T[]).map((it) => new Option(all[it], it, false, it === chosen));
  const made = element("select", { name, ariaLabel: name, title: name }, ...options);
  made.onchange = () => choose(made.value as T);
  return made;
}

/** It passes on only numbers in range, and goes back to the last of those when it is left. */
export function numberInput(
  name: string,
  value: number,
  [min, max, step]: [number, number, 1 | "any"],
  change: (it: number) => void,
): HTMLInputElement {
  const made = element("input", {
    type: "number",
    name,
    ariaLabel: name,
    title: name,
    required: true,
    value: String(value),
  });
  Object.assign(made, { min, max, step });
  made.oninput = () => made.checkValidity() && change((value = made.valueAsNumber));
  made.onblur = () => (made.value = String(value));
  return made;
}

export function textInput(name: string, value: string, size: number, change: (it: string) => void): HTMLInputElement {
  const made = element("input", { name, value, size, spellcheck: false, autocapitalize: "off" });
  made.onchange = () => change(made.value);
  return made;
}

export function labelled(text: string, control: HTMLElement): HTMLElement {
  return element("label", {}, text, control);
}

export function checkbox(name: string, checked: boolean, change: (it: boolean) => void): HTMLElement {
  const made = element("input", { type: "checkbox", name, checked, onchange: () => change(made.checked) });
  return element("label", {}, made, name);
}

/** How a search ended, given the words for its answer. */
export function verdict(result: Result, answer: string): string {
  if (result.status === "refused") return `Refused: ${result.message}.`;
  const work = `${count(result.stats.expanded)} expanded`;
  const notes = (result.notes ?? []).map((note) => `; ${note.text}`).join("");
  if (result.status === "unreachable") return `Unreachable · ${work}${notes}`;
  if (result.status === "stopped") {
    const limit =
      result.reason === "time" ? `after ${MAX_MILLISECONDS / 1000} seconds` : `by the limit on ${result.reason}`;
    return `Stopped ${limit} · ${work}${notes}`;
  }
  const guarantee = { optimal: "optimal", within: `within ${result.factor} times the optimum`, none: "no guarantee" }[
    result.guarantee
  ];
  return `${answer} · ${guarantee} · ${work}${notes}`;
}
