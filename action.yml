name: deep-review
description: Reviews a pull request on the runner, with annotations and a job summary. It needs no server and no secret.
inputs:
  fail-on:
    description: What fails the step, such as gate or high. Empty to only report.
    default: gate
  paths:
    description: Files and folders to narrow the review to, one on each line.
    default: ""
  base:
    description: The branch or commit to compare with. By default, that of the pull request, the merge queue or the push.
    default: ""
  token:
    description: Fetches the commits, and needs only to read the contents.
    default: ${{ github.token }}
outputs:
  report:
    description: The path of the report as JSON.
    value: ${{ steps.review.outputs.report }}
runs:
  using: composite
  steps:
    - name: Build
      shell: bash
      run: node "$GITHUB_ACTION_PATH/scripts/from-source.mjs" --version
    - name: Review
      id: review
      shell: bash
      env: # Titles and branch names stay out of `run`, where they would be code.
        FAIL_ON: ${{ inputs.fail-on }}
        PATHS: ${{ inputs.paths }}
        TOKEN: ${{ inputs.token }}
        BASE: ${{ inputs.base || github.base_ref || github.event.merge_group.base_sha || github.event.before }}
        HEAD: ${{ github.event.pull_request.head.sha || github.sha }}
        TITLE: ${{ github.event.pull_request.title }}
      run: bash "$GITHUB_ACTION_PATH/scripts/action.sh"
