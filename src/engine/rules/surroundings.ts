/** What a path says about how its code is run. */

/** It is run once or by hand, so nobody waits on its speed. */
export function isOneOff(path: string): boolean {
  return /(^|\/)(\w*migrations?|migrate|alembic|seed(s|ers)?)[/.]/i.test(path);
}
