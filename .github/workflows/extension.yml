name: Extension

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  release:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - name: Build
        run: scripts/build-extension
      - name: The packages have the tag's version
        run: test "v$(unzip -p dist/extension.zip manifest.json | jq --raw-output .version)" = "$GITHUB_REF_NAME"
      - name: Lint
        run: web/extension/node_modules/.bin/web-ext lint --source-dir dist/extension.xpi
      - name: Attach both to the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          gh release view "$GITHUB_REF_NAME" >/dev/null || gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
          gh release upload "$GITHUB_REF_NAME" dist/extension.zip dist/extension.xpi --clobber
