import { namesDevelopment, privileged } from "../deployment.ts";
import type { Fault, FaultFinder } from "../faults.ts";
import { embeddedDownloads } from "../shell/faults.ts";
import { type Block, everyIn } from "./blocks.ts";
import { destructionsBetween } from "./destruction.ts";
import { exposuresIn, liftedBlocks } from "./exposure.ts";
import { grantsIn } from "./grants.ts";
import { addressOf, Module } from "./module.ts";

const SHORT_LIVED = /(^|\/)(tests?|examples?|fixtures?)\//;
const MAX_CHANGED_VALUES = 100;

function faultsOf(blocks: readonly Block[], module: Module): Fault[] {
  if (SHORT_LIVED.test(module.side.path)) return [];
  const faults = blocks
    .filter(({ key }) => key !== "variable" && key !== "output")
    .flatMap((top): Fault[] => [
      ...exposuresIn(top, module),
      ...grantsIn(top, module),
      ...everyIn(top).flatMap(({ key, value, line }) =>
        key === "privileged" && value.join() === "true" ? privileged(line) : [],
      ),
    ]);
  // A cloud's development account is on the same internet, but holds less.
  return namesDevelopment(module.side.path) ? faults.map((fault) => ({ ...fault, severity: "Medium" })) : faults;
}

/** What a changed default or local value does to the resources in the folder's other files. */
function* faultsOfValues(before: Module, after: Module): Iterable<Fault> {
  const changed = [...after.own.values].filter(
    ([name, { value }]) => (before.own.values.get(name)?.value ?? value).join() !== value.join(),
  );
  for (const [name, { line }] of changed.slice(0, MAX_CHANGED_VALUES)) {
    const uses = (block: Block): boolean =>
      everyIn(block).some(({ value }) => value.some((token) => token.includes(name)));
    for (const user of after.folder.blocks.filter((one) => !after.own.addresses.has(addressOf(one)) && uses(one))) {
      const known = new Set(faultsOf([user], before).map(({ title }) => title));
      for (const fault of faultsOf([user], after).filter(({ title }) => !known.has(title)))
        yield { ...fault, line, detail: `${after.side.show(addressOf(user))} uses this value. ${fault.detail}` };
    }
  }
}

export const finder: FaultFinder = {
  readsFolder: true,
  faultsIn(side) {
    const module = new Module(side);
    return [...faultsOf(module.own.blocks, module), ...embeddedDownloads(side)];
  },
  *faultsBetween(old, now) {
    const [before, after] = [new Module(old), new Module(now)];
    yield* faultsOfValues(before, after);
    yield* liftedBlocks(before, after);
    if (!namesDevelopment(now.path)) yield* destructionsBetween(before, after);
  },
};
