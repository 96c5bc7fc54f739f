/** Stores and ports that are opened to the whole internet, on AWS, Google Cloud and Azure. */
import { privateServiceIn } from "../deployment.ts";
import type { Fault } from "../faults.ts";
import { type Block, everyIn, settingOf } from "./blocks.ts";
import { addressOf, type Module } from "./module.ts";

const SOURCES =
  /^((ingress_)?(ipv6_)?cidr_blocks|cidr_ipv[46]|source_ranges|source_address_prefix(es)?|source_addresses|source_ips)$/;
const WORLD = /^(0\.0\.0\.0\/0|::\/0|\*|internet|any)$/i;
const ALL_PORTS: Range = [0, 65535];
/** The names of rules in the public security group module. */
const NAMED_PORTS = new Map(
  Object.entries({ ssh: 22, rdp: 3389, mysql: 3306, postgresql: 5432, mssql: 1433, redis: 6379, mongodb: 27017 }),
);
const PUBLIC_BLOCK = /^(block_public_(acls|policy)|ignore_public_acls|restrict_public_buckets)$/;
const FOR_VISITORS = /(^|[^a-z])(website|site|www|static|assets|cdn|public)([^a-z]|$)/i;

type Range = [from: number, to: number];

function rangesOf(texts: readonly string[]): Range[] {
  return texts.flatMap((text): Range[] => {
    const [, from = NAMED_PORTS.get(text.split("-")[0] ?? ""), to = from] = /^(\d+)(?:-(\d+))?$/.exec(text) ?? [];
    return /^(\*|any|all(-all|-tcp)?)$/.test(text)
      ? [ALL_PORTS]
      : from === undefined
        ? []
        : [[Number(from), Number(to)]];
  });
}

function portsOf(rule: Block, module: Module): Range[] {
  const [protocol = ""] = module.read(rule, "protocol", "ip_protocol");
  if (/^(icmp(v6)?|udp|1|58)$/i.test(protocol)) return [];
  if (/^(-1|all)$/.test(protocol)) return [ALL_PORTS];
  const [from] = module.read(rule, "from_port");
  // A dynamic block may make one rule for each port of a list.
  const listed = rule.parent?.key === "dynamic" && from?.endsWith(".value") ? module.read(rule.parent, "for_each") : [];
  const allowed = rule.children.filter(({ key }) => key === "allow");
  return [
    ...rangesOf(from === undefined ? [] : [`${from}-${module.read(rule, "to_port")[0] ?? from}`]),
    ...rangesOf(
      module.read(
        rule,
        "destination_port_range",
        "destination_port_ranges",
        "port_range",
        "port",
        "rule",
        "ingress_rules",
      ),
    ),
    ...rangesOf(listed),
    ...allowed.flatMap((one) =>
      module.has(one, "protocol", /^(tcp|all)$/i)
        ? settingOf(one, "ports")
          ? rangesOf(module.read(one, "ports"))
          : [ALL_PORTS]
        : [],
    ),
  ];
}

function openPort(source: Block, top: Block, module: Module): Fault[] {
  const rule = source.parent;
  if (!rule || !module.valuesOf(source).some((value) => WORLD.test(value))) return [];
  const place = [
    rule.key,
    rule.parent?.key === "dynamic" ? rule.parent.labels[0] : "",
    top.labels[0],
    ...["type", "direction", "access"].flatMap((key) => module.read(rule, key)),
  ].join(" ");
  if (/egress|outbound|deny/i.test(place)) return [];
  const ranges = portsOf(rule, module);
  const isAll = ranges.some(([from, to]) => from <= 1 && to >= ALL_PORTS[1]);
  // Every port is usual for what goes out, and a hunk may not show the direction.
  if (isAll && !/ingress|inbound|firewall/i.test(`${place} ${source.key}`)) return [];
  const [service] = isAll ? ["Every port"] : ranges.flatMap(([from, to]) => privateServiceIn(from, to) ?? []);
  const detail = "Scanners find an open port within minutes. Only the login then stands between them and the service.";
  return service
    ? [
        {
          kind: "exposure",
          line: source.line,
          severity: "High",
          title: `${service} is open to the whole internet`,
          detail,
        },
      ]
    : [];
}

/** A bucket that serves a site's files is meant to be read by all. */
export function isForVisitors(top: Block, module: Module): boolean {
  const bucket = settingOf(top, "bucket", "name")?.value.join(" ") ?? "";
  // `public` in a resource's own name says only what it does, and not what the bucket holds.
  return module.holdsOnlySite || FOR_VISITORS.test(`${top.labels[1]?.replace(/public/gi, "")} ${bucket}`);
}

function openStore(setting: Block, top: Block, module: Module): Fault[] {
  const { key, line, parent } = setting;
  const is = (pattern: RegExp): boolean => module.valuesOf(setting).some((value) => pattern.test(value));
  const fault = (title: string, detail: string, severity: Fault["severity"] = "High"): Fault[] => [
    { kind: "exposure", line, severity, title, detail },
  ];
  const readable = (): Fault[] =>
    isForVisitors(top, module)
      ? []
      : fault(
          "Anyone can read the stored data",
          "No login is needed to fetch it, and scanners try the names of buckets.",
        );
  const writable = (): Fault[] =>
    fault(
      "Anyone can write to the resource",
      "No account of yours is needed to add, replace or delete what it holds.",
      "Critical",
    );
  const database = (): Fault[] =>
    fault(
      "A database can be reached from the internet",
      "It gets a public address, so one wide firewall rule or one leaked password exposes its data.",
    );
  if (/^((predefined|default)_)?acl$/.test(key))
    return is(/^public-?read-?write$/i) ? writable() : is(/^(public|authenticated)-?read$/i) ? readable() : [];
  if (/^(members?|entity|special_group)$/.test(key) && is(/^all(Authenticated)?Users$/)) {
    if (module.has(parent, "role", /invoker$/i)) return [];
    return module.has(parent, "role", /admin|owner|editor|writer|creator|objectUser/i) ? writable() : readable();
  }
  if (key === "container_access_type" && is(/^(blob|container)$/)) return readable();
  if (key === "publicly_accessible" && is(/^true$/)) return database();
  if (key === "value" && parent?.key === "authorized_networks" && is(WORLD)) return database();
  if (/^end_ip(_address)?$/.test(key) && is(/^255\.255\.255\.255$/)) return database();
  if (!PUBLIC_BLOCK.test(key) || !is(/^false$/) || setting !== settingOf(parent, key) || isForVisitors(top, module))
    return [];
  const first = parent?.children.find((one) => PUBLIC_BLOCK.test(one.key) && module.valuesOf(one)[0] === "false");
  return first === setting
    ? fault("A bucket's block on public access is off", "Any ACL or policy can now make its objects public.", "Medium")
    : [];
}

export function exposuresIn(top: Block, module: Module): Fault[] {
  return everyIn(top).flatMap((one) => (SOURCES.test(one.key) ? openPort : openStore)(one, top, module));
}

export function* liftedBlocks(before: Module, after: Module): Iterable<Fault> {
  const isBlock = ({ key, labels }: Block): boolean =>
    key === "resource" && /_public_access_block$/.test(labels[0] ?? "");
  const bucketOf = (block: Block): string => settingOf(block, "bucket")?.value[0]?.split(".", 2).join(".") ?? "";
  const covered = new Set(after.folder.blocks.filter(isBlock).map(bucketOf));
  for (const old of before.own.blocks.filter(isBlock))
    if (
      after.folder.addresses.has(bucketOf(old)) &&
      !covered.has(bucketOf(old)) &&
      !after.folder.addresses.has(addressOf(old)) &&
      !isForVisitors(old, before)
    )
      yield {
        kind: "exposure",
        line: old.line,
        isRemoval: true,
        severity: "Medium",
        title: "A bucket's block on public access is removed",
        detail: "The bucket stays, and any ACL or policy can now make its objects public.",
      };
}
