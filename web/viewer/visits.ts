// A search's visits, from the columns that `page/packing.rs` in `sunward-viz` writes.

/** A visit is one stay of a state in the queue: from step `opened` until step `left`. */
export interface Visits {
  count: number;
  /** `EXPANDED` and `BACKWARD`. */
  flags: Uint8Array;
  /** An earlier visit, or -1. */
  parent: Int32Array;
  opened: Uint32Array;
  /** `NEVER` if it is still queued at the end. */
  left: Uint32Array;
  place: Uint32Array;
  g: Float64Array;
  h: Float64Array;
}

export const EXPANDED = 1;
export const BACKWARD = 2;
export const NEVER = 0xffffffff;

const WHOLE_VALUE = 0;
const NEW_DIFFERENCE = 1;

export async function inflate(base64: string): Promise<Uint8Array> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

class Reader {
  readonly #bytes: Uint8Array;
  readonly #view: DataView;
  #at: number;

  constructor(bytes: Uint8Array, at: number) {
    this.#bytes = bytes;
    this.#view = new DataView(bytes.buffer);
    this.#at = at;
  }

  /** Zigzag LEB128. It can pass 32 bits, so it is summed and not shifted. */
  integer(): number {
    let zigzag = 0;
    for (let scale = 1, byte = 0x80; byte >= 0x80; scale *= 0x80) {
      byte = this.#bytes[this.#at++];
      zigzag += (byte & 0x7f) * scale;
    }
    return zigzag & 1 ? -(zigzag + 1) / 2 : zigzag / 2;
  }

  float(): number {
    return this.#view.getFloat64((this.#at += 8) - 8, true);
  }

  figures(parents: Int32Array): Float64Array {
    const values = new Float64Array(parents.length);
    const differences = [0, 0];
    for (let at = 0; at < values.length; at++) {
      const code = this.integer();
      const base = parents[at] < 0 ? 0 : values[parents[at]];
      if (code === WHOLE_VALUE) values[at] = this.float();
      else values[at] = base + differences[code === NEW_DIFFERENCE ? differences.push(this.float()) - 1 : code];
    }
    return values;
  }
}

export async function readVisits(packed: string, count: number): Promise<Visits> {
  const bytes = await inflate(packed);
  const reader = new Reader(bytes, count);
  const parent = new Int32Array(count);
  const [opened, left, place] = [new Uint32Array(count), new Uint32Array(count), new Uint32Array(count)];
  for (let at = 0, last = 0; at < count; at++) parent[at] = last += reader.integer();
  for (let at = 0, last = 0; at < count; at++) opened[at] = last += reader.integer();
  for (let at = 0; at < count; at++) {
    const stay = reader.integer();
    left[at] = stay < 0 ? NEVER : opened[at] + stay;
  }
  for (let at = 0; at < count; at++) place[at] = (parent[at] < 0 ? 0 : place[parent[at]]) + reader.integer();
  const [g, h] = [reader.figures(parent), reader.figures(parent)];
  return { count, flags: bytes.slice(0, count), parent, opened, left, place, g, h };
}
