/** The parts of the standard library that exist only once some file has required them. */
import type { Repository } from "../../code/names/table.ts";

/** By the name that is required: the constant that it brings. */
export const FEATURES: ReadonlyMap<string, string> = new Map(
  `base64:Base64 benchmark:Benchmark cgi:CGI csv:CSV digest:Digest erb:ERB etc:Etc fileutils:FileUtils find:Find
  forwardable:Forwardable ipaddr:IPAddr json:JSON logger:Logger open3:Open3 openssl:OpenSSL optparse:OptionParser
  ostruct:OpenStruct pty:PTY resolv:Resolv securerandom:SecureRandom shellwords:Shellwords singleton:Singleton
  socket:Socket stringio:StringIO strscan:StringScanner tempfile:Tempfile timeout:Timeout uri:URI yaml:YAML zlib:Zlib`
    .split(/\s+/)
    .map((entry) => entry.split(":") as [string, string]),
);
/** Rails loads all the others. */
const LEFT_BY_RAILS = /^(csv|pty)$/;

const BY_CONSTANT = new Map(Array.from(FEATURES, ([feature, constant]) => [constant, feature]));

export const featureOf = (constant: string): string | undefined => BY_CONSTANT.get(constant);

/** A test's `require` does nothing for the program. */
export async function isLoadedElsewhere(feature: string, repository: Repository): Promise<boolean> {
  const isRails = repository.paths.some((path) => /(^|\/)config\/(application|routes)\.rb$/.test(path));
  if (isRails && !LEFT_BY_RAILS.test(feature)) return true;
  const loads = new RegExp(`\\b(require|gem|autoload)\\b.*["']${feature}["'/]`);
  for await (const { text } of repository.mentioning(feature, (path) => !/(^|\/)(specs?|tests?)\//.test(path)))
    if (loads.test(text)) return true;
  return false;
}
