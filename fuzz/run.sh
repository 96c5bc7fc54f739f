#!/bin/sh
# Runs a reader under Jazzer.js, a coverage-guided fuzzer. It is no part of the tests.
#
#   npm install --prefix "$WORK" @jazzer.js/core
#   fuzz/run.sh diff|archive "$WORK" [SECONDS]
#
# WORK is a folder outside the project. Put real diffs in WORK/corpus-diff, or small tars in WORK/corpus-archive.
# The first input that throws, breaks an invariant or takes 10 s ends the run, and is saved in WORK.
# Jazzer.js 4 needs glibc 2.38. On an older system, FUZZ_NODE can start node through a newer loader.
set -eu
target=$1 work=$2 seconds=${3:-600}
cd "$(dirname "$0")/.."
# Jazzer instruments CommonJS as it loads. Libraries are bundled in, so that they are covered too.
npx esbuild "fuzz/$target.ts" --bundle --platform=node --log-level=error --outfile="$work/$target.cjs"
cd "$work"
mkdir -p "corpus-$target"
[ "$target" = diff ] && mode=--sync || mode=
exec ${FUZZ_NODE:-node} node_modules/@jazzer.js/core/dist/cli.js "./$target.cjs" "corpus-$target" $mode --timeout=10000 --disable_bug_detectors='.*' \
  -- -max_total_time="$seconds" -max_len=8192 -print_final_stats=1 -artifact_prefix="$target-"
