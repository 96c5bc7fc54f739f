import type { Language } from "../language.ts";

export const compose: Language = {
  name: "compose",
  title: "Compose",
  text: {
    extensions: [],
    fileNames:
      /(^|\/)(?<!\/workflows\/)((docker|podman)-(compose|stack)|compose|[^/]+[.-]compose)([._-][^/]*)?\.ya?ml$/i,
    content: {
      paths: /(^|\/)[^./][^/]*\.ya?ml$/i,
      sign: /^services: *\n(?=(?:(?:[ #].*)?\n){1,30} +(?:image|build):)(?! *-)/m,
    },
    highlighter: "yaml",
    inProse: /\bdocker[- ]compose\b/i,
    faults: async () => (await import("./faults.ts")).finder,
  },
};
