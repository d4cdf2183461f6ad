# For a self-hosted runner on the daemon's machine, whose user is in the daemon's group.
name: msim
on: pull_request
jobs:
  gate:
    runs-on: [self-hosted, msim]
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
          submodules: recursive
      - run: |
          git fetch origin "+$GITHUB_BASE_REF:refs/remotes/origin/$GITHUB_BASE_REF"
          msimctl gate --target "origin/$GITHUB_BASE_REF" --junit msim.xml --summary "$GITHUB_STEP_SUMMARY" --out msim-reports
      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: msim-reports
          path: msim-reports
