import { useLayoutEffect, useState } from "preact/hooks";

/** Takes files dropped anywhere in the window, where a near miss would leave the page. True while some are held over it. */
export function useDrop(onFiles: (files: File[]) => void): boolean {
  const [isOver, setOver] = useState(false);
  useLayoutEffect(() => {
    const listening = new AbortController();
    const listen = (name: "dragover" | "dragleave" | "drop"): void =>
      addEventListener(
        name,
        (event) => {
          if (!event.dataTransfer?.types.includes("Files")) return;
          event.preventDefault();
          setOver(name === "dragover");
          if (name === "drop") onFiles([...event.dataTransfer.files]);
        },
        { signal: listening.signal },
      );
    for (const name of ["dragover", "dragleave", "drop"] as const) listen(name);
    return () => listening.abort();
  }, [onFiles]);
  return isOver;
}
