import type { Language } from "../language.ts";

export const dockerfile: Language = {
  name: "dockerfile",
  title: "Dockerfile",
  text: {
    extensions: ["dockerfile", "containerfile"],
    fileNames: /(^|\/)(Docker|Container)file(?![^/]*\.(dockerignore|md|txt|rst|ya?ml|json)$)([._-][^/]*)?$/i,
    highlighter: "docker",
    faults: async () => (await import("./faults.ts")).finder,
  },
};
