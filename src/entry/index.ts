/** What the package exports. See docs/library.md. */
export type { ReviewEvent } from "../api/events.ts";
export type { Assets } from "../core/assets.ts";
export { Problem } from "../core/problem.ts";
export { createApp, type Host } from "../http/app.ts";
export type { Submission } from "../ingest/change.ts";
export { readDiff } from "../ingest/diff/read-diff.ts";
export { readArchive } from "../ingest/snapshot/archive.ts";
export { snapshotOfFiles } from "../ingest/snapshot/files.ts";
export { FORMATS } from "../render/formats.ts";
export { type Finding, type Patches, type Report, type Review, reportSchema } from "../report/schema.ts";
export { DEFAULT_OPTIONS, type ReviewOptions } from "../review/options.ts";
export { type Caller, review, type Services } from "../review/pipeline.ts";
export { type Backend, connect, servicesFor } from "../service/backend.ts";
export { NOTHING_SENT } from "../service/order.ts";
export { readSettings, type Settings } from "../service/settings.ts";
export { createDiskStore } from "../store/disk-store.ts";
export type { Store } from "../store/store.ts";
export { diskAssets } from "./disk-assets.ts";
