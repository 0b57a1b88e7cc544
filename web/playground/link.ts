// A scene in the address, after its #. A browser sends that part to no server.

/** Browsers and chat programs cut longer links. */
const LONGEST = 500_000;
/** The most that a link may unpack to. */
const MOST_BYTES = 64 << 20;

export function toBase64(bytes: Uint8Array): string {
  const text = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
  return btoa(text).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (letter) => letter.charCodeAt(0));
}

/** `undefined` if the scene is too large for a link. */
export async function pack(scene: object): Promise<string | undefined> {
  const stream = new Blob([JSON.stringify(scene)]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  return (4 * bytes.length) / 3 <= LONGEST ? toBase64(bytes) : undefined;
}

export async function unpack(text: string): Promise<unknown> {
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, out): void {
      size += chunk.length;
      check(size <= MOST_BYTES);
      out.enqueue(chunk);
    },
  });
  return new Response(
    new Blob([fromBase64(text)]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit),
  ).json();
}

/** Anyone can write a link, so a lab checks what it takes from one. */
export function check(isSound: boolean): void {
  if (!isSound) throw new Error("the link is damaged");
}

export function isWhole(value: unknown, least: number, most: number): value is number {
  return Number.isInteger(value) && (value as number) >= least && (value as number) <= most;
}
