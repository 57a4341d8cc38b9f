# Runs the tests, and builds the bundled site, on each of the three systems.
# This workflow is checked with actionlint, but has not run yet.
name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-15, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - name: Keep line ends as they are
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Install Pango on Linux
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y fonts-dejavu-core libharfbuzz-subset0 libpango-1.0-0 libpangoft2-1.0-0
      - name: Install Pango on macOS
        if: runner.os == 'macOS'
        run: brew install pango
      - name: Install Pango on Windows
        if: runner.os == 'Windows'
        run: C:/msys64/usr/bin/bash -lc "pacman -Sy --noconfirm mingw-w64-ucrt-x86_64-pango"
      - name: Build the site
        run: python tasks.py site
      - name: Fail if Pango was not found, since the tests that print would be skipped
        shell: bash
        run: ls site/river-crossing/print/quick-reference-a4.pdf
      - name: Run the tests
        run: python tasks.py test
