// Taking in a file that is dropped or chosen, and saying how it was read.

import { part } from "../viewer/text.js";
import type { Engine } from "./engine.js";
import type { Opened, UserFile } from "./protocol.js";

const MOST_BYTES = 100 << 20;

export function listenForFiles(engine: Engine, take: (opened: Opened, file: UserFile) => void): void {
  const [form, chooser, flags] = [
    part(document, "#reading"),
    part<HTMLInputElement>(document, "#file"),
    part<HTMLInputElement>(document, "#flags"),
  ];
  let last: File | undefined;

  const report = (lines: string[], hasFailed: boolean): void => {
    part(form, "#report").textContent = lines.join("\n");
    form.classList.toggle("failed", hasFailed);
    form.hidden = false;
  };

  const read = async (chosen: File): Promise<void> => {
    try {
      if (chosen.size > MOST_BYTES)
        throw new Error(`${chosen.name}: the playground takes files of up to 100 MB; use the command`);
      const file = { name: chosen.name, bytes: new Uint8Array(await chosen.arrayBuffer()), flags: flags.value };
      const opened = await engine.run({ kind: "open", file });
      if (!opened) return;
      const what =
        opened.kind === "grid" ? `a map of ${opened.width} by ${opened.height} cells` : `a graph of ${opened.summary}`;
      report([`${file.name} is ${what}.`, ...opened.notes.map((note) => `note: ${note.text}`)], false);
      take(opened, file);
    } catch (error) {
      report([`error: ${(error as Error).message}`], true);
    }
  };

  const begin = (file: File | undefined): void => {
    if (!file) return;
    flags.value = "";
    void read((last = file));
  };

  part(document, "#open").onclick = () => chooser.click();
  part(form, "#dismiss").onclick = () => (form.hidden = true);
  chooser.onchange = () => {
    begin(chooser.files?.[0]);
    chooser.value = "";
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    if (last) void read(last);
  };
  for (const type of ["dragover", "dragleave", "drop"] as const) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type === "drop") begin(event.dataTransfer.files[0]);
    });
  }
}
