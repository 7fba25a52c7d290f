name: Update API clients
on:
  schedule: [{ cron: "0 6 * * 1" }]
  workflow_dispatch:
permissions: { contents: write, pull-requests: write }
jobs:
  update:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with: { node-version: 22 }
      - run: npm ci
      - run: npx wireproof pull --format markdown > "$RUNNER_TEMP/impact.md"
      # Under include: "used" this fails if an import is gone. The pull request then says which.
      - run: npx wireproof generate
        continue-on-error: true
      - uses: peter-evans/create-pull-request@v7
        with:
          branch: update-api-clients
          title: Update API clients
          commit-message: Update API clients
          body-path: ${{ runner.temp }}/impact.md
