# The review step of action.yml. It works in a clone of its own: the job's checkout is usually shallow, and is a merge
# whose line numbers are not those that annotations go by.
set -euo pipefail
exec 2>&1
work=$(mktemp -d "$RUNNER_TEMP/deep-review.XXXXXX")
problem="The review could not be made. The log says why."

# Git and the report quote the change, which the runner must not take for workflow commands.
resume=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')
echo "::stop-commands::$resume"
finish() {
  status=$?
  printf '\n::%s::\n' "$resume"
  if [ -n "$problem" ]; then echo "::error title=deep-review::$problem"; else cat "$work/annotations"; fi
  rm -rf "$work/clone" "$work/home"
  exit "$status"
}
trap finish EXIT

if [[ $BASE =~ ^0*$ ]]; then
  problem="This event has no base to compare with. Give the input base."
  exit 2
fi
# The full name, since git would take a tag that is named like the branch.
[[ $BASE =~ ^([0-9a-f]{40}|[0-9a-f]{64}|refs/.*)$ ]] || BASE=refs/heads/$BASE

# In the environment, the token reaches neither a file nor the list of processes.
if [ -n "$TOKEN" ]; then
  at=${GIT_CONFIG_COUNT:-0}
  export GIT_CONFIG_COUNT=$((at + 1)) "GIT_CONFIG_KEY_$at=http.$GITHUB_SERVER_URL/.extraheader"
  export "GIT_CONFIG_VALUE_$at=Authorization: Basic $(printf 'x-access-token:%s' "$TOKEN" | base64 | tr -d '\n')"
fi
export GIT_TERMINAL_PROMPT=0 GIT_LFS_SKIP_SMUDGE=1 DEEP_REVIEW_HOME=$work/home

git init --quiet --template= "$work/clone"
cd "$work/clone"
git remote add origin "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
# Every commit, so that the merge base is the true one, but only the files that are read.
git fetch --quiet --no-tags --filter=blob:none origin "+$BASE:refs/review/base" "+$HEAD:refs/review/head"
git checkout --quiet --detach refs/review/head

review() { node "$GITHUB_ACTION_PATH/dist/command/cli.js" "$@"; }
words=(--diff refs/review/base --format github "--title=$TITLE" ${FAIL_ON:+"--fail-on=$FAIL_ON"} --)
while read -r path; do [ -z "$path" ] || words+=("$path"); done <<<"${PATHS//$'\r'/}"
verdict=0
review "${words[@]}" >"$work/annotations" || verdict=$?
[ "$verdict" -le 1 ] || exit "$verdict"

review export --json >"$work/report.json"
echo "report=$work/report.json" >>"$GITHUB_OUTPUT"
review export --format markdown | tee "$work/report.md"
# GitHub drops a summary of more than 1 MiB.
if [ "$(wc -c <"$work/report.md")" -gt 1000000 ]; then
  printf 'This summary is cut off. The log has all of it.\n\n' >>"$GITHUB_STEP_SUMMARY"
fi
head -c 1000000 "$work/report.md" >>"$GITHUB_STEP_SUMMARY"
problem=
exit "$verdict"
