import { optionsFor } from "../contract/options.ts";
import { LANGUAGE_NAMES } from "../languages/index.ts";

export const OPTIONS = optionsFor(LANGUAGE_NAMES);
