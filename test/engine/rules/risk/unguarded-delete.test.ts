import { ruleCases } from "../../../support/rule-cases.ts";

ruleCases("unguarded-delete", {
  faulty: [
    [
      "the root",
      "a.sh",
      '#!/bin/sh\n»rm -rf "$BUILD/"*',
      { severity: "High", title: "`rm -r` deletes `/*` if `$BUILD` is empty" },
    ],
    ["a system folder", "scripts/a.sh", "dir=$1\n»sudo rm -r -f ${dir}/usr"],
    ["all the siblings", "a.sh", '»rm -rf "/srv/sites/$1"', { severity: "Medium" }],
    ["a failed command, in spite of set -u", "a.sh", 'set -u\nROOT="$(cd "${0%/*}" && echo $PWD)"\n»rm -rf "$ROOT/"*'],
    ["a function that is given a doubtful value", "a.sh", 'clean() {\n»  rm -rf "$1"/*\n}\nclean "$OUT"'],
    ["a failed cd", "a.sh", 'cd "$CACHE"\n»rm -rf *'],
  ],
  safe: [
    ["a guard in the expansion", "a.sh", 'rm -rf "${A:?}/"* "${B:-out}"/*'],
    ["set -u", "a.sh", 'set -euo pipefail\ndir=$1\nrm -rf "$dir"/*'],
    ["a test", "a.sh", 'if [ -z "$1" ]; then exit 1; fi\ndir=$1\nrm -rf "$dir"/*'],
    ["a value that is never empty", "a.sh", 'A=build\nB=$(mktemp -d)\nrm -rf "$A"/* "$B/"'],
    ["a path that is harmless when empty", "a.sh", 'rm -rf "$A" "$A/node_modules"'],
    [
      "the script's own folder",
      "a.sh",
      'clean() {\n  rm -rf "$1/lib"\n}\nROOT="$(cd "$(dirname "$0")" && pwd)"\nclean "$ROOT"',
    ],
    ["a cd that is checked", "a.sh", "cd out && rm -rf *"],
  ],
});
