/** What the package exports. See docs/library.md. */

export { connect } from "../adapters/connect.ts";
export { createDiskStore } from "../adapters/stores/disk/store.ts";
export { createApp, type Host } from "../apps/http/app.ts";
export type { ReviewEvent } from "../contract/events.ts";
export { type Finding, type Patches, type Report, type Review, reportSchema } from "../contract/report.ts";
export type { Submission } from "../engine/ingest/change.ts";
export { readDiff } from "../engine/ingest/diff/read-diff.ts";
export { readArchive } from "../engine/ingest/snapshot/archive.ts";
export { snapshotOfFiles } from "../engine/ingest/snapshot/files.ts";
export { DEFAULT_OPTIONS, type ReviewOptions } from "../engine/options.ts";
export { type Caller, review, type Services } from "../engine/pipeline.ts";
export { FORMATS } from "../render/formats.ts";
export { type Backend, servicesFor } from "../service/backend.ts";
export { NOTHING_SENT } from "../service/request.ts";
export { readSettings, type Settings } from "../service/settings.ts";
export type { Assets } from "../shared/assets.ts";
export { Problem } from "../shared/problem.ts";
export type { Store } from "../shared/store.ts";
export { diskAssets } from "./disk-assets.ts";
