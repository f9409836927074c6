# Runs the tests, and on each system tries Electron and builds the unsigned desktop app.
name: Tests and desktop apps

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
          cache: npm
      # The queue's tests are skipped without it.
      - name: Install Redis
        run: sudo apt-get update && sudo apt-get install -y redis-server
      # AppArmor would deny the runner's Chromium its sandbox, which the tests keep on.
      - name: Allow user namespaces
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: npm ci
      - run: npm test

  desktop:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    env:
      # The smoke test fails, rather than skips, if the binary is missing.
      PAGEWALK_HOST: electron
      CSC_IDENTITY_AUTO_DISCOVERY: "false"
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
          cache: npm
      - run: npm ci
      - run: npm run setup -- electron
      # User namespaces stay restricted here, as on a user's Ubuntu, so the sandbox needs its set-user-id helper.
      - name: Give Electron its sandbox and a display
        if: runner.os == 'Linux'
        run: |
          sudo chown root node_modules/electron/dist/chrome-sandbox
          sudo chmod 4755 node_modules/electron/dist/chrome-sandbox
          echo "ON_DISPLAY=xvfb-run --auto-servernum" >> "$GITHUB_ENV"
      - name: Doctor
        shell: bash
        run: $ON_DISPLAY node out/main/cli.js doctor --json | jq --exit-status '., .opensIn == "electron"'
      - name: Smoke test
        shell: bash
        run: $ON_DISPLAY npx playwright test electron
      - run: npm run package
      - uses: actions/upload-artifact@v4
        with:
          name: pagewalk-${{ runner.os }}
          path: dist/pagewalk-*
          if-no-files-found: error
