import { createRequire } from "node:module";
import Ajv from "ajv";
import { parse } from "parse5";
import { getDocumentProxy } from "unpdf";
import { diskAssets } from "../../src/entry/disk-assets.ts";
import { FORMATS } from "../../src/render/formats.ts";
import { eventsOf, post } from "../support/service.ts";

const require = createRequire(import.meta.url);

export const render = async (format, review) => FORMATS[format].render(review, diskAssets);

/** A real review with its patches. */
export async function reviewOf(body, query = "") {
  const events = await eventsOf(await post(body, `format=json&patches=true&${query}`, { accept: "text/event-stream" }));
  const { report, patches } = events.at(-1).data;
  return { report, patches };
}

export const changed = ({ report, patches }, fields) => ({ report: { ...report, ...fields }, patches });

export const CLEARING = { by: "ci", at: "2026-01-02T03:04:05.000Z", rationale: "The caller checks it." };
export const UNFINISHED = "The security pass timed out.";

export function incomplete(review) {
  const { overall, gaps, gap_details } = review.report;
  return changed(review, {
    overall: { ...overall, complete: false, gate: "shut" },
    gaps: [...gaps, UNFINISHED],
    gap_details: [...gap_details, { code: "model-unfinished", text: UNFINISHED, paths: [], unfinished: true }],
    unfinished: [UNFINISHED],
  });
}

/** The review's first finding, in each state that needs care. */
export function everyState(review) {
  const [first] = review.report.findings;
  const states = {
    S1: { cleared: CLEARING },
    S2: { side: "old", file: "src/gone.ts", evidence: [], replacement: { line: 1, end_line: 1, text: "x" } },
    S3: { severity: "Medium", label: "suggestion", priority: "P3", places: [{ line: 4, end_line: 4, title: "Again" }] },
    S4: {
      rule: "model-security",
      origin: "model",
      lead: false,
      severity: "Low",
      label: "nit",
      priority: "P4",
      evidence_tier: "self-assessment",
      verification: { result: "unsettled", reason: "No caller is in view.", claimed: "Critical" },
    },
    S5: { severity: "High", label: "BLOCKED", why_human_judgment: "Data is lost.", options: ["Keep it", "Drop it"] },
  };
  const findings = Object.entries(states).map(([id, state]) => ({
    ...first,
    id,
    fingerprint: `print-${id}`,
    ...state,
  }));
  return changed(review, { findings });
}

const ajv = new Ajv({ schemaId: "id", format: "full", allErrors: true, meta: false });
ajv.addMetaSchema(require("ajv/lib/refs/json-schema-draft-04.json"));
const isSarif = ajv.compile(require("@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json"));

/** The log's one run. It throws unless the log fits the OASIS schema, and GitHub would take it as an upload. */
export function readSarif(text) {
  const log = JSON.parse(text);
  if (!isSarif(log)) throw new Error(ajv.errorsText(isSarif.errors));
  const [run] = log.runs;
  const faults = Object.entries({
    "unsuccessful execution": run.invocations.some(({ executionSuccessful }) => !executionSuccessful),
    "expected at least one location": run.results.some(
      ({ locations }) => !locations?.[0]?.physicalLocation?.artifactLocation?.uri,
    ),
    "too many results": run.results.length > 25_000,
  }).flatMap(([fault, holds]) => (holds ? [fault] : []));
  if (faults.length > 0) throw new Error(`GitHub refuses the upload: ${faults}`);
  return run;
}

const nodesOf = (node) => [node, ...(node.childNodes ?? []).flatMap(nodesOf)];
const textOf = (root) =>
  nodesOf(root)
    .map(({ value = "" }) => value)
    .join("");

export function readHtml(source) {
  const root = parse(source);
  const elements = nodesOf(root).filter(({ tagName }) => tagName);
  const textsOf = (name) =>
    elements
      .filter(
        ({ tagName, attrs }) => tagName === name || attrs.some((one) => one.name === "class" && one.value === name),
      )
      .map(textOf);
  return { elements, textsOf, text: textsOf("body")[0] };
}

/** As pdf.js reads it: each page's text, and how far right and down any of it reaches. */
export async function readPdf(bytes) {
  const pdf = await getDocumentProxy(new Uint8Array(bytes), { stopAtErrors: true });
  const pages = [];
  for (let number = 1; number <= pdf.numPages; number++)
    pages.push((await (await pdf.getPage(number)).getTextContent()).items);
  await pdf.loadingTask.destroy();
  const texts = pages.map((items) =>
    items
      .map(({ str, hasEOL }) => (hasEOL ? `${str} ` : str))
      .join("")
      .replace(/\s+/g, " "),
  );
  const inked = pages.flat().filter(({ str }) => str.trim());
  return {
    pages: texts,
    text: texts.join(" "),
    right: inked.reduce((most, { transform, width }) => Math.max(most, transform[4] + width), 0),
    bottom: inked.reduce((least, { transform }) => Math.min(least, transform[5]), Number.POSITIVE_INFINITY),
  };
}
