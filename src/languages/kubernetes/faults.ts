import {
  addedCapability,
  hostMount,
  hostNamespace,
  isTrue,
  namesDevelopment,
  privateServiceIn,
  privileged,
  unconfined,
} from "../deployment.ts";
import type { Fault, FaultFinder, FileSide } from "../faults.ts";
import { embeddedDownloads } from "../shell/faults.ts";
import { child, itemsOf, scalarOf, type YamlEntry } from "../yaml/outline.ts";
import { type Manifest, manifestsOf } from "./manifests.ts";

const WANTED =
  /privileged|host(Path|PID|IPC|Network)|\badd\b|Unconfined|LoadBalancer|NodePort|cluster-admin|verbs|system:/;
/** These describe or forbid such settings, and run nothing. */
const DESCRIBES =
  /^(CustomResourceDefinition|(Cluster|PodSecurity|ValidatingAdmission)?Policy|ConstraintTemplate|SecurityContextConstraints)$/;
/** Drivers for storage and networks, and exporters of a node's figures, cannot work without the host. */
const NODE_AGENT =
  /mountPropagation: *["']?Bidirectional|system-(node|cluster)-critical|\/var\/lib\/kubelet\/plugins|\/opt\/cni\/bin|image:.*node-exporter/;
const NAMESPACES = new Map([
  ["hostPID", "process"],
  ["hostIPC", "IPC"],
  ["hostNetwork", "network"],
] as const);
const INTERNAL =
  /(load-?balancer-(internal|type|scheme)|internal-load-?balancer)["']?: *["']?(true|internal|0\.0\.0\.0)/i;

const textsOf = (entry: YamlEntry | undefined): string[] => itemsOf(entry).map(({ text }) => text);

function* privilegesOf(entry: YamlEntry, readOnly: ReadonlySet<string>): Iterable<Fault> {
  const { key, line, parent } = entry;
  const value = scalarOf(entry);
  if (key === "privileged" && isTrue(value)) yield privileged(line);
  for (const [name, namespace] of NAMESPACES) if (key === name && isTrue(value)) yield hostNamespace(line, namespace);
  if (key === "add" && (parent?.key ?? "capabilities") === "capabilities")
    for (const item of itemsOf(entry)) yield* addedCapability(item.line, item.text);
  if (key === "type" && value === "Unconfined") yield unconfined(line);
  if (key === "path" && parent?.key === "hostPath")
    yield* hostMount(line, value, readOnly.has(scalarOf(child(parent.parent, "name"))));
}

function* exposuresOf({ kind, text, entries }: Manifest): Iterable<Fault> {
  const type = entries.find((one) => one.key === "type" && /^(LoadBalancer|NodePort)$/.test(scalarOf(one)));
  if (!type || !/^(Service)?$/.test(kind) || INTERNAL.test(text)) return;
  const ranges = entries.find(({ key }) => key === "loadBalancerSourceRanges");
  if (ranges && !textsOf(ranges).some((range) => range.endsWith("/0"))) return;
  const isOwn = (entry: YamlEntry): boolean =>
    entry.parent?.parent?.parent === type.parent || entry.parent === type.parent;
  const ports = entries.filter((one) => /^(port|targetPort)$/.test(one.key) && isOwn(one));
  const [service] = ports.flatMap((port) => privateServiceIn(Number(scalarOf(port))) ?? []);
  if (!service) return;
  const isBalanced = scalarOf(type) === "LoadBalancer";
  yield {
    kind: "exposure",
    line: type.line,
    severity: isBalanced && !service.startsWith("SSH") ? "High" : "Medium",
    title: `A \`${scalarOf(type)}\` Service opens ${service} beyond the cluster`,
    detail: `${isBalanced ? "Cloud providers give it a public address, and no source range limits it" : "It listens on every node's address"}. Only the login then stands between a scanner and the service.`,
  };
}

function* grantsOf(entry: YamlEntry, { kind }: Manifest): Iterable<Fault> {
  const { key, line, parent } = entry;
  const grant = (title: string, detail: string): Fault => ({
    kind: "grant",
    line,
    title,
    detail,
    severity: /^Role/.test(kind) ? "Medium" : "High",
  });
  const value = scalarOf(entry);
  const isReference = parent?.key === "roleRef" || (!parent && kind === "");
  if (key === "name" && value === "cluster-admin" && isReference)
    yield grant(
      "A binding grants `cluster-admin`",
      "Whoever holds one of its subjects' tokens can do anything there, and read every Secret.",
    );
  if (key === "name" && /^system:(anonymous|unauthenticated)$/.test(value) && /Binding$|^$/.test(kind))
    yield grant(
      "A role is bound to callers who have not signed in",
      "Anyone who can reach the API server has its rights.",
    );
  if (key !== "verbs" || !/^((Cluster)?Role)?$/.test(kind)) return;
  const sibling = (name: string): YamlEntry | undefined => child(parent, name);
  const groups = textsOf(sibling("apiGroups"));
  // All of one's own API group is what an operator is for.
  if (groups.length > 0 && !groups.some((group) => /^(\*|apps|rbac\..*)?$/.test(group))) return;
  const [verbs, resources] = [textsOf(entry), textsOf(sibling("resources"))];
  if (resources.includes("*") && verbs.includes("*"))
    yield grant(
      "A role allows every verb on every resource",
      "That includes reading Secrets and starting pods, so its holder can take any other right too.",
    );
  else if (
    !sibling("resourceNames") &&
    (resources.includes("*") || (resources.includes("secrets") && verbs.includes("*") && kind !== "Role"))
  )
    yield {
      ...grant(
        "A role has a wildcard that covers Secrets or workloads",
        "Its holder gets more than its work can need, and whatever is added later.",
      ),
      severity: "Medium",
    };
}

function faultsOf(manifest: Manifest): Fault[] {
  const { entries, text } = manifest;
  const readOnly = new Set(
    entries.flatMap((one) =>
      one.key === "readOnly" && isTrue(scalarOf(one)) ? scalarOf(child(one.parent, "name")) : [],
    ),
  );
  return [
    ...(NODE_AGENT.test(text) ? [] : entries.flatMap((entry) => [...privilegesOf(entry, readOnly)])),
    ...exposuresOf(manifest),
    ...entries.flatMap((entry) => [...grantsOf(entry, manifest)]),
  ].filter(({ line }) => !manifest.isOptional(line));
}

function claimsOf(side: FileSide): YamlEntry[] {
  return [...manifestsOf(side, /^kind: *PersistentVolumeClaim/m)].flatMap(
    ({ entries }) =>
      child(
        entries.find(({ key, parent }) => key === "metadata" && !parent),
        "name",
      ) ?? [],
  );
}

function* removedClaims(before: FileSide, after: FileSide): Iterable<Fault> {
  const old = claimsOf(before).filter((name) => !scalarOf(name).includes("{{"));
  const kept = old.length > 0 ? claimsOf({ ...after, passages: after.folder, isWhole: false }).map(scalarOf) : [];
  if (kept.some((name) => name.includes("{{"))) return;
  for (const name of old.filter((one) => !kept.includes(scalarOf(one))))
    yield {
      kind: "destruction",
      line: name.line,
      isRemoval: true,
      severity: "Medium",
      title: `The volume claim ${before.show(scalarOf(name))} is removed or renamed`,
      detail: "Helm, and a sync that prunes, delete the claim. With the usual reclaim policy its volume goes too.",
    };
}

/** The lines that allow root, and how many forbid it. */
function usersOf(side: FileSide): { root: number[]; others: number } {
  const entries = [...manifestsOf(side, /runAs/)].flatMap((one) => (DESCRIBES.test(one.kind) ? [] : one.entries));
  const settings = entries.filter(({ key }) => key === "runAsUser" || key === "runAsNonRoot");
  const root = settings.filter((one) => /^(0|false)$/.test(scalarOf(one))).map(({ line }) => line);
  return { root, others: settings.length - root.length };
}

export const finder: FaultFinder = {
  readsFolder: true,
  *faultsIn(side) {
    yield* embeddedDownloads(side);
    if (namesDevelopment(side.path)) return;
    for (const manifest of manifestsOf(side, WANTED)) if (!DESCRIBES.test(manifest.kind)) yield* faultsOf(manifest);
  },
  *faultsBetween(before, after) {
    if (namesDevelopment(after.path)) return;
    yield* removedClaims(before, after);
    const [was, is] = [usersOf(before), usersOf(after)];
    const line = is.root.find((_, at) => at === was.root.length);
    if (line === undefined || is.others >= was.others) return;
    const detail = "A fault in the program then gives root in the container.";
    yield {
      kind: "privilege",
      line,
      severity: "Medium",
      title: "A container that ran without root may now have it",
      detail,
    };
  },
};
