import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

/** A view's heading names the tab and takes the focus, as a new page would. */
export function ViewHeading({ text }: { text: string }): JSX.Element {
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => {
    scrollTo(0, 0);
    if (document.activeElement === document.body) heading.current?.focus();
  }, []);
  useLayoutEffect(() => {
    document.title = `${text} · deep-review`;
  }, [text]);
  return (
    <h1 ref={heading} tabIndex={-1}>
      {text}
    </h1>
  );
}
