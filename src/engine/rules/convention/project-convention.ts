import { enclosing } from "../../../code/syntax/shapes.ts";
import type { Source } from "../../../code/syntax/source.ts";
import { hasCasing, inCasing } from "../../../code/syntax/style.ts";
import { baseName } from "../../../shared/paths.ts";
import { code, plural } from "../../../shared/wording.ts";
import type { Cited } from "../../ingest/conventions/conventions.ts";
import type { Demand } from "../../ingest/conventions/statements.ts";
import { freshHits, type TextHit } from "../fresh-hits.ts";
import type { ChangeContext, ChangeRule, LineHit } from "../rule.ts";
import { usesOfConstruct } from "./constructs.ts";
import { type Declared, declaredNames } from "./naming.ts";

type Breach = Pick<TextHit, "line" | "title" | "identity" | "fix">;

function bannedUses({ construct, instead }: Extract<Demand, { kind: "ban" | "allow" }>, source: Source): Breach[] {
  return usesOfConstruct(construct ?? "", source).map(({ start }) => ({
    line: source.lineAt(start),
    title: `${code(construct ?? "")} is not to be used in this project`,
    identity: "",
    fix: instead ? `Use ${code(instead)} instead.` : undefined,
  }));
}

function misnamed({ thing, casing }: Extract<Demand, { kind: "casing" }>, source: Source): Breach[] {
  if (casing === "kebab-case") return [];
  // A `const` in a function is a variable like any other, and one that holds a function or a component is neither.
  const isOfThing = ({ id, role }: Declared): boolean => {
    const value = id.parent?.kind === "assign" ? id.parent.value : null;
    if (role === "constant" || role === "variable") {
      const isConstant = !enclosing(id, "function") && (role === "constant" || hasCasing(id.name, "UPPER_SNAKE_CASE"));
      const kind =
        value?.kind === "function"
          ? "function"
          : !isConstant
            ? "variable"
            : value?.kind === "literal"
              ? "constant"
              : null;
      return kind === thing;
    }
    return (role === "method" ? "function" : role) === thing;
  };
  const wrong = [...declaredNames(source)].filter(
    (one) => isOfThing(one) && source.isReal(one.id) && !hasCasing(one.id.name, casing),
  );
  const mayBeComponents = thing === "function" && wrong.length > 0 && /<[A-Za-z>][^;]{0,2000}\/>|<\//.test(source.text);
  return wrong
    .filter(({ id }) => !(mayBeComponents && hasCasing(id.name, "PascalCase")))
    .map(({ id }) => ({
      line: source.lineAt(id.start),
      title: `The ${thing} ${code(id.name)} is not in ${casing}`,
      identity: id.name,
      fix: `Rename it to ${code(inCasing(id.name, casing))}.`,
    }));
}

function onCode(demand: Demand, { file, parsed }: ChangeContext): LineHit[] {
  return freshHits(file, (side) =>
    parsed.sources(side).flatMap((source) => {
      const found =
        demand.kind === "casing" ? misnamed(demand, source) : demand.kind === "ban" ? bannedUses(demand, source) : [];
      return found.map((one) => ({
        ...one,
        detail: "",
        endLine: one.line,
        identity: one.identity || (file.lineAt(one.line, side) ?? "").slice(0, 1000).replace(/\s/g, ""),
      }));
    }),
  );
}

function onText(demand: Demand, { file }: ChangeContext): Array<Pick<LineHit, "line" | "title" | "fix">> {
  const [first] = file.changedLines("new");
  if (!first) return [];
  if (demand.kind === "casing") {
    const stem = baseName(file.path).split(".", 1).join();
    const fits =
      demand.casing === "kebab-case"
        ? !/[A-Z]|\w_\w/.test(stem)
        : hasCasing(stem.replaceAll("-", "_"), demand.casing) && !stem.includes("-");
    const isNew = file.diff.status !== "modified" && !fits;
    return isNew
      ? [
          {
            line: first[0],
            title: `The file's name is not in ${demand.casing}`,
            fix: `Rename the file in ${demand.casing}.`,
          },
        ]
      : [];
  }
  if (demand.kind !== "limit") return [];
  if (demand.subject === "line-length") {
    const long = [...file.changedLines("new")].filter(
      ([, text]) => text.length > demand.limit && !text.includes("://"),
    );
    return long.map(([line, text]) => ({
      line,
      title: `The line has ${text.length} characters, and the limit is ${demand.limit}`,
      fix: "Break it up.",
    }));
  }
  const length = file.whole ? (file.excerpts("new")[0]?.lines.length ?? 0) : 0;
  const crosses = length > demand.limit && length - file.diff.additions + file.diff.deletions <= demand.limit;
  return crosses
    ? [
        {
          line: first[0],
          title: `The file grows to ${plural(length, "line")}, and the limit is ${demand.limit}`,
          fix: "Split it by what its parts do.",
        },
      ]
    : [];
}

const WORK_FOR_A_STATEMENT = 10;

/** What a statement is about. Of several on one subject, the first holds. */
function subjectOf(demand: Demand, { file, change }: ChangeContext): string | null {
  if (demand.kind === "casing") return demand.thing;
  if (demand.kind === "limit") return /^(line|file)-length$/.test(demand.subject) ? demand.subject : null;
  // `any` is a type only in TypeScript, whose own rule finds it. A construct such as `unwrap` is banned in all its uses.
  const isLeftToRule =
    demand.rule !== null &&
    (!/^(unwrap|md5|sha|pickle)/i.test(demand.construct?.replace(/^\./, "") ?? "") ||
      !change.profiles.get(file.language ?? "")?.[demand.rule]);
  return isLeftToRule ? null : demand.construct;
}

export const projectConvention: ChangeRule = {
  id: "project-convention",
  summary:
    "Code breaks a plain statement of the project's CLAUDE.md, AGENTS.md or REVIEW.md: a ban, a naming style or a limit.",
  severity: "Medium",
  confidence: 85,
  effort: "XS",
  topics: [
    {
      subject: "line-length",
      words: /\blines?\b/i,
      amount: /\b(\d{2,3})[ -](?:char|col)|line (?:length|width)\D{0,25}(\d{2,3})\b/i,
      rank: 4,
    },
    { subject: "file-length", words: /\b(files?|modules?)\b/i, amount: /\b(\d{2,5})[ -](?:lines?|LOC)\b/i, rank: 6 },
  ],
  metr: "style",
  cleanCode: "G24",
  roles: { test: "Low", script: "Low" },
  checkChange(context) {
    const { file, change } = context;
    const holding = new Map<string, Cited>();
    for (const statement of change.conventions.of(file)) {
      const subject = subjectOf(statement.demand, context);
      if (subject !== null && !holding.has(subject)) holding.set(subject, statement);
    }
    return [...holding].flatMap(([subject, { demand, source, isSoft, line }]) => {
      context.budget.charge(WORK_FOR_A_STATEMENT + file.diff.additions);
      const isAboutText = demand.kind === "limit" || subject === "file";
      const hits = isAboutText ? onText(demand, context) : onCode(demand, context);
      if (hits.length === 0) return [];
      // "Avoid" leaves room, and a file that already does it has taken that room.
      const isUsed = (source: Source): boolean => demand.kind === "ban" && bannedUses(demand, source).length > 0;
      if (isSoft && context.parsed.sources("old").some(isUsed)) return [];
      const words = change.conventions.files
        .find(({ path }) => source.startsWith(`${path}:`))
        ?.text.split("\n", line)
        [line - 1]?.replace(/^[\s*>-]+/, "")
        .trim();
      const common = {
        detail: `${code(source)} says: ${words}`,
        convention: source,
        severity: isSoft || demand.kind !== "ban" ? "Low" : "Medium",
      } as const;
      return hits.map((hit) => ({ ...hit, ...common }));
    });
  },
};
