import { z } from "zod";
import { splitLines } from "../src/shared/text.ts";
import { CommandError, messageOf, readText } from "./command.ts";

const labelSchema = z.object({
  file: z.string(),
  line: z.int().nullish(),
  end_line: z.int().nullish(),
  side: z.enum(["left", "right"]).default("right"),
  text: z.string().min(1),
});

const commit = z.string().regex(/^[0-9a-f]{7,64}$/, "must be a commit's id");

const pullRequestSchema = z.object({
  repo: z.string().regex(/^\w[\w.-]*\/(?!\.+$)[\w.-]+$/, "must be owner/name"),
  pr: z.int().positive(),
  base_sha: commit,
  head_sha: commit,
  title: z.string().nullish(),
  description: z.string().nullish(),
  labels: z.array(labelSchema),
  /** Comments that were judged wrong. */
  rejected_labels: z.array(labelSchema).default([]),
});

export type Label = z.infer<typeof labelSchema>;
export type PullRequest = z.infer<typeof pullRequestSchema>;

export function nameOf({ repo, pr }: PullRequest): string {
  return `${repo}#${pr}`;
}

export function readLabels(path: string): PullRequest[] {
  const pulls = splitLines(readText(path)).flatMap((line, at) => {
    try {
      return line.trim() === "" ? [] : [pullRequestSchema.parse(JSON.parse(line))];
    } catch (error) {
      const fault = error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error);
      throw new CommandError(`Line ${at + 1} of ${path} is not a labelled pull request:\n${fault}`);
    }
  });
  if (pulls.length === 0) throw new CommandError(`${path} holds no pull request.`);
  return pulls;
}

/** Each of `wanted` is `owner/name#n`, `name#n` or `n`. With none, all are chosen. */
export function select(pulls: readonly PullRequest[], wanted: readonly string[]): PullRequest[] {
  const isNamed = (pull: PullRequest, name: string): boolean =>
    name === String(pull.pr) || `/${nameOf(pull)}`.endsWith(`/${name}`);
  const unknown = wanted.filter((name) => !pulls.some((pull) => isNamed(pull, name)));
  if (unknown.length > 0)
    throw new CommandError(`The labels have no ${unknown.join(", ")}. They have ${pulls.map(nameOf).join(", ")}.`);
  return pulls.filter((pull) => wanted.length === 0 || wanted.some((name) => isNamed(pull, name)));
}
