/** Seeded and quick. `MORE=20` runs twenty times as many cases, and `SEED=n` other ones. */
export const runs = (count) => ({
  seed: Number(process.env.SEED ?? 1),
  numRuns: count * Number(process.env.MORE ?? 1),
});
