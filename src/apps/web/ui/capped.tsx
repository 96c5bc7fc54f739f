import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";

const STEP = 100;

interface Props<T> {
  items: readonly T[];
  first: number;
  children(shown: readonly T[]): ComponentChildren;
}

/** The start of a list that may be very long, and a button for more of it. */
export function Capped<T>({ items, first, children }: Props<T>): JSX.Element {
  const [asked, setLimit] = useState(0);
  const limit = Math.max(first, asked);
  const left = items.length - limit;
  return (
    <>
      {children(items.slice(0, limit))}
      {left > 0 && (
        <button type="button" class="more" onClick={() => setLimit(limit + STEP)}>
          {left > STEP ? `Show ${STEP} more of ${left.toLocaleString("en")}` : `Show ${left} more`}
        </button>
      )}
    </>
  );
}
