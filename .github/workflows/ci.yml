# actionlint checks this file (`make lint-workflow`). It has never run on GitHub.
name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  linux:
    runs-on: ubuntu-latest
    timeout-minutes: 40
    container:
      # The rig is made for this Debian's Wine.
      image: debian:12
      # bubblewrap must be able to make namespaces, and some process must reap orphans.
      options: --privileged --init
    steps:
      - name: Install what the next two steps need
        run: apt-get update && apt-get install -y --no-install-recommends bzip2 ca-certificates git
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/run

  laptops:
    strategy:
      fail-fast: false
      matrix:
        system: [macos-latest, windows-latest]
        python: ["3.11", "3.13"]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: astral-sh/setup-uv@v6
        with:
          python-version: ${{ matrix.python }}
          activate-environment: true
      - name: Run the demo with the README's line
        run: uvx --from . arena demo
      - name: Install the arena
        run: uv pip install --constraints requirements.lock ".[rl]" pytest
      - name: Run real commands
        run: python -m pytest -m "not with_linux" tests/windows
