// A plain script has no `import.meta`, and knows its address only while it first runs.

export const scriptUrl: string =
  typeof document === "object" && document.currentScript instanceof HTMLScriptElement
    ? document.currentScript.src
    : location.href;
