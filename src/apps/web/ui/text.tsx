import type { ComponentChildren, JSX } from "preact";

/** Backticks mark code. All else is plain text. */
export function Prose({ text }: { text: string }): JSX.Element {
  return <>{text.split(/`([^`]+)`/).map((part, at) => (at % 2 === 1 ? <code key={at}>{part}</code> : part))}</>;
}

/** The address is someone else's text, so only one on the web becomes a link. */
export function WebLink({
  url,
  children,
}: {
  url: string | null | undefined;
  children: ComponentChildren;
}): JSX.Element {
  if (!url || !/^https?:\/\//i.test(url)) return <span>{children}</span>;
  return (
    <a href={url} target="_blank" rel="noreferrer">
      {children}
    </a>
  );
}

export function Time({ at }: { at: string }): JSX.Element {
  return (
    <time dateTime={at}>{new Date(at).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" })}</time>
  );
}

export function placeOf({ file, line }: { file: string; line: number }): string {
  return `${file}:${line}`;
}

/** `timed_out` and `NOT ASSESSED` give "Timed out" and "Not assessed". */
export function sentenceCase(words: string): string {
  return words.charAt(0).toUpperCase() + words.slice(1).toLowerCase().replace(/[_-]/g, " ");
}
