import { useLayoutEffect } from "preact/hooks";

/** Single keys, except while the user types or a dialog is open. */
export function useShortcuts(actions: Record<string, () => void>): void {
  useLayoutEffect(() => {
    const listen = (event: KeyboardEvent): void => {
      const action = actions[event.key];
      const isTyping = event.target instanceof Element && event.target.closest("input, textarea, select, dialog");
      if (!action || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      action();
    };
    addEventListener("keydown", listen);
    return () => removeEventListener("keydown", listen);
  }, [actions]);
}
