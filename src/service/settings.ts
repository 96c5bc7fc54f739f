import * as z from "zod";
import { Problem } from "../shared/problem.ts";

const text = z.preprocess(
  (value) => (typeof value === "string" ? value.trim() || undefined : value),
  z.string().optional(),
);
const url = text.pipe(z.url({ protocol: /^https?$/ }).optional());
const list = text.transform(
  (value) =>
    value
      ?.split(",")
      .map((item) => item.trim())
      .filter((item) => item !== "") ?? [],
);
const REPOS = /((github|gitlab):)?(\*|[\w.-]+(\/[\w.-]+)*\/(\*|[\w.-]+))$/.source;
const REPO_FORMS = "each must be owner/name, owner/* or *";
const allowedRepos = list.pipe(
  z.array(z.string().regex(new RegExp(`^([^=/]+=)?${REPOS}`), `${REPO_FORMS}, with or without team= before it`)),
);
const repos = list.pipe(z.array(z.string().regex(new RegExp(`^${REPOS}`), REPO_FORMS)));
/** `ci=$UNSET` must not make a key of `ci=`. Only a base64 key may end in `=`. */
const hasKey = (entry: string): boolean => !/^[^=]*=$/.test(entry) || (entry.length >= 16 && entry.length % 4 === 0);
const amount = z.preprocess(
  (value) => (typeof value === "string" ? (value.trim() === "" ? undefined : Number(value)) : value),
  z.number().nonnegative().optional(),
);
const flag = z.union([z.boolean(), text.pipe(z.stringbool().optional())]).optional();

/** A password with a bare `/` or `#` would still parse, and its rest be taken for the host. */
const REDIS_URL = /^rediss?:\/\/(([^/?#%]|%[\da-f]{2})*@)?[^/?#@]+(\/\d*)?(\?[^#@]*)?$/i;
const redisUrl = z
  .string()
  .regex(/^rediss?:\/\//, { error: "must start with redis:// or rediss://", abort: true })
  .refine(
    (address) => REDIS_URL.test(address) && URL.canParse(address),
    "must be redis://[user:password@]host[:port][/number], with any / ? # or % in the password percent-encoded",
  );

const settingsSchema = z
  .object({
    ANTHROPIC_API_KEY: text,
    ANTHROPIC_BASE_URL: url,
    ANTHROPIC_MODEL: text,
    OPENAI_API_KEY: text,
    OPENAI_BASE_URL: url,
    OPENAI_MODEL: text,
    MAX_COST_USD: amount.transform((usd) => usd ?? 10),
    DAILY_SPEND_USD: amount,
    REVIEWS_PER_MINUTE: amount,
    REVIEW_MEMORY_MB: amount.transform((megabytes) => megabytes ?? 32),
    UPSTASH_REDIS_REST_URL: url,
    UPSTASH_REDIS_REST_TOKEN: text,
    REDIS_URL: text.pipe(redisUrl.optional()),
    GITHUB_TOKEN: text,
    GITHUB_APP_ID: z.preprocess((value) => (typeof value === "number" ? String(value) : value), text),
    GITHUB_APP_PRIVATE_KEY: text,
    GITHUB_API_URL: url.transform((address) => address ?? "https://api.github.com"),
    GITHUB_WEBHOOK_SECRET: text,
    GITLAB_URL: url.transform((address) => address?.replace(/(\/api\/v4)?\/*$/, "") ?? "https://gitlab.com"),
    GITLAB_TOKEN: text,
    GITLAB_WEBHOOK_SECRET: text,
    ALLOWED_REPOS: allowedRepos,
    PUBLISH_REPOS: repos,
    PUBLIC_URL: url,
    BOT_NAME: text.pipe(
      z
        .string()
        .regex(/^@?\w[\w.-]*$/, "must be a login")
        .default("deep-review"),
    ),
    LINEAR_API_KEY: text,
    LINEAR_API_URL: url,
    SLACK_SIGNING_SECRET: text,
    SLACK_RESPONSE_ORIGIN: url.transform((address) => address ?? "https://hooks.slack.com"),
    API_KEYS: list.pipe(z.array(z.string().refine(hasKey, "an entry has a name and no key"))),
    ALLOW_ANONYMOUS: flag,
    CORS_ORIGINS: list,
    KEEP_UPLOADS: flag,
    SINGLE_PROCESS: flag,
    LOCAL_USER: flag,
  })
  .refine((all) => !all.UPSTASH_REDIS_REST_URL === !all.UPSTASH_REDIS_REST_TOKEN, {
    path: ["UPSTASH_REDIS_REST_URL"],
    message: "set it together with UPSTASH_REDIS_REST_TOKEN",
  })
  .refine((all) => !all.REDIS_URL || !all.UPSTASH_REDIS_REST_URL, {
    path: ["REDIS_URL"],
    message: "set it or UPSTASH_REDIS_REST_URL, not both",
  })
  .refine((all) => !all.GITHUB_APP_ID === !all.GITHUB_APP_PRIVATE_KEY, {
    path: ["GITHUB_APP_ID"],
    message: "set it together with GITHUB_APP_PRIVATE_KEY",
  });

export type Settings = z.infer<typeof settingsSchema>;

export function readSettings(environment: unknown): Settings {
  const settings = settingsSchema.safeParse(environment ?? {});
  if (settings.success) return settings.data;
  const faults = settings.error.issues.map(({ path, message }) => `${path.join(".")} (${message})`);
  throw new Problem("bad_settings", `The server's operator must correct these settings: ${faults.join("; ")}.`, 503);
}
