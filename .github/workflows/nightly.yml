name: nightly

on:
  schedule:
    - cron: "17 1 * * *"
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: nightly

env:
  ISECHECK_TOOLS: /opt/isecheck/tools
  ISECHECK_CACHE: /opt/isecheck/cache

defaults:
  run:
    shell: bash

jobs:
  checks:
    runs-on: ubuntu-24.04
    # Sail and Bitwuzla are unpacked from Debian's packages.
    container: python:3.12-bookworm
    timeout-minutes: 350
    steps:
      - uses: actions/checkout@v4
      - name: Restore the tools
        uses: actions/cache@v4
        with:
          path: ${{ env.ISECHECK_TOOLS }}
          key: tools-${{ hashFiles('tools/isecheck/runtime/toolchain/**', 'rtl/rocket/**') }}
      - name: Restore the baseline and the saved cases
        uses: actions/cache/restore@v4
        with:
          path: history
          key: history-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: history-
      - name: Install the tools
        run: apt-get update && ./run doctor --install
      - name: Run every check
        run: |
          baseline=()
          if [ -f history/results.json ]; then baseline=(--baseline history/results.json); fi
          ./run nightly --budget 18000 --corpus history/corpus "${baseline[@]}"
      - name: Show the summary, and make these results the baseline
        if: ${{ !cancelled() }}
        run: |
          cat out/summary.md >> "$GITHUB_STEP_SUMMARY"
          cp out/results.json history/
      - name: Keep the baseline and the saved cases
        if: ${{ !cancelled() }}
        uses: actions/cache/save@v4
        with:
          path: history
          key: history-${{ github.run_id }}-${{ github.run_attempt }}
      - name: Keep the evidence
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: nightly
          path: |
            out
            history/corpus

  slow-tests:
    runs-on: ubuntu-24.04
    container: python:3.12-bookworm
    timeout-minutes: 350
    steps:
      - uses: actions/checkout@v4
      - name: Restore the tools
        uses: actions/cache@v4
        with:
          path: ${{ env.ISECHECK_TOOLS }}
          key: tools-${{ hashFiles('tools/isecheck/runtime/toolchain/**', 'rtl/rocket/**') }}
      - name: Run the slow tests
        run: apt-get update && ./run test -m nightly
