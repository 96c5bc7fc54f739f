import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

const waiting = new WeakMap<Element, () => void>();
const observer = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) if (isIntersecting) waiting.get(target)?.();
  },
  { rootMargin: "800px 0px" },
);

interface Props {
  /** A guess in pixels, which holds its place until it is drawn. */
  height: number;
  isWanted: boolean;
  children(): ComponentChildren;
}

/** Drawn once it is wanted or comes near the screen, so that a long diff costs only what is read of it. */
export function Lazy({ height, isWanted, children }: Props): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  const [wasSeen, setSeen] = useState(isWanted);
  useLayoutEffect(() => {
    const element = box.current;
    if (wasSeen || !element) return undefined;
    if (isWanted) setSeen(true);
    waiting.set(element, () => setSeen(true));
    observer.observe(element);
    return () => observer.unobserve(element);
  }, [wasSeen, isWanted]);
  const isDrawn = wasSeen || isWanted;
  return (
    <div ref={box} class={isDrawn ? undefined : "undrawn"} style={{ height: isDrawn ? "" : `${height}px` }}>
      {isDrawn && children()}
    </div>
  );
}
