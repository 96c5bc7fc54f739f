import type { Ecosystem } from "../../../languages/manifests.ts";
import { listed, plural } from "../../../shared/wording.ts";
import type { Change } from "../../ingest/change.ts";
import type { ChangedFile } from "../../ingest/changed-file.ts";
import { locksFor } from "../lock-files.ts";
import type { ChangeContext, ChangeRule, LineHit } from "../rule.ts";
import { shown } from "../sql-files.ts";
import { type Dependency, LOCAL, lookalikeOf, manifestAt, normalName } from "./dependencies.ts";

const FROM_REPOSITORY =
  /\b(git(hub|lab)?|bitbucket)(\+|["']? ?[:=])|^[\w.-]+\/[\w.-]+(#|$)|^(@ *)?https?:|\burl *=|^dev-/;
/** A commit, a checksum, a tag or a versioned archive. */
const FIXED = /\b[\da-f]{7,64}\b|\btag["']? ?[:=]|[#@/-]v?\d+\.\d+|semver:/;
const COMPILED = /^\s*(# via\b|--hash=)/;

const isMutable = ({ spec }: Dependency): boolean => {
  const source = spec.replace(/\s#.*/, "");
  return FROM_REPOSITORY.test(source) && !FIXED.test(source);
};

const keyOf = ({ name }: Dependency, ecosystem: Ecosystem): string =>
  `${ecosystem.name} ${normalName(name, ecosystem)}`;

const BEFORE = new WeakMap<Change, Map<string, Dependency>>();

/** What any manifest of the change listed before it, so that a package that moves is not new. */
function listedBefore(change: Change): ReadonlyMap<string, Dependency> {
  const known = BEFORE.get(change) ?? new Map<string, Dependency>();
  if (BEFORE.has(change)) return known;
  BEFORE.set(change, known);
  for (const file of change.files) {
    const manifest = manifestAt(file.diff.oldPath ?? file.path);
    if (!manifest) continue;
    for (const excerpt of file.excerpts("old")) {
      // Go promotes a module from indirect to direct by dropping the comment.
      const lines = excerpt.lines.map((text) => text.replace("// indirect", ""));
      for (const dependency of manifest.read({ ...excerpt, lines })) {
        const key = keyOf(dependency, manifest.ecosystem);
        if (!known.has(key) || isMutable(dependency)) known.set(key, dependency);
      }
    }
  }
  return known;
}

function isCompiled(file: ChangedFile): boolean {
  return file.excerpts("new").some(({ lines }) => lines.some((text) => COMPILED.test(text)));
}

function hazardOf(
  dependency: Dependency,
  before: Dependency | undefined,
  ecosystem: Ecosystem,
  context: ChangeContext,
): LineHit | null {
  const { line } = dependency;
  const name = shown(dependency.name, context);
  if (isMutable(dependency) && !(before && isMutable(before))) {
    const { snapshot } = context.change;
    const isPinned = snapshot !== null && locksFor(context.file.path, ecosystem, snapshot).length > 0;
    return {
      line,
      // A lock file records the commit, so only an update takes another.
      severity: isPinned ? "Low" : undefined,
      title: `${name} comes from a source that can change`,
      detail: `${name} is fetched from a branch or an address, not a fixed release. Whoever controls that source decides what the next fresh install runs.`,
      fix: "Use a published version, or pin the source to a full commit hash.",
    };
  }
  const famous = before ? undefined : lookalikeOf(normalName(dependency.name, ecosystem), ecosystem);
  if (!famous) return null;
  return {
    line,
    title: `Is ${name} meant to be \`${famous}\`?`,
    detail: `${name} is one keystroke from \`${famous}\`, and malicious packages are published under such names.`,
    fix: `Correct the name to \`${famous}\`, or check who publishes ${name} before installing it.`,
    confidence: 70,
  };
}

export const newDependency: ChangeRule = {
  id: "new-dependency",
  summary: "A manifest gains a package. It is a note, unless the source can change or the name looks like a slip.",
  severity: "Medium",
  confidence: 85,
  effort: "XS",
  area: "Governance",
  source: "OWASP:A06",
  fix: "Check that it is maintained, that its licence fits, and that nothing already installed does the job.",
  roles: { script: "Medium", documentation: "Medium" },
  checkChange(context) {
    const { file, change } = context;
    const manifest = manifestAt(file.path);
    if (!manifest || isCompiled(file)) return [];
    const { ecosystem } = manifest;
    const before = (dependency: Dependency) => listedBefore(change).get(keyOf(dependency, ecosystem));
    const added = file
      .excerpts("new")
      .flatMap(manifest.read)
      .filter(({ line, spec }) => file.isAdded(line) && !LOCAL.test(spec));
    const hazards = added.flatMap((one) => hazardOf(one, before(one), ecosystem, context) ?? []);
    const fresh = added.filter((one) => !before(one));
    const [first] = fresh;
    // Lesser findings of one rule merge within a file, so the note would only blur a hazard.
    if (hazards.length > 0 || !first) return hazards;
    const names = [...new Set(fresh.map(({ name }) => shown(name, context)))];
    return [
      {
        line: first.line,
        title:
          names.length === 1
            ? `${names[0]} is a new dependency`
            : `${plural(names.length, "dependency", "dependencies")} are new`,
        detail: `The manifest now lists ${listed(names, 10)}. A package's code, and that of its own dependencies, runs with the project's rights.`,
        severity: "Info",
      },
    ];
  },
};
