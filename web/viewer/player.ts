// The step that all panels show, and its controls.

import { clamp, count, element } from "./text.js";

/** At first, the search and then its answer each take at most about this many seconds. */
const DURATIONS = [12, 20];
const LEAST_RATE = 2;
/** The answer's moves get at least this much of the slider for each unit that the search does. */
const ANSWER_SHARE = 1 / 3;

const ICONS = {
  first: "M5 5h2v14H5zM19 5v14L8 12z",
  back: "M16 5l-8 7 8 7 1.6-1.8L11.6 12l6-5.2z",
  next: "M8 5l8 7-8 7-1.6-1.8 6-5.2-6-5.2z",
  last: "M17 5h2v14h-2zM5 5v14l11-7z",
  play: "M7 4v16l13-8z",
  pause: "M6 5h4v14H6zM14 5h4v14h-4z",
  closer: "M11 5h2v6h6v2h-6v6h-2v-6H5v-2h6z",
  farther: "M5 11h14v2H5z",
};

function dress(button: HTMLElement, icon: keyof typeof ICONS, label: string): void {
  button.innerHTML = `<svg viewBox="0 0 24 24" aria-hidden="true"><path d="${ICONS[icon]}"/></svg>`;
  button.title = button.ariaLabel = label;
}

export function iconButton(icon: keyof typeof ICONS, label: string, onclick: () => void): HTMLElement {
  const button = element("button", { id: icon, type: "button", onclick });
  dress(button, icon, label);
  return button;
}

export class Player {
  readonly controls: HTMLElement;
  step = 0;
  end = 0;
  /** The steps after this one show the answer. */
  searchEnd = 0;
  /** Steps a second, in the search and after it. */
  #rates = [1, 1];
  /** Those that the user chose, which outlast a scene. */
  readonly #chosen: (number | undefined)[] = [];
  #frame: number | undefined;
  readonly #changed: () => void;
  readonly #play = iconButton("play", "Play", () => this.toggle());
  readonly #scrub = element("input", { id: "scrub", type: "range", min: "0", ariaLabel: "Step" });
  readonly #counter = element("output", { id: "step", ariaLive: "off" });
  readonly #speed = element("select", { id: "speed", title: "Steps a second", ariaLabel: "Steps a second" });

  constructor(changed: () => void) {
    this.#changed = changed;
    this.#scrub.oninput = () => this.go(this.#stepAt(this.#scrub.valueAsNumber));
    this.#speed.onchange = () => this.changeSpeed(0);
    this.controls = element(
      "div",
      { className: "playing" },
      iconButton("first", "To the start", () => this.go(0)),
      iconButton("back", "One step back", () => this.go(this.step - 1)),
      this.#play,
      iconButton("next", "One step on", () => this.go(this.step + 1)),
      iconButton("last", "To the end", () => this.go(this.end)),
      element("div", { className: "track" }, this.#scrub, this.#counter),
      this.#speed,
    );
  }

  /** Goes to the last step of a new scene. */
  reset(searchEnd: number, end: number): void {
    // One last step that shows the path belongs to the search.
    this.searchEnd = searchEnd > 0 && end <= searchEnd + 1 ? end : searchEnd;
    this.end = end;
    const rates: number[] = [];
    for (let power = 1; power <= Math.max(10, end); power *= 10) rates.push(power, 2 * power, 5 * power);
    const label = (rate: number): string => (rate < 1000 ? `${rate}/s` : `${count(rate / 1000)}k/s`);
    this.#speed.replaceChildren(...rates.map((rate) => new Option(label(rate), String(rate))));
    const lengths = [this.searchEnd, end - this.searchEnd];
    const least = (phase: number): number =>
      this.#chosen[phase] ?? Math.max(phase * LEAST_RATE, lengths[phase] / DURATIONS[phase]);
    this.#rates = lengths.map((_, phase) => rates.find((rate) => rate >= least(phase)) ?? rates[rates.length - 1]);
    this.#scrub.max = String(this.#positionOf(end));
    this.controls.hidden = end === 0;
    this.go(end);
  }

  /** From the end, playing begins again. */
  get #phase(): number {
    return (this.step === this.end ? 0 : this.step) < this.searchEnd ? 0 : 1;
  }

  /** The slider's units for each step after the search. */
  get #stretch(): number {
    return Math.max(1, Math.round((ANSWER_SHARE * this.searchEnd) / Math.max(1, this.end - this.searchEnd)));
  }

  #positionOf(step: number): number {
    return step + Math.max(0, step - this.searchEnd) * (this.#stretch - 1);
  }

  #stepAt(position: number): number {
    const after = Math.max(0, position - this.searchEnd);
    return position - after + Math.round(after / this.#stretch);
  }

  #show(step: number): void {
    this.step = step;
    this.#scrub.value = String(this.#positionOf(step));
    this.#scrub.ariaValueText = this.#counter.textContent = `step ${count(step)} of ${count(this.end)}`;
    this.#speed.value = String(this.#rates[this.#phase]);
    this.#changed();
  }

  #pause(): void {
    if (this.#frame === undefined) return;
    cancelAnimationFrame(this.#frame);
    this.#frame = undefined;
    dress(this.#play, "play", "Play");
  }

  go(step: number): void {
    this.#pause();
    this.#show(clamp(step, 0, this.end));
  }

  toggle(): void {
    if (this.#frame !== undefined || this.end === 0) return this.#pause();
    if (this.step === this.end) this.#show(0);
    let [position, before]: [number, number | undefined] = [this.step, undefined];
    const advance = (now: number): void => {
      const phase = this.#phase;
      // A hidden tab gets no frames, and should not leap ahead when it is seen again.
      position += (this.#rates[phase] * Math.min(now - (before ?? now), 250)) / 1000;
      position = Math.min(position, phase === 0 ? this.searchEnd : this.end);
      before = now;
      if (Math.floor(position) !== this.step) this.#show(Math.floor(position));
      if (this.step === this.end) this.#pause();
      else this.#frame = requestAnimationFrame(advance);
    };
    dress(this.#play, "pause", "Pause");
    this.#frame = requestAnimationFrame(advance);
  }

  changeSpeed(by: number): void {
    this.#speed.selectedIndex = clamp(this.#speed.selectedIndex + by, 0, this.#speed.length - 1);
    this.#rates[this.#phase] = this.#chosen[this.#phase] = Number(this.#speed.value);
  }
}
