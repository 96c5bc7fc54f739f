import {
  addedCapability,
  hostMount,
  hostNamespace,
  isTrue,
  namesDevelopment,
  namesProduction,
  privateServiceIn,
  privileged,
  unconfined,
} from "../deployment.ts";
import type { Fault, FaultFinder } from "../faults.ts";
import { embeddedDownloads } from "../shell/faults.ts";
import { entriesOf } from "../yaml/document.ts";
import { child, itemsOf, scalarOf, type YamlEntry } from "../yaml/outline.ts";

/** Most files with the plain name are for a developer's machine, and show it in one of these ways. */
const FOR_DEVELOPMENT =
  /_ENV\w*["']?[=:] *["']?(dev|local|test)|DEBUG["']?[=:] *["']?(1|true)|target: *dev|- *["']?\.\/?:\/|--reload|\brun dev\b|nodemon|mailhog|mailpit|mailcatcher|localstack|^ +develop:|^#.*\b(local|for) development/im;
/** Frameworks for GPUs ask for the host's shared memory. */
const USES_GPU = /nvidia|\/dev\/kfd|\bgpus?\b/;
/** So many kinds of store, with no application and no restarts, are there for a test suite. */
const STORES_FOR_TESTS = 3;
/** The socket is what these are for. */
const MANAGES_CONTAINERS =
  /traefik|portainer|watchtower|socket-proxy|nginx-proxy|docker-gen|cadvisor|node-exporter|autoheal|dozzle|\bdind\b/;
const NAMESPACES = new Map([
  ["pid", "process"],
  ["ipc", "IPC"],
  ["network_mode", "network"],
  ["userns_mode", "user"],
] as const);
const PUBLISHED =
  /^(?:(?:0\.0\.0\.0|\[?::\]?):)?(?:(?:\d+(?:-\d+)?|\$\{\w+(?::?-\d+)?\}|\$\w+):)?(\d+)(?:-(\d+))?(?:\/tcp)?$/;

function publishedBy(line: number, mapping: string, isProduction: boolean): Fault[] {
  const [, from, to = from] = PUBLISHED.exec(mapping) ?? [];
  const service = privateServiceIn(Number(from), Number(to));
  // A container's own SSH server, as for git, is published on purpose.
  if (!service || service.startsWith("SSH")) return [];
  const detail =
    "Docker publishes it on every interface, ahead of host firewalls such as ufw. Only the login then stands between a scanner and the data.";
  return [
    {
      kind: "exposure",
      line,
      severity: isProduction ? "High" : "Medium",
      title: `${service} is published on every address of the host`,
      detail,
    },
  ];
}

function* privilegesOf(entry: YamlEntry, list: string): Iterable<Fault> {
  const { key, line } = entry;
  const value = scalarOf(entry);
  if (key === "privileged" && isTrue(value)) yield privileged(line);
  for (const [name, namespace] of NAMESPACES)
    if (key === name && value === "host") yield hostNamespace(line, namespace);
  if (key === "source" && entry === child(entry.parent, key))
    yield* hostMount(line, value, isTrue(scalarOf(child(entry.parent, "read_only"))));
  for (const item of list === "" ? [] : itemsOf(entry)) {
    const [, source, options = ""] = /^((?:\$\{[^}]*\}|[^:])+):\/[^:]*(?::(.*))?$/.exec(item.text) ?? [];
    if (source && /^(volumes|\?)$/.test(list)) yield* hostMount(item.line, source, /\bro\b/.test(options));
    if (list === "cap_add" || (list === "?" && item.text !== "ALL")) yield* addedCapability(item.line, item.text);
    if (/^(seccomp|apparmor)[:=]unconfined$/.test(item.text)) yield unconfined(item.line);
  }
}

function* exposuresOf(entry: YamlEntry, list: string, isProduction: boolean): Iterable<Fault> {
  if (list !== "ports" && list !== "?") return;
  // Under a key that is out of view, a lone number may belong to `expose`.
  for (const { line, text } of itemsOf(entry))
    if (list === "ports" || text.includes(":")) yield* publishedBy(line, text, isProduction);
  for (const long of entry.children) {
    const [target, address] = [child(long, "target"), scalarOf(child(long, "host_ip"))];
    if (target) yield* publishedBy(target.line, `${address && `${address}:`}0:${scalarOf(target)}`, isProduction);
  }
}

export const finder: FaultFinder = {
  *faultsIn(side) {
    const { path, passages, isWhole } = side;
    yield* embeddedDownloads(side);
    if (namesDevelopment(path)) return;
    const isProduction = namesProduction(path);
    const text = passages.flatMap(({ lines }) => lines).join("\n");
    const isLocal = !isProduction && FOR_DEVELOPMENT.test(text);
    const isLenient = isLocal || USES_GPU.test(text);
    const exposures: Fault[] = [];
    const services = new Map<YamlEntry | null, { isManager: boolean; isOptional: boolean }>();
    for (const entry of passages.flatMap((passage) => entriesOf(passage, isWhole))) {
      const { key, parent } = entry;
      if (parent?.key === "environment" || parent?.key === "labels") continue;
      // `?` stands for a list whose key the hunk does not show.
      const list = key === "-" ? (parent ? "" : "?") : key;
      const service = services.get(parent) ?? {
        isManager: MANAGES_CONTAINERS.test(`${parent?.key} ${scalarOf(child(parent, "image"))}`),
        isOptional: itemsOf(child(parent, "profiles")).some(({ text }) => namesDevelopment(text)),
      };
      services.set(parent, service);
      if (service.isOptional) continue;
      for (const fault of privilegesOf(entry, list))
        yield service.isManager || (isLenient && fault.severity !== "High") ? { ...fault, severity: "Low" } : fault;
      if (!isLocal) for (const fault of exposuresOf(entry, list, isProduction)) exposures.push(fault);
    }
    const hasMany = new Set(exposures.map(({ title }) => title)).size >= STORES_FOR_TESTS;
    if (isProduction || !hasMany || !isWhole || /^ +(restart|deploy|build|depends_on):/m.test(text)) yield* exposures;
  },
};
