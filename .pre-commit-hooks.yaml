- id: cursus-lint
  name: cursus lint
  description: Checks the whole course, as a build would, and writes nothing.
  language: golang
  entry: cursus lint
  # Renaming or deleting one lesson breaks links in others, and pre-commit never names deleted files.
  pass_filenames: false
  always_run: true
  stages: [pre-commit]
  minimum_pre_commit_version: 3.2.0

- id: cursus-plain
  name: cursus lint --plain
  description: Checks the HCL, commands, secrets and relative links of any Markdown.
  language: golang
  entry: cursus lint --plain
  types: [markdown]
  minimum_pre_commit_version: 3.2.0
