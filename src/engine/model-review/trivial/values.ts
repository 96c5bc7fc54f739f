import { namesCriticalFlow } from "../../../shared/paths.ts";
import { wordsOf } from "../../../shared/wording.ts";

/** Keys whose value is run, is a condition, or guards something. */
const ACTIVE_KEY =
  /^(run|scripts?|commands?|cmd|exec|entrypoint|args|hooks?|steps|jobs|tasks|if|when|unless|conditions?|image|sql|query|regexp?|pattern|password|token|tls|ssl|verify|insecure|secure|cors|csrf|permissions?|roles?|privileged|debug|allow|allowed|exclude|exclusions?|ignore|disable)$/;
/** A substitution, a pipe, a call, a flag or SQL. */
const ACTIVE_VALUE = /[`|;$]|&&|\{[{%]|<%|\w\(|[=!]=|\s--?[a-z]|\b(select|insert|update|delete|drop)\s/i;

export function isInertKey(key: string): boolean {
  return !namesCriticalFlow(key) && !wordsOf(key).some((word) => ACTIVE_KEY.test(word));
}

export function isInertValue(value: string): boolean {
  return !namesCriticalFlow(value) && !ACTIVE_VALUE.test(value);
}
