/** How often each key may ask, and how much it may spend on the model in a day. */

import type { SpendAllowance } from "../engine/model-review/ledger.ts";
import { Problem } from "../shared/problem.ts";
import type { Principal } from "./access.ts";
import type { Backend } from "./backend.ts";

const MINUTE_SECONDS = 60;
const DAY_SECONDS = 24 * 60 * 60;
const MICRO = 1_000_000;

/** When Redis cannot count, the review is let through: it is the spend cap that guards money. */
export async function checkRate({ settings, meter }: Backend, { team, account }: Principal): Promise<void> {
  const limit = settings.REVIEWS_PER_MINUTE;
  if (limit === undefined) return;
  const seconds = Math.floor(Date.now() / 1000);
  const key = `rate:${account}:${Math.floor(seconds / MINUTE_SECONDS)}`;
  if ((await meter.add(team, key, 1, 2 * MINUTE_SECONDS).catch(() => 0)) <= limit) return;
  const wait = MINUTE_SECONDS - (seconds % MINUTE_SECONDS);
  throw new Problem("rate_limited", `This key may start ${limit} reviews a minute. Try again in ${wait} s.`, 429, wait);
}

/** A review's whole cap is set aside and the rest handed back, so reviews at once cannot pass the day's cap together. */
export async function allowanceOf(
  { settings, meter }: Backend,
  { team, account }: Principal,
  askedUsd: number,
): Promise<SpendAllowance> {
  const { MAX_COST_USD: most, DAILY_SPEND_USD: daily } = settings;
  const usd = Math.min(askedUsd, most);
  if (daily === undefined) return { usd };
  const key = `spend:${account}:${new Date().toISOString().slice(0, 10)}`;
  const add = (micros: number): Promise<number> => meter.add(team, key, micros, 2 * DAY_SECONDS);
  const wanted = Math.round(usd * MICRO);
  const total = await add(wanted).catch(() => null);
  if (total === null) return { usd: 0, shortfall: "Redis could not tell what this key has spent today" };
  const excess = Math.min(wanted, Math.max(0, total - Math.round(daily * MICRO)));
  // What cannot be handed back stays counted, which errs on the side of the cap.
  const handBack = async (micros: number): Promise<void> => void (micros !== 0 && (await add(-micros).catch(() => 0)));
  await handBack(excess);
  return {
    usd: (wanted - excess) / MICRO,
    shortfall:
      excess > 0
        ? `This key's daily spend cap of $${daily} is spent, or set aside for reviews that are running`
        : undefined,
    settle: (spentUsd) => handBack(wanted - excess - Math.ceil(spentUsd * MICRO)),
  };
}
