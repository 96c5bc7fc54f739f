/** What the languages of infrastructure share: where a set-up runs, which ports are private, and what a container may reach. */
import type { Fault } from "./faults.ts";

const PRODUCTION = /(^|[/._-])(prod|production|prd|live)([/._-]|$)/i;
const DEVELOPMENT =
  /(^|[/._-])(dev|devel|develop|development|devcontainer|debug|tests?|testing|e2e|examples?|samples?|demos?|sandbox|minikube)([/._-]|$)|(^|[/.]|compose[-_])(local|override|ci|kind)[/.]/i;

export const namesProduction = (path: string): boolean => PRODUCTION.test(path);
export const namesDevelopment = (path: string): boolean => DEVELOPMENT.test(path) && !namesProduction(path);

const PRIVATE_PORTS = new Map<number, string>([
  [22, "SSH"],
  [23, "Telnet"],
  [445, "SMB"],
  [1433, "SQL Server"],
  [1521, "Oracle"],
  [2375, "the Docker API"],
  [2379, "etcd"],
  [3306, "MySQL"],
  [3389, "RDP"],
  [5432, "PostgreSQL"],
  [5439, "Redshift"],
  [5984, "CouchDB"],
  [6379, "Redis"],
  [9042, "Cassandra"],
  [9200, "Elasticsearch"],
  [11211, "Memcached"],
  [26257, "CockroachDB"],
  [27017, "MongoDB"],
]);

/** The first service in a range of ports that is never meant for everyone, as in "SSH (port 22)". */
export function privateServiceIn(from: number, to = from): string | undefined {
  const [port, name] = [...PRIVATE_PORTS].find(([one]) => from <= one && one <= to) ?? [];
  return name && `${name} (port ${port})`;
}

export const isTrue = (text: string): boolean => /^(true|yes|on)$/i.test(text);

const TAKES_HOST = "Whoever gets to run code in it can take over the host, and every other container there.";

function privilege(line: number, title: string, detail: string, severity: Fault["severity"] = "High"): Fault {
  return { kind: "privilege", line, title, detail, severity };
}

export function privileged(line: number): Fault {
  return privilege(line, "A container runs privileged", `It has every capability and all devices. ${TAKES_HOST}`);
}

export function hostNamespace(line: number, name: "process" | "IPC" | "network" | "user"): Fault {
  const harm = {
    process: "It sees the host's processes with their arguments, and may signal them or read their environment.",
    IPC: "It can read and write the shared memory of the host's processes.",
    network: "It reaches what listens only on the host's loopback, and no network policy or port mapping holds for it.",
    user: "Its root is then the host's root, even where the daemon maps users.",
  }[name];
  return privilege(
    line,
    `A container shares the host's ${name} namespace`,
    harm,
    name === "process" ? "High" : "Medium",
  );
}

export function addedCapability(line: number, written: string): Fault[] {
  const name = /^(?:CAP_)?(ALL|SYS_ADMIN|SYS_MODULE|SYS_RAWIO|DAC_READ_SEARCH)$/.exec(written.toUpperCase())?.[1];
  const detail = `That is nearly as much as running privileged. ${TAKES_HOST}`;
  return name ? [privilege(line, `A container gains the capability \`${name}\``, detail)] : [];
}

export function hostMount(line: number, path: string, isReadOnly: boolean): Fault[] {
  if (/(^|\/)(docker|dockershim|containerd|crio|podman)\.sock\}?$|^(\/var)?\/run(\/containerd)?\/?$/.test(path)) {
    const detail = `The socket starts any container with any mount, even if it is mounted read-only. ${TAKES_HOST}`;
    return [privilege(line, "A container is given the container runtime's socket", detail)];
  }
  if (!/^\/((etc|root|boot)\/?)?$/.test(path)) return [];
  const title = `A container mounts the host's ${path === "/" ? "root folder" : `\`${path}\``}`;
  return isReadOnly
    ? [privilege(line, title, "It can read the host's keys and credentials.", "Medium")]
    : [privilege(line, title, `It can rewrite the host's own files. ${TAKES_HOST}`)];
}

export function unconfined(line: number): Fault {
  const detail = "The profile is what keeps a container from the system calls that escapes rely on.";
  return privilege(line, "A container runs with no seccomp or AppArmor profile", detail, "Medium");
}
