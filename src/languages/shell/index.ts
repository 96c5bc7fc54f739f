import type { Language } from "../language.ts";

/** What a web server, or `sshd`, sets from what a stranger sent. */
export const REQUEST_VARIABLE =
  /QUERY_STRING|REQUEST_URI|PATH_INFO|REMOTE_USER|SSH_ORIGINAL_COMMAND|HTTP_(?:COOKIE|USER_AGENT|REFERER|ORIGIN|AUTHORIZATION|ACCEPT\w*|X_\w+)/;

/** It stops at the text tier: its commands are also read in hunks and in Dockerfiles, which no grammar would accept. */
export const shell: Language = {
  name: "shell",
  title: "Shell",
  text: {
    extensions: ["sh", "bash", "zsh", "ksh", "dash", "bats"],
    interpreter: /[/ ](ba|da|a|k|mk|z)?sh\b/,
    highlighter: "bash",
    inProse: /\b(bash|shell scripts?)\b/i,
    paths: { plainTest: /\.bats$/ },
    signs: {
      test: [/^@test |\bshunit2\b|\bassert(Equals|True|_\w+) /m],
      serves: new RegExp(String.raw`\$\{?(${REQUEST_VARIABLE.source}|REQUEST_METHOD|CONTENT_LENGTH)\b`),
    },
    faults: async () => (await import("./faults.ts")).finder,
  },
};
