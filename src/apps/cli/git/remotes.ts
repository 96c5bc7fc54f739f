import type { Git } from "./git.ts";

export interface Remote {
  name: string;
  host: string;
  /** Such as `owner/name`. */
  path: string;
}

const PRECEDENCE = ["origin", "upstream"];
const URL_FORM = /^(?:https?|ssh|git|git\+ssh):\/\/(?:[^/]*@)?([^/:]+)(?::\d+)?\/(.+)$/i;
const SCP_FORM = /^(?:[^/]*@)?([^/:]{2,}):(?!\/\/)\/?(.+)$/;

/** Those on another machine. A password in the address is dropped. */
export async function remotesOf(git: Git): Promise<Remote[]> {
  const listing = (await git.line(["remote", "--verbose"])) ?? "";
  return [...listing.matchAll(/^(\S+)\t(.+) \(fetch\)/gm)]
    .flatMap(([, name = "", address = ""]) => {
      const [, host, path] = URL_FORM.exec(address) ?? SCP_FORM.exec(address) ?? [];
      return host && path ? [{ name, host: host.toLowerCase(), path: path.replace(/(\.git)?\/*$/, "") }] : [];
    })
    .sort((left, right) => PRECEDENCE.indexOf(right.name) - PRECEDENCE.indexOf(left.name));
}
