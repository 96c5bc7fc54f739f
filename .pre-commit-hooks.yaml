- id: deep-review
  name: deep-review
  description: Reviews what is staged, with its callers and tests, and stops the commit while the gate is shut.
  language: script
  entry: scripts/from-source.mjs --staged
  args: [--fail-on, gate]
  # The command reads the index itself, and a change that only deletes can break a caller.
  pass_filenames: false
  always_run: true
  stages: [pre-commit]
  minimum_pre_commit_version: 3.2.0
