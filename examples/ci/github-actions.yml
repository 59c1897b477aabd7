# Copy to .github/workflows/rh-guard.yml, and set the repository variable RH_GUARD_SOURCE to rh-guard's git URL and
# RH_GUARD_COMMIT to the commit to build. A maintainer accepts a finding by adding the label `accept:<its id>`.
name: rh-guard

# The base branch's copy of this file is the one that runs, so a pull request cannot change its own check.
# The pull request's code is only read: never check it out or run it in this workflow.
on:
  pull_request_target:
    types: [opened, synchronize, reopened, edited, labeled, unlabeled]

permissions:
  contents: read

jobs:
  diff:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - name: Install rh-guard
        working-directory: ${{ runner.temp }}
        env:
          SOURCE: ${{ vars.RH_GUARD_SOURCE }}
          COMMIT: ${{ vars.RH_GUARD_COMMIT }}
        run: cargo install --locked --features cli --git "$SOURCE" --rev "$COMMIT" rh-guard
      - name: Judge the pull request
        env:
          BASE: ${{ github.event.pull_request.base.sha }}
          HEAD: ${{ github.event.pull_request.head.sha }}
          LABELS: ${{ toJSON(github.event.pull_request.labels.*.name) }}
        run: |
          git fetch --no-tags origin "$HEAD"
          accepted=$(jq -r 'map(select(startswith("accept:")) | ltrimstr("accept:")) | join(",")' <<<"$LABELS")
          rh-guard diff "$BASE...$HEAD" --trust-base --format github --accept "$accepted"
