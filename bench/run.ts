// Usage: npm run bench [-- CLONE]     With a git clone, it measures reviews of that repository instead.
import { cpus } from "node:os";
import { benchDiff, benchRedisOutage } from "./diff.ts";
import { benchRepository } from "./repository.ts";

const [clone] = process.argv.slice(2);
console.log(`${cpus().length} × ${cpus()[0]?.model}, Node ${process.version}. Times are medians.`);
if (clone) {
  await benchRepository(clone);
} else {
  await benchDiff("workerd");
  await benchDiff("deno");
  await benchRedisOutage();
}
