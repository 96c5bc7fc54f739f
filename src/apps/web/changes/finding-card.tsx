import { type ComponentChildren, createContext, type JSX } from "preact";
import { useContext } from "preact/hooks";
import type { Finding } from "../../../contract/report.ts";
import { otherPlacesOf, quietNoteOf } from "../../../render/view/findings.ts";
import { RulingButton, Signed } from "../rulings/ruling-dialog.tsx";
import { CopyButton } from "../ui/copy-button.tsx";
import { Badge, Prose, placeOf, SEVERITY_TONES, toneOf, WebLink } from "../ui/text.tsx";
import { Code } from "./code.tsx";

interface Props {
  finding: Finding;
  /** Its line is not in the diff, so nothing above the card shows it. */
  isOutside: boolean;
  language: string | null;
}

/** The ids of those that the change's earlier review did not have. */
export const NewFindings = createContext<readonly string[]>([]);

export function cardIdOf(fingerprint: string): string {
  return `finding-${fingerprint}`;
}

function Part({
  name,
  text,
  children,
}: {
  name: string;
  text?: string | false;
  children?: ComponentChildren;
}): JSX.Element | null {
  if (!text && !children) return null;
  return (
    <>
      <dt>{name}</dt>
      <dd>
        {text && <Prose text={text} />}
        {children}
      </dd>
    </>
  );
}

function Parts({ finding, isOutside, language }: Props): JSX.Element {
  const { replacement, verification, options, discussed } = finding;
  const evidence = finding.evidence.filter((one) => isOutside || one.note || placeOf(one) !== placeOf(finding));
  // A rule fills these two from its title.
  const isModels = finding.origin === "model";
  const replaced =
    replacement &&
    (replacement.line === replacement.end_line
      ? `line ${replacement.line}`
      : `lines ${replacement.line}–${replacement.end_line}`);
  return (
    <dl>
      <Part name="Evidence">
        {evidence.length > 0 && (
          <ul class="evidence">
            {evidence.map((one, at) => (
              <li key={at}>
                <span class="place">{placeOf(one)}</span>{" "}
                {one.note && (
                  <span class="hint">
                    <Prose text={one.note} />
                  </span>
                )}
                <Code text={one.quote} language={language} />
              </li>
            ))}
          </ul>
        )}
      </Part>
      <Part name="What follows" text={finding.consequence} />
      <Part name="Asked for" text={isModels && finding.requested_change} />
      <Part name="Observed" text={isModels && finding.observed_delta} />
      <Part name="To decide" text={finding.why_human_judgment} />
      <Part name="Options">
        {options && (
          <ul class="options">
            {options.map((option) => (
              <li key={option}>
                <Prose text={option} />
              </li>
            ))}
          </ul>
        )}
      </Part>
      <Part name="Fix" text={finding.suggested_fix} />
      <Part name="Replacement" text={replacement?.text === "" && `Delete ${replaced}.`}>
        {replacement?.text && (
          <div class="replacement">
            <div>
              <span class="hint">For {replaced}</span>
              <CopyButton icon="copy" label="Copy" text={replacement.text} />
            </div>
            {replacement.text.split("\n").map((line, at) => (
              <Code key={at} text={line} language={language} />
            ))}
          </div>
        )}
      </Part>
      <Part name="Check" text={finding.quick_check} />
      <Part
        name="Verifier"
        text={
          verification &&
          (verification.result === "upheld"
            ? `Upheld. ${verification.reason}`
            : `Claimed as ${verification.claimed}, and not upheld. ${verification.reason}`)
        }
      />
      <Part name="Also at" text={otherPlacesOf(finding)} />
      <Part name="Learnt" text={quietNoteOf(finding)} />
      <Part name="Credit">
        {discussed && (
          <WebLink
            url={discussed.url}
          >{`Already raised by ${discussed.by}${discussed.resolved ? ", and resolved" : ""}`}</WebLink>
        )}
      </Part>
    </dl>
  );
}

export function FindingCard(props: Props): JSX.Element {
  const { finding, isOutside } = props;
  const { id, severity, cleared, acknowledged, verification } = finding;
  const isNew = useContext(NewFindings).includes(id);
  return (
    <article
      id={cardIdOf(finding.fingerprint)}
      class={`finding tone-${toneOf(finding)}`}
      tabIndex={-1}
      aria-label={`Finding ${id}`}
    >
      <header>
        <Badge tone={SEVERITY_TONES[severity]}>{severity}</Badge>
        {finding.label === "BLOCKED" && <Badge tone="accent">Needs a decision</Badge>}
        {verification && verification.result !== "upheld" && <Badge tone="warn">Unverified</Badge>}
        {isNew && <Badge tone="accent">New</Badge>}
        <h3>
          <Prose text={finding.title} />
        </h3>
        <span class="place">{id}</span>
      </header>
      {cleared && <Signed verb="Cleared" decision={cleared} />}
      {acknowledged && (
        <Signed verb={acknowledged.answer === "yes" ? "Acknowledged" : "Deferred"} decision={acknowledged} />
      )}
      {isOutside && (
        <p class="hint">{`Line ${finding.line}${finding.side === "old" ? " of the old file" : ""} is not in the diff shown here.`}</p>
      )}
      <p>
        <Prose text={finding.detail} />
      </p>
      <Parts {...props} />
      <footer>
        <ul class="facts">
          <li>{finding.category}</li>
          <li>{finding.rule}</li>
          <li>
            <Prose text={finding.source} />
          </li>
          <li>{finding.priority}</li>
          <li>Effort {finding.effort}</li>
          <li>Confidence {finding.confidence}%</li>
        </ul>
        <div class="aside">
          {!cleared && !acknowledged && finding.effort === "XL" && (
            <RulingButton ruling={{ kind: "acknowledge", finding }} />
          )}
          <RulingButton ruling={{ kind: cleared ? "reopen" : "clear", finding }} />
        </div>
      </footer>
    </article>
  );
}
