import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Finding } from "../../../contract/report.ts";
import type { Severity } from "../../../contract/vocabulary.ts";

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

export function LineCounts({ additions, deletions }: { additions: number; deletions: number }): JSX.Element {
  return (
    <span class="line-counts">
      <span class="tone-good">+{additions.toLocaleString("en")}</span>{" "}
      <span class="tone-bad">−{deletions.toLocaleString("en")}</span>
    </span>
  );
}

export type BadgeTone = "bad" | "high" | "warn" | "info" | "good" | "plain" | "accent";

export const SEVERITY_TONES: Record<Severity, BadgeTone> = {
  Critical: "bad",
  High: "high",
  Medium: "warn",
  Low: "info",
  Info: "plain",
};

export function toneOf({ cleared, severity }: Finding): BadgeTone {
  return cleared ? "good" : SEVERITY_TONES[severity];
}

export function Badge({ tone = "plain", children }: { tone?: BadgeTone; children: ComponentChildren }): JSX.Element {
  return <span class={`badge tone-${tone}`}>{children}</span>;
}

export function Grade({ finding }: { finding: Finding }): JSX.Element {
  if (finding.label === "BLOCKED") return <Badge tone="accent">Decide</Badge>;
  return <Badge tone={SEVERITY_TONES[finding.severity]}>{finding.severity}</Badge>;
}

/** The service words its messages for callers who set fields and headers. */
export function forThePage(text: string): string {
  return text
    .replace(/Send (?:it|the repository) as `archive`/g, "Choose “Add the repository” on the form")
    .replace(/`archive`/g, "the repository")
    .replace(/Send (your own|one|a token|it) in `X-(Git\w+)-Token`/g, "Enter $1 under “$2 token”")
    .replace(/`X-(Git\w+)-Token`/g, "“$1 token”")
    .replace(/`pr`/g, "The pull request")
    .replace(/^Send your API key as .*/, "This server needs an API key. Enter yours below.");
}

export function Failure({ title, failure }: { title: string; failure: unknown }): JSX.Element | null {
  if (!failure) return null;
  const detail = failure instanceof Error ? failure.message : String(failure);
  return (
    <div class="notice tone-bad" role="alert">
      <strong>{title}</strong>
      <p>
        <Prose text={forThePage(detail)} />
      </p>
    </div>
  );
}
