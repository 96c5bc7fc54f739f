import { MASK } from "./secret.ts";

const CREDENTIALS = [
  /(^|\/)\.env([._-][^/]*)?$|\.env$/i,
  /\.(pem|key|p8|p12|pfx|jks|keystore|ppk|kdbx|tfvars(\.json)?|tfstate(\.backup)?)$/i,
  /(^|\/)id_(rsa|dsa|ecdsa|ed25519)(_sk)?$/,
  /(^|\/)(\.(envrc|netrc|npmrc|pypirc|pgpass|htpasswd|git-credentials|dev\.vars)|kubeconfig|\.kube\/config|\.docker\/config\.json)$/i,
  /(^|\/)\.?(credentials|secrets?)(\.(json|ya?ml|toml|ini|xml|properties))?$/i,
  /(^|\/)(service[-_]?account|client_secret)[^/]*\.json$/i,
];
const TEMPLATE = /(^|[/._-])(example|sample|template)(\.env)?$/i;

/** Such a file is all secret, in shapes that no pattern is sure to know. */
export function holdsCredentials(path: string): boolean {
  return !TEMPLATE.test(path) && CREDENTIALS.some((pattern) => pattern.test(path));
}

/** A line of such a file with no more left than the name that it sets. */
export function withoutValue(line: string): string {
  const [name] = /^\s*(?:export )?"?[A-Za-z_][\w.-]{0,39}"? ?[=:] ?(?=[^=\s])/.exec(line) ?? [""];
  return /^[\s{}[\],]*$/.test(line) ? line : name + MASK;
}
