import type { JSX } from "preact";
import { useId, useRef, useState } from "preact/hooks";
import type { Report } from "../../../contract/report.ts";
import { FORMAT_FILES, FORMAT_NAMES, type FormatName } from "../../../contract/vocabulary.ts";
import type { Client, ReviewInput } from "../../client/client.ts";
import { Icon } from "../ui/icon.tsx";
import { Failure } from "../ui/text.tsx";

const DOWNLOAD_START_MS = 60_000;

function save(blob: Blob, name: string): void {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_START_MS);
}

export function ExportMenu({
  report,
  input,
  client,
}: {
  report: Report;
  input: ReviewInput | null;
  client: Client;
}): JSX.Element {
  const id = useId();
  const menu = useRef<HTMLDivElement>(null);
  const [busy, setBusy] = useState<FormatName | null>(null);
  const [failure, setFailure] = useState<unknown>(null);
  const unstored = report.stored === "no" ? input : null;

  async function exported(format: FormatName): Promise<Blob> {
    if (!unstored) return client.export(report.id, format);
    return format === "json" ? new Blob([`${JSON.stringify(report)}\n`]) : client.render({ ...unstored, format });
  }

  async function download(format: FormatName): Promise<void> {
    if (busy) return;
    setBusy(format);
    setFailure(null);
    try {
      save(await exported(format), `review-${report.id.slice(0, 8)}.${FORMAT_FILES[format].extensions[0]}`);
      menu.current?.hidePopover();
    } catch (error) {
      setFailure(error);
    }
    setBusy(null);
  }

  /** A popover lies in the top layer, and has to be told where its button is. */
  function placeBelow(button: HTMLElement): void {
    const { bottom, right } = button.getBoundingClientRect();
    menu.current?.style.setProperty("--top", `${bottom + scrollY}px`);
    menu.current?.style.setProperty("--right", `${right + scrollX}px`);
  }

  return (
    <>
      <button
        type="button"
        class="button"
        popovertarget={id}
        onClick={({ currentTarget }) => placeBelow(currentTarget)}
      >
        <Icon name="download" />
        Export
      </button>
      <div ref={menu} id={id} class="menu" popover="auto">
        {FORMAT_NAMES.map((format) => (
          <button key={format} type="button" onClick={() => download(format)}>
            {FORMAT_FILES[format].label}{" "}
            {busy === format ? (
              <Icon name="spinner" />
            ) : (
              <span class="hint">.{FORMAT_FILES[format].extensions[0]}</span>
            )}
          </button>
        ))}
        {unstored && <p class="hint">This review was not stored, so each format but JSON runs it again.</p>}
        <Failure title="The export failed" failure={failure} />
      </div>
    </>
  );
}
