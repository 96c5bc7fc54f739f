import type { ComponentChildren, JSX } from "preact";
import { Capped } from "./capped.tsx";
import { Prose } from "./text.tsx";

interface PanelProps {
  title: string;
  count?: number;
  aside?: ComponentChildren;
  children: ComponentChildren;
}

export function Panel({ title, count, aside, children }: PanelProps): JSX.Element {
  return (
    <section class="panel" aria-label={title}>
      <header>
        <h2>{title}</h2>
        {count ? <span class="count">{count}</span> : null}
        {aside && <div class="aside">{aside}</div>}
      </header>
      {children}
    </section>
  );
}

export function Notes({ notes, first = 10 }: { notes: readonly string[]; first?: number }): JSX.Element {
  return (
    <Capped items={notes} first={first}>
      {(shown) => (
        <ul class="rows">
          {shown.map((note, at) => (
            <li key={at}>
              <Prose text={note} />
            </li>
          ))}
        </ul>
      )}
    </Capped>
  );
}

export function NotesPanel({ title, notes }: { title: string; notes: readonly string[] }): JSX.Element | null {
  return notes.length === 0 ? null : (
    <Panel title={title}>
      <Notes notes={notes} />
    </Panel>
  );
}
