// The playground's page: three labs, one viewer, and a link that follows the scene.

import { part } from "../viewer/text.js";
import { Viewer } from "../viewer/viewer.js";
import { Engine, Stop } from "./engine.js";
import { GraphLab } from "./graph-lab.js";
import { GridLab } from "./grid-lab.js";
import { GridMap } from "./grid-map.js";
import { type Host, type Lab, choices } from "./lab.js";
import { check, pack, unpack } from "./link.js";
import { listenForFiles } from "./opening.js";
import { PuzzleLab } from "./puzzle-lab.js";

/** The version of what a link holds. */
const LINK_VERSION = 1;
/** The address changes once the scene has rested this long. */
const LINK_MILLISECONDS = 250;

const find = (selector: string): HTMLElement => part(document, selector);
const isPhone = matchMedia("(max-width: 640px)");
const viewer = new Viewer(find(".viewer"));
const busy = [false, false];
// Files have a worker of their own, so that no edit ends their reading.
const [engine, reader] = busy.map(
  (_, at) =>
    new Engine((isBusy) => {
      busy[at] = isBusy;
      find("#busy").hidden = !busy.includes(true);
    }),
);
const host: Host = { search: (thenPlay) => void search(thenPlay), rebuild, playAnswer };
const labs = { grid: new GridLab(host), graph: new GraphLab(host), puzzle: new PuzzleLab(host) } satisfies Record<
  string,
  Lab
>;
type LabName = keyof typeof labs;
let current: LabName = "grid";
let linkTimer: ReturnType<typeof setTimeout> | undefined;

function say(message: string): void {
  Object.assign(find("#message"), { textContent: message, hidden: message === "" });
}

function rebuild(): void {
  const focused =
    document.activeElement?.closest("#labs, #controls, #more") && document.activeElement.getAttribute("name");
  const titles = { grid: labs.grid.title, graph: labs.graph.title, puzzle: labs.puzzle.title };
  const [main, more] = labs[current].controls();
  find("#labs").replaceChildren(...choices("", titles, current, (it) => void show(it)).children);
  find("#controls").replaceChildren(...main, ...(isPhone.matches ? [] : more));
  find("#more").replaceChildren(...(isPhone.matches ? more : []));
  if (focused) document.getElementsByName(focused)[0]?.focus({ preventScroll: true });
  viewer.tool = labs[current].tool;
}

async function search(thenPlay = false): Promise<void> {
  const lab = labs[current];
  clearTimeout(linkTimer);
  linkTimer = setTimeout(() => void updateLink(), LINK_MILLISECONDS);
  try {
    const scene = await engine.run(lab.job());
    if (!scene || lab !== labs[current] || !(await viewer.load(scene.data, scene.markup))) return;
    document
      .querySelectorAll(".sheets .caption")
      .forEach((caption, at) => (caption.textContent = lab.caption(scene.results[at])));
    find("main").classList.remove("stale", "foreign");
    say("");
    if (thenPlay) viewer.player.toggle();
    // At its last step, a puzzle would show only the goal.
    else if (lab === labs.puzzle) viewer.player.go(viewer.player.searchEnd);
  } catch (error) {
    if (lab !== labs[current]) return;
    find("main").classList.add("stale");
    say(
      error instanceof Stop
        ? "The search was stopped. Change anything to search again."
        : `error: ${(error as Error).message}`,
    );
  }
}

function playAnswer(): void {
  viewer.player.go(viewer.player.searchEnd);
  viewer.player.toggle();
}

function show(name: LabName): Promise<void> {
  // The old scene must not be taken for this lab's, or edited by its tool.
  if (name !== current) find("main").classList.add("stale", "foreign");
  current = name;
  rebuild();
  return search();
}

/** Returns whether the scene fits in a link. */
async function updateLink(): Promise<boolean> {
  const scene = labs[current].save();
  const packed = scene && (await pack({ version: LINK_VERSION, lab: current, scene }));
  history.replaceState(null, "", packed ? `#${packed}` : location.pathname);
  return packed !== undefined;
}

async function followLink(): Promise<void> {
  if (location.hash.length <= 1) return show(current);
  try {
    const { version, lab, scene } = (await unpack(location.hash.slice(1))) as {
      version: number;
      lab: LabName;
      scene: unknown;
    };
    check(version === LINK_VERSION && Object.hasOwn(labs, lab));
    labs[lab].restore(scene);
    await show(lab);
  } catch {
    await show(current);
    say("This link is cut short or damaged, so this is not its scene. Ask for the whole of it.");
  }
}

find("#stop").onclick = () => [engine, reader].forEach((it) => it.stop());
find("#link").onclick = async () => {
  if (!(await updateLink())) return say("This scene is too large for a link. Share its file instead.");
  try {
    await navigator.clipboard.writeText(location.href);
    find("#link").textContent = "Copied";
    setTimeout(() => (find("#link").textContent = "Copy link"), 1500);
  } catch {
    say("The browser would not copy it. The link is this page's address.");
  }
};
listenForFiles(reader, (opened, file) => {
  if (opened.kind === "grid")
    labs.grid.open(new GridMap(opened.width, opened.height, opened.costs, opened.start, opened.goal));
  else labs.graph.open(file, opened.ends);
  find("main").classList.add("stale", "foreign");
  void show(opened.kind);
});
isPhone.onchange = rebuild;
addEventListener("hashchange", () => void followLink());
void followLink();
