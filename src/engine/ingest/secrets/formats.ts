import type { SecretMatch } from "./secret.ts";
import { isMadeUp } from "./values.ts";

/** Each is a kind, a fixed prefix and the random rest. Every repetition is bounded, which keeps the scan linear. */
const FORMATS: readonly (readonly [kind: string, prefix: RegExp, body: RegExp])[] = [
  ["an AWS access key", /A[KS]IA/, /[A-Z0-9]{16}/],
  ["a GitHub token", /gh[pousr]_/, /[A-Za-z0-9]{30,251}/],
  ["a GitHub token", /github_pat_/, /\w{50,244}/],
  ["a GitLab token", /gl(?:pat|ptt|dt|rt|cbt|oas)-/, /[\w-]{20,300}(?:\.\w{2}\.\w{9})?/],
  ["a Slack token", /xox[abeprs]-/, /\d{1,14}-[A-Za-z0-9-]{20,200}/],
  ["a Slack token", /xapp-\d-/, /[A-Za-z0-9-]{30,200}/],
  ["a Slack webhook", /https:\/\/hooks\.slack\.com\/(?:services|workflows|triggers)\//, /[A-Z0-9/]{16,60}\/\w{20,64}/],
  ["a Discord webhook", /https:\/\/discord(?:app)?\.com\/api\/webhooks\//, /\d{17,20}\/[\w-]{60,80}/],
  ["a Stripe secret key", /[sr]k_live_/, /[A-Za-z0-9]{16,247}/],
  ["a webhook signing secret", /whsec_/, /[A-Za-z0-9+/]{32,100}={0,2}/],
  ["a Google API key", /AIza/, /[\w-]{35}/],
  ["a Google OAuth secret", /GOCSPX-/, /[\w-]{28}/],
  ["a Google access token", /ya29\./, /[\w-][\w.-]{50,2000}[\w-]/],
  ["an Anthropic API key", /sk-ant-[a-z]{3,5}\d\d-/, /[\w-]{32,200}/],
  ["an OpenAI API key", /sk-(?:proj|svcacct|admin)-/, /[\w-]{40,250}/],
  ["an OpenAI API key", /sk-/, /[A-Za-z0-9]{48}/],
  ["an OpenRouter API key", /sk-or-v1-/, /[a-f0-9]{64}/],
  ["a Groq API key", /gsk_/, /[A-Za-z0-9]{52}/],
  ["an npm token", /npm_/, /[A-Za-z0-9]{36}/],
  ["a PyPI token", /pypi-AgE/, /[\w-]{50,1000}/],
  ["a RubyGems API key", /rubygems_/, /[a-f0-9]{48}/],
  ["a Docker Hub token", /dckr_[po]at_/, /[\w-]{27,40}/],
  ["a SendGrid API key", /SG\./, /[\w-]{20,24}\.[\w-]{39,50}/],
  ["a Twilio API key", /SK/, /[a-f0-9]{32}/],
  ["a Hugging Face token", /hf_/, /[A-Za-z0-9]{34,40}/],
  ["a DigitalOcean token", /do[opr]_v1_/, /[a-f0-9]{64}/],
  ["a Shopify token", /shp(?:at|ca|pa|ss)_/, /[a-fA-F0-9]{32}/],
  ["a Square token", /sq0(?:atp|csp)-/, /[\w-]{22,43}/],
  ["a Linear API key", /lin_api_/, /[A-Za-z0-9]{40}/],
  ["a Databricks token", /dapi/, /[a-f0-9]{32}/],
  ["a Vault token", /hv[sb]\./, /[\w-]{90,300}/],
  ["a Grafana token", /glsa_/, /[A-Za-z0-9]{32}_[a-f0-9]{8}/],
  ["a Postman API key", /PMAK-/, /[a-f0-9]{24}-[a-f0-9]{34}/],
  ["an Atlassian token", /ATATT3/, /[\w=-]{100,250}/],
  ["an age secret key", /AGE-SECRET-KEY-1/, /[A-Z0-9]{58}/],
];

/** Formats with no prefix of their own, known by the key that stands before them. */
const LABELLED: readonly (readonly [kind: string, pattern: RegExp])[] = [
  ["an Azure storage key", /AccountKey=([A-Za-z0-9+/]{86}==)/g],
  ["an Azure access key", /SharedAccessKey=([A-Za-z0-9+/]{43}=)/g],
  ["an AWS secret key", /secret_?access_?key["'\s:=>]{1,8}([A-Za-z0-9+/]{40})(?![\w+/=])/gi],
];

// An escaped line break or a percent code may stand directly before a token; any other letter makes it part of a word.
const START = String.raw`(?:(?<![A-Za-z0-9])|(?<=\\[nrt]|%[0-9A-F]{2}))`;
const PREFIXED = new RegExp(
  `${START}(?:${FORMATS.map(([, prefix, body]) => `${prefix.source}(${body.source})`).join("|")})(?![A-Za-z0-9])`,
  "g",
);
const ANY_PREFIX = new RegExp(FORMATS.map(([, prefix]) => prefix.source).join("|"));
const ANY_LABEL = /(?:account|access_?)key/i;
const BASE64_AROUND = /^[A-Za-z0-9+/]{24}$/;

export function findFormats(line: string): SecretMatch[] {
  const prefixed = ANY_PREFIX.test(line) ? findPrefixed(line) : [];
  return ANY_LABEL.test(line) ? [...prefixed, ...findLabelled(line)] : prefixed;
}

function findPrefixed(line: string): SecretMatch[] {
  const matches: SecretMatch[] = [];
  for (const found of line.matchAll(PREFIXED)) {
    const group = found.findIndex((text, index) => index > 0 && text !== undefined);
    const kind = FORMATS[group - 1]?.[0];
    if (!kind || isMadeUp(found[group] ?? "") || isInsideBase64(line, found.index)) continue;
    matches.push({ start: found.index, value: found[0], certainty: "recognised", kind, name: null });
  }
  return matches;
}

function findLabelled(line: string): SecretMatch[] {
  return LABELLED.flatMap(([kind, pattern]) =>
    Array.from(line.matchAll(pattern)).flatMap(({ 0: whole, 1: value = "", index }): SecretMatch[] =>
      isMadeUp(value)
        ? []
        : [{ start: index + whole.length - value.length, value, certainty: "recognised", kind, name: null }],
    ),
  );
}

/** Enough embedded images and binaries spell any short prefix by chance. */
function isInsideBase64(line: string, start: number): boolean {
  return BASE64_AROUND.test(line.slice(Math.max(0, start - 24), start));
}
