import { type Gap, gap } from "../../contract/gaps.ts";
import { code, listed } from "../../shared/wording.ts";
import type { Dispatched } from "../dispatch.ts";
import type { Change } from "../ingest/change.ts";
import type { ChangedFile } from "../ingest/changed-file.ts";
import { altersCode } from "../ingest/file-gaps.ts";

/** Names the changed code that neither rules nor a model read, other than what the project has set aside itself. */
export function gapsOfUnreadSource({ reviewed }: Change, { specialists, read }: Dispatched): Gap[] {
  const hasRules = specialists.some(({ rules }) => rules !== "off");
  const hasModel = specialists.some(({ model }) => model === "done");
  const passedOver = new Set([
    ...(read?.reading.unread ?? []),
    ...(read?.gaps.flatMap((one) => (one.code === "model-skipped" ? one.paths : [])) ?? []),
  ]);
  const isRead = ({ skipped, language, path }: ChangedFile): boolean =>
    skipped === null && ((hasRules && language !== null) || (hasModel && !passedOver.has(path)));
  const paths = reviewed
    .filter((file) => altersCode(file) && !file.isIgnored && file.origin?.saidBy !== "project" && !isRead(file))
    .map(({ path }) => path);
  const text = `Neither rules nor a model reviewed ${listed(paths.map(code))}, so the change is not approved.`;
  return paths.length > 0 ? [gap("source-unread", text, paths)] : [];
}
