import type { ComponentChildren, JSX } from "preact";
import { useId } from "preact/hooks";

interface Props<Name extends string> {
  label: string;
  names: readonly Name[];
  counts?: Partial<Record<Name, number>>;
  current: Name;
  onChange(name: Name): void;
  children: ComponentChildren;
}

export function Tabs<Name extends string>({
  label,
  names,
  counts,
  current,
  onChange,
  children,
}: Props<Name>): JSX.Element {
  const id = useId();
  const at = names.indexOf(current);

  function move(event: KeyboardEvent): void {
    const moves: Record<string, number> = { ArrowLeft: at - 1, ArrowRight: (at + 1) % names.length, Home: 0, End: -1 };
    const to = moves[event.key];
    const name = to === undefined ? undefined : names.at(to);
    if (!name) return;
    event.preventDefault();
    onChange(name);
    document.getElementById(`${id}-${names.indexOf(name)}`)?.focus();
  }

  return (
    <>
      <div class="tabs" role="tablist" aria-label={label} onKeyDown={move}>
        {names.map((name, index) => (
          <button
            key={name}
            id={`${id}-${index}`}
            type="button"
            role="tab"
            aria-selected={index === at}
            tabIndex={index === at ? 0 : -1}
            onClick={() => onChange(name)}
          >
            {name}
            {counts?.[name] ? <span class="count">{counts[name]}</span> : null}
          </button>
        ))}
      </div>
      <div role="tabpanel" aria-labelledby={`${id}-${at}`}>
        {children}
      </div>
    </>
  );
}
