import { createApp } from "../http/app.ts";
import { bundledAssets } from "./bundled-assets.ts";

export default createApp(bundledAssets);
