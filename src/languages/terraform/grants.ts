/** Policies and roles that give everything, or give something to everyone. */
import type { Fault } from "../faults.ts";
import { type Block, everyIn, settingOf } from "./blocks.ts";
import { isForVisitors } from "./exposure.ts";
import type { Module } from "./module.ts";

/** These only set the most that other policies may grant. */
const CEILING = /organizations_policy|vpc_endpoint|boundary|(^|[\s_-])scp([\s_-]|$)/i;
const ADMINISTRATOR = /:policy\/(AdministratorAccess|IAMFullAccess)$|^roles\/(owner|editor)$|^Owner$/;
const NAMES_ROLE = /^(policy_arn|managed_policy_arns?|role|role_definition_name)$/;

function isForAnyone(principal: Block, module: Module): boolean {
  return everyIn(principal).some((one) => one.key !== "type" && module.valuesOf(one).includes("*"));
}

function* statementFaults(statement: Block, top: Block, module: Module): Iterable<Fault> {
  const action = settingOf(statement, "actions", "action");
  const principals = statement.children.filter(({ key }) => /^principals?$/i.test(key));
  const isLimited = statement.children.some(({ key, labels }) =>
    /^condition$/i.test(key === "dynamic" ? (labels[0] ?? "") : key),
  );
  if (isLimited || module.has(statement, "effect", /^deny$/i)) return;
  const actions = module.valuesOf(action);
  const anyone = principals.find((one) => isForAnyone(one, module));
  const servesFiles =
    actions.length > 0 && actions.every((one) => /^s3:GetObject/.test(one)) && isForVisitors(top, module);
  if (anyone && !servesFiles)
    yield {
      kind: "grant",
      line: anyone.line,
      severity: "High",
      title: "A policy allows any principal",
      detail:
        "With no condition, `*` means every AWS account in the world, and for many services callers with no account.",
    };
  const widest = actions.find((one) => /^(\*|\*:\*|iam:\*)$/.test(one));
  // In a resource's own policy, which names a principal, `*` is that one resource.
  const isEverywhere = statement.key === "permissions" || module.read(statement, "resources", "resource").includes("*");
  if (action && widest && principals.length === 0 && isEverywhere)
    yield {
      kind: "grant",
      line: action.line,
      severity: "High",
      title: `A policy allows \`${widest}\` on every resource`,
      detail:
        "Its holder can do anything in the account, or grant itself the right to. One leaked key then loses all of it.",
    };
}

export function* grantsIn(top: Block, module: Module): Iterable<Fault> {
  if (CEILING.test(top.labels.join(" "))) return;
  for (const block of everyIn(top)) {
    yield* statementFaults(block, top, module);
    const role =
      NAMES_ROLE.test(block.key) && top.key !== "data" && module.valuesOf(block).find((one) => ADMINISTRATOR.test(one));
    // A role that is named for administrators is meant to have their rights.
    if (
      !role ||
      /admin|owner|break.?glass/i.test(
        settingOf(block.parent, "role", "group", "member", "name")?.value.join().replace(role, "") ?? "",
      )
    )
      continue;
    const title = `${module.side.show(role.replace(/.*:policy\//, ""))} is granted`;
    yield {
      kind: "grant",
      line: block.line,
      severity: "Medium",
      title,
      detail: "It can change or delete nearly everything there, which is more than one job needs.",
    };
  }
}
