import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Icon, type IconName } from "./icon.tsx";

const SHOWN_MS = 2000;

export function CopyButton({ text, label, icon }: { text: string; label: string; icon: IconName }): JSX.Element {
  const [outcome, setOutcome] = useState<string | null>(null);

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setOutcome("Copied");
    } catch {
      setOutcome("The browser refused to copy");
    }
    setTimeout(() => setOutcome(null), SHOWN_MS);
  }

  return (
    <button type="button" class="button" aria-live="polite" onClick={copy}>
      <Icon name={icon} />
      {outcome ?? label}
    </button>
  );
}
