// The controls, and the step that all panels show.
const [first, back, play, next, last, scrub, counter, speed, tip] =
  ["first", "back", "play", "next", "last", "scrub", "step", "speed", "tip"].map((id) => document.getElementById(id));
const panels = [...document.querySelectorAll("section")].map((section, at) => new Panel(section, sheets[at]));
const searches = panels.filter((panel) => panel.replay);
const end = Math.max(0, ...panels.map((panel) => panel.length));
const searchEnd = Math.max(0, ...searches.map((panel) => panel.replay.steps));
// At first, a replay takes about this many seconds.
const DURATION = 12;
// However fast the search ran, the moves of its answer go no faster than this many a second.
const FASTEST_MOVES = 6;
let step = end, frame = null, pointer = null;

function show() {
  let words = null;
  for (const panel of panels) {
    const before = panel.pointed;
    words = panel.point(pointer, step) ?? words;
    if (panel.step !== step || panel.pointed !== before) panel.show(step);
  }
  scrub.value = step;
  counter.textContent = `step ${count(step)} of ${count(end)}`;
  tip.hidden = words === null;
  if (tip.hidden) return;
  tip.textContent = words;
  tip.style.left = `${Math.max(0, Math.min(pointer.x + 16, innerWidth - tip.offsetWidth - 20))}px`;
  tip.style.top = `${pointer.y + 20 + tip.offsetHeight < innerHeight ? pointer.y + 20 : pointer.y - 12 - tip.offsetHeight}px`;
}

function pause() {
  cancelAnimationFrame(frame);
  frame = null;
  play.textContent = "Play";
}

function go(to) {
  pause();
  step = Math.max(0, Math.min(end, to));
  show();
}

function toggle() {
  if (frame !== null) return pause();
  let position = step === end ? 0 : step, before = null;
  const advance = (now) => {
    const isSearching = position < searchEnd || searches.length === 0;
    const rate = isSearching ? Number(speed.value) : Math.min(Number(speed.value), FASTEST_MOVES);
    // A hidden tab gets no frames, and should not leap ahead when it is seen again.
    position += rate * Math.min(now - (before ?? now), 250) / 1000;
    position = Math.min(position, isSearching && searches.length > 0 ? searchEnd + 1 : end, end);
    [before, step] = [now, Math.floor(position)];
    show();
    if (step === end) pause();
    else frame = requestAnimationFrame(advance);
  };
  play.textContent = "Pause";
  frame = requestAnimationFrame(advance);
}

function changeSpeed(by) {
  speed.selectedIndex = Math.max(0, Math.min(speed.length - 1, speed.selectedIndex + by));
}

for (let power = 1; power <= Math.max(10, end); power *= 10) {
  for (const rate of [power, 2 * power, 5 * power]) speed.add(new Option(`${count(rate)} / s`, rate));
}
speed.selectedIndex = [...speed.options].findIndex((option) => option.value * DURATION >= end);
scrub.max = end;
document.getElementById("point").hidden = searches.length === 0;
for (const panel of panels) {
  const { classList } = panel.section, isStrip = !panel.replay && searches.length > 0;
  classList.toggle("compared", panels.length > 1 && searches.length !== 1 && !isStrip);
  classList.toggle("alone", panels.length === 1 || (searches.length === 1 && !isStrip));
  classList.toggle("small", panels.length === 1 && panel.size[0] < 600);
  classList.toggle("tall", isStrip || panel.size[1] > 2 * panel.size[0]);
  const follow = (event) => {
    pointer = { panel, x: event.clientX, y: event.clientY };
    show();
  };
  panel.stage.onpointermove = panel.stage.onpointerdown = follow;
  panel.stage.onpointerleave = () => {
    pointer = null;
    show();
  };
}

first.onclick = () => go(0);
back.onclick = () => go(step - 1);
play.onclick = toggle;
next.onclick = () => go(step + 1);
last.onclick = () => go(end);
scrub.oninput = () => go(Number(scrub.value));
addEventListener("keydown", (event) => {
  // A focused button takes the space bar itself.
  const isTaken = event.key === " " && event.target.matches("button, select");
  if (isTaken || event.ctrlKey || event.metaKey || event.altKey) return;
  const stride = event.shiftKey ? Math.max(10, Math.round(end / 50)) : 1;
  const action = {
    " ": toggle,
    ArrowLeft: () => go(step - stride),
    ArrowRight: () => go(step + stride),
    Home: () => go(0),
    End: () => go(end),
    "+": () => changeSpeed(1),
    "=": () => changeSpeed(1),
    "-": () => changeSpeed(-1),
  }[event.key];
  if (!action) return;
  event.preventDefault();
  action();
});
show();
