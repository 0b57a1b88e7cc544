"use strict";
// One sheet at one step. It only looks up what was recorded: a visit is open from `opened` until `left`.
const { colours, sheets } = JSON.parse(document.getElementById("data").textContent);
const NONE = 0xffffffff;
const MOST_ROWS = 12;
const count = (value) => value.toLocaleString("en");
const figure = (value) => String(Number.isInteger(value) ? value : Number(value.toPrecision(7)));

// Text goes into the page only through here and `textContent`, so that a name is never markup.
function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

function readVisits(base64) {
  const text = atob(base64), bytes = new Uint8Array(text.length), view = new DataView(bytes.buffer), visits = [];
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  for (let at = 0; at < bytes.length; at += 32) {
    const word = view.getUint32(at, true);
    visits.push({
      index: at / 32, place: word & 0x3fffffff, isExpanded: word >>> 31 === 1, isBackward: (word >>> 30 & 1) === 1,
      parent: view.getUint32(at + 4, true), opened: view.getUint32(at + 8, true), left: view.getUint32(at + 12, true),
      g: view.getFloat64(at + 16, true), h: view.getFloat64(at + 24, true),
    });
  }
  return visits;
}

// A canvas whose pixels are set one by one, which is far faster than drawing as many shapes.
class Bitmap {
  constructor(width, height) {
    this.canvas = Object.assign(element("canvas"), { width, height });
    this.image = new ImageData(width, height);
    this.pixels = new Uint32Array(this.image.data.buffer);
  }

  static pixel(colour) {
    const channels = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
    return new Uint32Array(Uint8Array.of(...channels, 255).buffer)[0];
  }

  paint(pen, groups, set, x, y, width, height) {
    this.pixels.fill(0);
    for (const [colour, visits] of groups) {
      const pixel = Bitmap.pixel(colour);
      for (const visit of visits) set(this.pixels, visit.place, pixel);
    }
    this.canvas.getContext("2d").putImageData(this.image, 0, 0);
    pen.drawImage(this.canvas, x, y, width, height);
  }
}

class Cells {
  constructor({ side, corner, size, block }) {
    Object.assign(this, { side, corner, size, block, radius: Math.max(0.4 * side, 3) });
    this.bitmap = new Bitmap(...size.map((cells) => Math.ceil(cells / block)));
  }

  cell(place) { return [place % this.size[0], Math.floor(place / this.size[0])]; }
  centre(place) { return this.cell(place).map((at) => (at + 0.5) * this.side); }
  label(place) { return this.cell(place).map((at, axis) => at + this.corner[axis]).join(","); }

  square(place) {
    const [columns, block] = [this.size[0], this.block];
    return (place / columns / block | 0) * this.bitmap.image.width + (place % columns / block | 0);
  }

  // How far a place is from the pointer, or Infinity if it is not under it.
  gaps(point) {
    const [x, y] = point.map((at) => Math.floor(at / this.side));
    const square = x >= 0 && y >= 0 && x < this.size[0] ? this.square(y * this.size[0] + x) : -1;
    return (place) => this.square(place) === square ? 0 : Infinity;
  }

  paint(pen, groups) {
    const { width, height } = this.bitmap.image, scale = this.side * this.block;
    const set = (pixels, place, pixel) => { pixels[this.square(place)] = pixel; };
    pen.save();
    pen.beginPath();
    pen.rect(0, 0, this.size[0] * this.side, this.size[1] * this.side);
    pen.clip();
    pen.imageSmoothingEnabled = scale < 1;
    this.bitmap.paint(pen, groups, set, 0, 0, width * scale, height * scale);
    pen.restore();
  }
}

class Points {
  constructor({ centres, labels, radius }, { origin, size }) {
    Object.assign(this, { centres, labels, radius, origin });
    if (centres.length > 5000) this.bitmap = new Bitmap(...size.map(Math.ceil));
  }

  centre(place) { return this.centres[place]; }
  label(place) { return this.labels[place]; }

  gaps([x, y]) {
    return (place) => {
      const gap = Math.hypot(this.centres[place][0] - x, this.centres[place][1] - y);
      return gap <= this.radius + 5 ? gap : Infinity;
    };
  }

  paint(pen, groups) {
    if (this.bitmap) return this.paintSpecks(pen, groups);
    for (const [colour, visits] of groups) {
      pen.fillStyle = colour;
      for (const { place } of visits) {
        pen.beginPath();
        pen.arc(...this.centres[place], this.radius, 0, 2 * Math.PI);
        pen.fill();
      }
    }
  }

  paintSpecks(pen, groups) {
    const { width, height } = this.bitmap.image;
    const set = (pixels, place, pixel) => {
      const x = this.centres[place][0] - this.origin[0] - 0.5 | 0, y = this.centres[place][1] - this.origin[1] - 0.5 | 0;
      if (x < 0 || y < 0 || x + 1 >= width || y + 1 >= height) return;
      const at = y * width + x;
      pixels[at] = pixels[at + 1] = pixels[at + width] = pixels[at + width + 1] = pixel;
    };
    this.bitmap.paint(pen, groups, set, ...this.origin, width, height);
  }
}

class Panel {
  constructor(section, sheet) {
    const find = (selector) => section.querySelector(selector);
    Object.assign(this, sheet, { section, stage: find(".stage"), canvas: find("canvas"), status: find(".status") });
    Object.assign(this, { queue: find(".queue"), list: find(".log"), pointed: null });
    this.timed = [...section.querySelectorAll("[data-from]")].map((group) => [Number(group.dataset.from), group]);
    if (!this.replay) return;
    this.visits = readVisits(this.replay.visits);
    this.ground = this.replay.ground.centres ? new Points(this.replay.ground, sheet) : new Cells(this.replay.ground);
    this.scale = devicePixelRatio > 1 || this.visits.length < 5000 ? 2 : 1;
    [this.canvas.width, this.canvas.height] = this.size.map((side) => Math.max(1, Math.round(side * this.scale)));
  }

  show(step) {
    this.step = step;
    for (const [from, group] of this.timed) group.classList.toggle("later", step < from);
    const lines = this.log.filter(([from]) => from <= step).slice(-7);
    this.list.replaceChildren(...lines.map(([, text]) => element("li", text)));
    if (!this.replay) return;
    const open = [], closed = [], backward = [];
    let current = null;
    for (const visit of this.visits) {
      if (visit.left > step) {
        if (visit.opened <= step) open.push(visit);
      } else if (visit.isExpanded) {
        (visit.isBackward ? backward : closed).push(visit);
        if (!current || visit.left > current.left) current = visit;
      }
    }
    if (step > this.replay.steps || (this.replay.isWhole && current?.left !== step)) current = null;
    this.paint([[colours.backward, backward], [colours.closed, closed], [colours.open, open]], current);
    this.describe(open, current);
  }

  paint(groups, current) {
    const pen = this.canvas.getContext("2d"), { ground, scale } = this;
    pen.setTransform(scale, 0, 0, scale, -scale * this.origin[0], -scale * this.origin[1]);
    pen.clearRect(...this.origin, ...this.size);
    if (this.replay.showsBranches) {
      const children = groups.flatMap(([, visits]) => visits).filter((visit) => visit.parent !== NONE);
      this.stroke(pen, children.map((visit) => [this.visits[visit.parent].place, visit.place]), colours.branch, 0.8);
    }
    const marked = this.pointed ?? current;
    // Large nodes cover the line, so that it joins them; among specks it must lie on top.
    const drawTrail = () => marked && this.stroke(pen, [this.trail(marked)], colours.ink, 2);
    if (ground instanceof Points && ground.radius > 3) {
      // Between named nodes it is dashed, so as not to pass for an edge.
      pen.setLineDash(this.replay.showsQueue ? [3, 4] : []);
      drawTrail();
      pen.setLineDash([]);
    }
    ground.paint(pen, groups);
    if (!marked) return;
    if (ground instanceof Cells || ground.radius <= 3) drawTrail();
    pen.beginPath();
    pen.arc(...ground.centre(marked.place), ground instanceof Cells ? ground.radius : ground.radius + 4, 0, 2 * Math.PI);
    pen.stroke();
  }

  stroke(pen, lines, strokeStyle, lineWidth) {
    Object.assign(pen, { strokeStyle, lineWidth, lineJoin: "round" }).beginPath();
    for (const line of lines) {
      const centres = line.map((place) => this.ground.centre(place));
      centres.forEach((centre, at) => {
        if (at && this.replay.bend !== "None") pen.lineTo(...this.bend(centres[at - 1], centre));
        pen[at ? "lineTo" : "moveTo"](...centre);
      });
    }
    pen.stroke();
  }

  // Where a jump turns.
  bend([x, y], [toX, toY]) {
    if (this.replay.bend === "AfterVertical") return [x, toY];
    const side = Math.min(Math.abs(toX - x), Math.abs(toY - y));
    return [x + side * Math.sign(toX - x), y + side * Math.sign(toY - y)];
  }

  // The places by which the search came to a visit.
  trail(visit) {
    const places = [];
    for (let at = visit; at; at = this.visits[at.parent]) places.push(at.place);
    return this.replay.trails[visit.index] ?? places.reverse();
  }

  name(visit) {
    const places = this.replay.trails[visit.index] ?? [visit.place];
    return places.map((place) => this.ground.label(place)).join(" → ");
  }

  brief(visit) {
    return this.name(visit).replaceAll("\n", " / ") + (visit.isBackward ? " (from the goal)" : "");
  }

  describe(open, current) {
    const verb = this.replay.trails.length > 0 ? "candidates taken" : "expanded";
    const done = `${count(Math.min(this.step, this.replay.steps))} of ${count(this.replay.steps)} ${verb}`;
    const last = current && this.replay.showsQueue ? `; just now ${this.brief(current)}` : "";
    this.status.textContent = done + (this.replay.isWhole ? `, ${count(open.length)} open` : "") + last;
    if (!this.replay.showsQueue) return;
    const row = (tag, ...cells) => element("tr", ...cells.map((cell) => element(tag, cell)));
    open.sort((a, b) => a.g + a.h - (b.g + b.h) || a.left - b.left);
    const rows = open.slice(0, MOST_ROWS).map((visit) => {
      const made = row("td", this.brief(visit), ...[visit.g, visit.h, visit.g + visit.h].map(figure));
      made.classList.toggle("next", visit.isExpanded && visit.left === this.step + 1);
      return made;
    });
    if (open.length > MOST_ROWS) rows.push(row("td", `and ${count(open.length - MOST_ROWS)} more`));
    this.queue.replaceChildren(element("table", row("th", "Queue", "g", "h", "f"), ...rows));
  }

  // Marks the latest visit under the pointer, and returns what to say of it.
  point(pointer, step) {
    this.pointed = null;
    const box = this.stage.getBoundingClientRect();
    if (!this.replay || !pointer || pointer.panel !== this) return null;
    const shares = [(pointer.x - box.left) / box.width, (pointer.y - box.top) / box.height];
    const gapOf = this.ground.gaps(shares.map((share, axis) => this.origin[axis] + share * this.size[axis]));
    let least = Number.MAX_VALUE;
    for (const visit of this.visits) {
      const gap = visit.opened <= step ? gapOf(visit.place) : Infinity;
      if (gap <= least) [least, this.pointed] = [gap, visit];
    }
    const visit = this.pointed;
    if (!visit) return null;
    const state = visit.left > step ? "open" : `closed at step ${count(visit.left)}`;
    const values = `g ${figure(visit.g)}  h ${figure(visit.h)}  f ${figure(visit.g + visit.h)}`;
    return [this.name(visit), values, state + (visit.isBackward ? ", from the goal" : "")].join("\n");
  }
}
