// Usage: npm run bench
import { cpus } from "node:os";
import { benchDiff, benchRedisOutage } from "./diff.ts";

console.log(`${cpus().length} × ${cpus()[0]?.model}, Node ${process.version}. Times are medians.`);
await benchDiff("workerd");
await benchDiff("deno");
await benchRedisOutage();
