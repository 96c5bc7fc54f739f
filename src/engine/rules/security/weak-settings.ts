/** What the rules on weak settings have in common. */
import { type WeakSetting, weakSettings } from "../../../code/flow/switches.ts";
import type { Weakness } from "../../../code/flow/table.ts";
import type { Node, Span } from "../../../code/syntax/nodes.ts";
import type { CodeContext, CodeHit } from "../rule.ts";
import { focusOf } from "./flows.ts";

const MAX_SHOWN = 60;

export interface AdvisedSetting<Advice> extends WeakSetting {
  advice: Advice;
  /** The setting as it is written, for use in a sentence. */
  shown: string;
  place: Pick<CodeHit, "at" | "focus" | "edits">;
}

/** The weak settings of the kinds that `advices` has an entry for, at most one of a kind on a line. */
export function* settingsFound<Advice>(
  advices: Partial<Record<Weakness, Advice>>,
  context: CodeContext,
): Iterable<AdvisedSetting<Advice>> {
  const { source, file, show } = context;
  const seen = new Set<string>();
  for (const setting of weakSettings(source)) {
    const { node, value, entry } = setting;
    const advice = advices[entry.weakness];
    if (advice === undefined || entry.path?.test(file.path) === false) continue;
    const focus = headOf(setting);
    const key = `${entry.weakness} ${source.lineAt(focus.start)}`;
    if (seen.has(key)) continue;
    seen.add(key);
    // A name may stand for the value elsewhere too, so only what is written in place is replaced.
    const isInPlace = value?.kind === "literal" || value?.kind === "member";
    const edits = entry.safe && isInPlace ? [{ span: value, text: entry.safe }] : undefined;
    yield {
      ...setting,
      advice,
      shown: show(shortFormOf(node) ?? focus),
      place: { at: node, focus, edits },
    };
  }
}

/** A call in full, or else what it calls, if that is short. */
function shortFormOf(node: Node): Span | undefined {
  const forms =
    node.kind === "call" ? [node, ...(node.args.some(({ kind }) => kind === "literal") ? [] : [node.callee])] : [];
  return forms.find(({ start, end }) => end - start < MAX_SHOWN);
}

function headOf({ node }: WeakSetting): Span {
  return node.kind === "function" ? (node.id ?? node) : focusOf(node);
}
