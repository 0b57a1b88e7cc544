// The keyboard, wherever the focus is.

const TYPED_INTO = "textarea, input:not([type=range], [type=checkbox], [type=radio], [type=file])";
const CONTROLS = "button, select, [type=checkbox], [type=radio], summary, a";

/** `actions` are by the key's name, in lower case, and are told whether Shift is down. */
export function listen(actions: Partial<Record<string, (isShifted: boolean) => void>>): void {
  // A control keeps its own keys only for someone who came to it by Tab. After a click, they go to the replay.
  let hasTabbed = false;
  addEventListener("pointerdown", () => (hasTabbed = false), { capture: true });

  const actionOf = (event: KeyboardEvent): ((isShifted: boolean) => void) | undefined => {
    const focused = event.target instanceof Element ? event.target : document.body;
    if (event.ctrlKey || event.metaKey || event.altKey || focused.matches(TYPED_INTO)) return undefined;
    const usesArrows = focused.matches("select, [type=radio]");
    const isOwn = hasTabbed && (event.key === "Enter" || event.key === " " || usesArrows);
    return isOwn && focused.matches(CONTROLS) ? undefined : actions[event.key.toLowerCase()];
  };

  addEventListener("keydown", (event) => {
    hasTabbed ||= event.key === "Tab";
    const action = actionOf(event);
    if (!action) return;
    event.preventDefault();
    action(event.shiftKey);
  });
  // Some browsers press a button when Space comes up.
  addEventListener("keyup", (event) => {
    if (actionOf(event)) event.preventDefault();
  });
}
