import type { SecretMatch } from "./secret.ts";
import { fromBase64, isMadeUp } from "./values.ts";

/** Each is a kind, a fixed prefix and the random rest. Every repetition is bounded, which keeps the scan linear. */
const FORMATS: readonly (readonly [kind: string, prefix: RegExp, body: RegExp])[] = [
  ["an AWS access key", /A[KS]IA/, /[A-Z0-9]{16}/],
  ["a GitHub token", /gh[pousr]_/, /[A-Za-z0-9]{30,251}/],
  ["a GitHub token", /github_pat_/, /\w{50,244}/],
  ["a GitLab token", /gl(?:pat|ptt|dt|rt|cbt|oas|ft|ffct|imt|agent|soat)-/, /[\w-]{20,300}(?:\.\w{2})?(?:\.\w{9})?/],
  ["a Slack token", /xox[abceoprs]-/, /\d{1,14}-[A-Za-z0-9-]{20,200}/],
  ["a Slack token", /xapp-\d-/, /[A-Za-z0-9-]{30,200}/],
  ["a Slack webhook", /https:\/\/hooks\.slack\.com\/(?:services|workflows|triggers)\//, /[A-Z0-9/]{16,60}\/\w{20,64}/],
  ["a Discord webhook", /https:\/\/discord(?:app)?\.com\/api\/webhooks\//, /\d{17,20}\/[\w-]{60,80}/],
  ["a Stripe secret key", /[sr]k_(?:live|prod)_/, /[A-Za-z0-9]{16,247}/],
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
  ["a Supabase secret key", /sb_secret_/, /[\w-]{22,60}/],
  ["a Supabase token", /sbp_(?:oauth_|v0_)?/, /[a-f0-9]{40}/],
  ["an Amazon Bedrock key", /ABSK/, /[A-Za-z0-9+/]{100,300}={0,2}/],
  ["an Alibaba Cloud access key", /LTAI/, /[A-Za-z0-9]{20}/],
  ["a Google refresh token", /1\/\/0/, /[\w-]{60,200}/],
  ["a Firebase server key", /AAAA[\w-]{7}:APA91b/, /[\w-]{100,200}/],
  ["a GitLab token", /GR1348941/, /[\w-]{20}/],
  ["a Bitbucket token", /AT(?:BB|CTT3)/, /[\w=-]{28,250}/],
  ["a Teams webhook", /https:\/\/[a-z0-9-]{1,60}\.webhook\.office\.com\/webhookb2\//, /[\w@/-]{100,300}/],
  ["an xAI API key", /xai-/, /[A-Za-z0-9]{70,90}/],
  ["a Perplexity API key", /pplx-/, /[A-Za-z0-9]{48}/],
  ["a Replicate token", /r8_/, /[A-Za-z0-9]{37}/],
  ["a Pinecone API key", /pcsk_/, /[A-Za-z0-9]{5,7}_[A-Za-z0-9]{50,80}/],
  ["a LangSmith API key", /lsv2_(?:pt|sk)_/, /[a-f0-9]{32}_[a-f0-9]{10}/],
  ["an NVIDIA API key", /nvapi-/, /[\w-]{60,70}/],
  ["a Tavily API key", /tvly-(?:dev-|prod-)?/, /[A-Za-z0-9]{32,60}/],
  ["a Hugging Face token", /api_org_/, /[A-Za-z]{34}/],
  ["a Resend API key", /re_/, /(?=[a-z]{0,7}[A-Z\d])[A-Za-z0-9]{8}_(?=[A-Za-z]{0,23}\d)[A-Za-z0-9]{24}/],
  ["a Brevo API key", /x(?:key|smtp)sib-/, /[a-f0-9]{64}-[A-Za-z0-9]{16}/],
  ["a Mailgun API key", /(?<![-_])key-/, /[a-f0-9]{32}/],
  ["a Notion token", /ntn_/, /\d{11}[A-Za-z0-9]{35}/],
  ["an Airtable token", /pat(?=[A-Za-z0-9]{14}\.)/, /[A-Za-z0-9]{14}\.[a-f0-9]{64}/],
  ["a Figma token", /figd_/, /[\w-]{40,60}/],
  ["a HubSpot token", /pat-(?:na|eu|ap)\d-/, /[a-f0-9-]{36}/],
  ["a Meta access token", /EAA[A-Z]/, /(?=[A-Za-z0-9]{0,150}Z[A-D])[A-Za-z0-9]{100,400}(?![+/=])/],
  ["a Sentry token", /sntry[su]_/, /[\w+/=]{60,400}/],
  ["a Grafana token", /glc_/, /[A-Za-z0-9+/]{32,400}={0,2}/],
  ["a New Relic key", /NRAK-/, /[A-Z0-9]{27}/],
  ["a Dynatrace token", /dt0[cs]\d\d\./, /[A-Za-z0-9]{8,24}\.[A-Za-z0-9]{64}/],
  ["a PostHog personal key", /phx_/, /[A-Za-z0-9]{40,60}/],
  ["a Sonar token", /sq[apu]_/, /[a-f0-9]{40}/],
  ["a Sourcegraph token", /sgp_/, /(?:[a-f0-9]{16}_|local_)?[a-f0-9]{40}/],
  ["a Doppler token", /dp\.(?:pt|st|sa|ct)\./, /(?:[\w-]{1,35}\.)?[A-Za-z0-9]{40,44}/],
  ["a 1Password token", /ops_eyJ/, /[\w+/-]{200,2000}={0,2}/],
  ["a Pulumi token", /pul-/, /[a-f0-9]{40}/],
  ["a Heroku API key", /HRKU-/, /[\w-]{36,70}/],
  ["a Netlify token", /nf[pcou]_/, /[A-Za-z0-9]{36}/],
  ["a Vercel token", /vc[pik]_|vercel_blob_rw_/, /\w{40,80}/],
  ["a Render API key", /rnd_/, /(?=[a-zA-Z]{0,27}\d)[A-Za-z0-9]{28,32}/],
  ["a Fly.io token", /fo1_|fm[12][ar]?_/, /[\w+/-]{43,2000}={0,2}/],
  ["a Tailscale key", /tskey-[a-z]{3,7}-/, /[A-Za-z0-9]{8,20}-[A-Za-z0-9]{20,70}/],
  ["a PlanetScale credential", /pscale_(?:tkn|oauth|pw)_/, /[\w-]{32,64}/],
  ["a Neon password", /npg_/, /(?=[a-z]{0,11}[A-Z\d])[A-Za-z0-9]{12}/],
  ["a CircleCI token", /CCIP(?:AT|RJ)_/, /[A-Za-z0-9]{20,24}_[a-f0-9]{40}/],
  ["a Buildkite token", /bkua_/, /[a-f0-9]{40}/],
  ["an Artifactory token", /AKCp|cmVmdGtu/, /[A-Za-z0-9]{56,69}/],
  ["a NuGet API key", /oy2/, /[a-z0-9]{43}/],
  ["an OpenShift token", /sha256~/, /[\w-]{43}/],
  ["a Prefect token", /pn[ub]_/, /[A-Za-z0-9]{36}/],
  ["a Mapbox secret token", /sk\.eyJ/, /[\w-]{40,400}\.[\w-]{22}/],
];

/** Formats with no prefix of their own, known by the key that stands before them or by a mark inside. */
const LABELLED: readonly (readonly [kind: string, pattern: RegExp])[] = [
  ["an Azure storage key", /AccountKey=([A-Za-z0-9+/]{86}==)/g],
  ["an Azure access key", /SharedAccessKey=([A-Za-z0-9+/]{43}=)/g],
  ["an AWS secret key", /secret_?access_?key["'\s:=>]{1,8}([A-Za-z0-9+/]{40})(?![\w+/=])/gi],
  ["an Azure client secret", /(?<![\w~.-])([\w~.]{3}\dQ~[\w~.-]{31,34})(?![\w~.-])/g],
  ["an Azure key", /(?<![\w+/])([A-Za-z0-9]{52}JQQJ99[A-Za-z0-9]{26})(?![\w+/])/g],
  ["a Terraform Cloud token", /\b([A-Za-z0-9]{14}\.atlasv1\.[\w-]{60,70})/g],
  ["a Telegram bot token", /(?<!\d)(\d{8,10}:AA[\w-]{33})(?![\w-])/g],
  ["a Mailchimp API key", /\b([a-f0-9]{32}-us\d{1,2})\b/g],
  ["an OpenAI API key", /\b(sk-[\w-]{20,100}T3BlbkFJ[\w-]{20,100})/g],
];

// An escaped line break or a percent code may stand directly before a token; any other letter makes it part of a word.
const START = String.raw`(?:(?<![A-Za-z0-9])|(?<=\\[nrt]|%[0-9A-F]{2}))`;
const PREFIXED = new RegExp(
  `${START}(?:${FORMATS.map(([, prefix, body]) => `(?:${prefix.source})(${body.source})`).join("|")})(?![A-Za-z0-9])`,
  "g",
);
const ANY_PREFIX = new RegExp(FORMATS.map(([, prefix]) => prefix.source).join("|"));
const ANY_LABEL = /(?:account|access_?)key|\dQ~|JQQJ99|\.atlasv1\.|\d:AA|-us\d|T3BlbkFJ/i;
/** How base64 starts when it holds a PEM block or a JSON object. */
const ENCODED_FILE = /(?<![A-Za-z0-9+/])(?:LS0tLS1CRUdJTi|ewo|ew0K|eyJ)[A-Za-z0-9+/]{100,20000}={0,2}/g;
const KEY_WITH_BODY = /PRIVATE KEY(?: BLOCK)?-----(?:\s|\\n|[\w-]{1,20}:[^\n]{0,80}\n){1,8}[A-Za-z0-9+/]{40}/;
const BASE64_AROUND = /^[A-Za-z0-9+/]{24}$/;

/** Every format has such a run, and few lines of code do. */
const LONG_RUN = /(?<![\w+/~-])[\w+/~-]{16}/;

export function findFormats(line: string): SecretMatch[] {
  if (!LONG_RUN.test(line)) return [];
  const prefixed = ANY_PREFIX.test(line) ? findPrefixed(line) : [];
  const plain = ANY_LABEL.test(line) ? [...prefixed, ...findLabelled(line)] : prefixed;
  return line.length > 100 ? [...plain, ...findEncodedKeys(line)] : plain;
}

function findEncodedKeys(line: string): SecretMatch[] {
  return Array.from(line.matchAll(ENCODED_FILE))
    .filter(([value]) => KEY_WITH_BODY.test(fromBase64(value) ?? ""))
    .map(({ 0: value, index }) => ({
      start: index,
      value,
      certainty: "recognised",
      kind: "a private key",
      name: null,
    }));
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
