import type { JSX } from "preact";
import type { Health } from "../../contract/answers.ts";
import { Icon } from "./ui/icon.tsx";

export function TopBar({ health, onNew }: { health: Health | null; onNew: (() => void) | null }): JSX.Element {
  return (
    <header class="top-bar">
      <a class="brand" href="/">
        <img src="/web/icon.svg" alt="" width="22" height="22" />
        deep-review
      </a>
      {health && (
        <span class={`model-state ${health.model.configured ? "tone-good" : "tone-plain"}`}>
          <span class="dot" />
          <span class="clip">{health.model.configured ? `Model: ${health.model.name}` : "No model configured"}</span>
        </span>
      )}
      {onNew && (
        <button type="button" class="button" onClick={onNew}>
          <Icon name="plus" />
          New review
        </button>
      )}
    </header>
  );
}
