import type { FileDiff } from "../diff/types.ts";
import { MASK } from "./secret.ts";
import { isPasswordLike, isRandom } from "./values.ts";

const CREDENTIALS = [
  /(^|\/)\.env([._-][^/]*)?$|\.env$/i,
  /\.(pem|key|p8|p12|pfx|jks|keystore|ppk|kdbx|tfvars(\.json)?|tfstate(\.backup)?)$/i,
  /(^|\/)id_(rsa|dsa|ecdsa|ed25519)(_sk)?$/,
  /(^|\/)(\.(envrc|netrc|npmrc|pypirc|pgpass|htpasswd|git-credentials|dev\.vars)|kubeconfig|\.kube\/config|\.docker\/config\.json)$/i,
  /(^|\/)\.?(credentials|secrets?)(\.(json|ya?ml|toml|ini|xml|properties))?$/i,
  /(^|\/)(service[-_]?account|client_secret)[^/]*\.json$/i,
  /(accessKeys|credentials|rootkey)[^/]*\.csv$|[._-]credentials\.json$|firebase-adminsdk[^/]*\.json$|(^|\/)\.(my\.cnf|s3cfg|boto)$/i,
];
const TEMPLATE = /(^|[/._-])(example|sample|template)(\.env)?$/i;

/** Such a file is all secret, in shapes that no pattern is sure to know. */
export function holdsCredentials(path: string): boolean {
  return !TEMPLATE.test(path) && CREDENTIALS.some((pattern) => pattern.test(path));
}

/** A rename does not make its values harmless. */
export function isCredentialFile({ path, oldPath }: Pick<FileDiff, "path" | "oldPath">): boolean {
  return holdsCredentials(path) || (oldPath !== null && holdsCredentials(oldPath));
}

/** Those values of such a file that can be told from ordinary words, and so be masked in other files too. */
export function valuesInCredentialFile(lines: readonly string[]): string[] {
  return lines
    .flatMap((line) => line.match(/(?<=[=:]\s?["']?)[^\s"',]{8,512}/g) ?? [])
    .filter(
      (value) => isPasswordLike(value) && !value.startsWith("//") && (isRandom(value) || !/^[a-z\d._:-]+$/.test(value)),
    );
}

/** A line of such a file with no more left than the name that it sets. */
export function withoutValue(line: string): string {
  const [name] = /^\s*(?:export )?"?[A-Za-z_][\w.-]{0,39}"? ?[=:] ?(?=[^=\s])/.exec(line) ?? [""];
  return /^[\s{}[\],]*$/.test(line) ? line : name + MASK;
}
