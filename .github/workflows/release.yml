name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  tests:
    uses: ./.github/workflows/tests.yml

  build:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - uses: astral-sh/setup-uv@v6
        with:
          enable-cache: false
      - name: The tag is the version, and the changelog has it
        run: |
          test "v$(uv version --short)" = "$GITHUB_REF_NAME"
          awk -v version="${GITHUB_REF_NAME#v}" '/^## /{ on = ($2 == version); next } on' CHANGELOG.md > notes.md
          test -s notes.md
      - name: Build the source package, the wheel from it, and the extensions
        run: |
          uv build
          scripts/build-extension
          web/extension/node_modules/.bin/web-ext lint --source-dir dist/extension.xpi
      - name: The wheel runs outside the checkout
        working-directory: ${{ runner.temp }}
        run: uvx --from "$GITHUB_WORKSPACE"/dist/*.whl jevelin demo
      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: |
            dist/*
            notes.md

  publish:
    needs: [tests, build]
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: release
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" dist/* --verify-tag --notes-file notes.md
