name: Tests

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  workflows:
    runs-on: ubuntu-latest
    timeout-minutes: 5
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: docker://rhysd/actionlint:1.7.12

  linux:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    # The benchmark's apps and Firefox ESR are Debian's packages.
    container:
      image: python:3.11-bookworm
      options: --init --shm-size 2g
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: scripts/run demo
      - run: scripts/test

  elsewhere:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    # Neither has been tried yet, so neither holds a release back. Remove this once both pass.
    continue-on-error: true
    env:
      UV_PYTHON: "3.12"
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - uses: astral-sh/setup-uv@v6
      - run: uv run jevelin demo
      - run: npm ci
        working-directory: tests/mcp/typescript
      - run: uv run pytest --numprocesses 3 --dist loadfile
        env:
          PYTHONUTF8: "1" # The tests' own pipes and files are UTF-8.
