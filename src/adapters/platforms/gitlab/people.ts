import * as z from "zod";
import type { Person, Repository } from "../../../service/ports.ts";
import { isRefusal } from "../common/refusal.ts";
import type { Asking } from "./client.ts";

const DEVELOPER = 30;
const MAINTAINER = 40;
/** How GitLab names the users of access tokens, service accounts and its own bots. */
const BOT_NAME = /^((project|group)_\d+_bot|service_account_|GitLabDuo$|(support|alert)-bot$|GitLab-\w+-Bot$)/i;

export const userSchema = z.object({ id: z.int(), username: z.string() });
export type User = z.infer<typeof userSchema>;

const memberSchema = z.object({
  access_level: z.int(),
  state: z.string().default("active"),
  membership_state: z.string().default("active"),
});

export const personOf = ({ id, username }: User): Person => ({ id, login: username });

export const isBotName = (username: string): boolean => BOT_NAME.test(username);

export function readViewer(gitlab: Asking): Promise<User> {
  return gitlab.get("/user", userSchema);
}

/** Counts the roles that come from a group. A service account may have any name, so GitLab is asked what it is. */
export async function readRights(gitlab: Asking, { id }: Person): ReturnType<Repository["rightsOf"]> {
  try {
    const { access_level: level, ...member } = await gitlab.get(`members/all/${id}`, memberSchema);
    if (level < DEVELOPER || member.state !== "active" || member.membership_state !== "active") return "none";
    const { bot } = await gitlab.get(`/users/${id}`, z.object({ bot: z.boolean().default(false) }));
    return bot ? "none" : level >= MAINTAINER ? "admin" : "write";
  } catch (error) {
    if (isRefusal(error, 404)) return "none";
    throw error;
  }
}
