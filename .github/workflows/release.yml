name: Release

on:
  push:
    tags: ["v[0-9]*"]

permissions: {}

jobs:
  release:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version: stable # go.mod names the oldest Go that works; a release wants its security fixes
          cache: false # nothing from another run goes into a release
      - run: .github/archives.sh "$GITHUB_REF_NAME" "$RUNNER_TEMP/release"
      - uses: actions/setup-node@v6
        with:
          node-version: 22
          package-manager-cache: false
      - run: npm ci --ignore-scripts && npm run package && mv cursus.vsix "$RUNNER_TEMP/release"
        working-directory: editors/vscode
      - run: gh release create "$GITHUB_REF_NAME" "$RUNNER_TEMP"/release/* --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
