- id: rh-guard
  name: rh-guard
  description: Stops a commit that weakens the project's tests or checks. Needs rh-guard on PATH.
  entry: rh-guard diff --staged
  language: system
  pass_filenames: false
  always_run: true
  stages: [pre-commit]
