# Save as .github/workflows/classroom.yml in the assignment's template, beside checks.toml.
name: Autograding
on: [push, workflow_dispatch]
permissions:
  checks: write
  actions: read
  contents: read
jobs:
  run-autograding-tests:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - id: checks
        uses: classroom-resources/autograding-command-grader@v1
        with:
          test-name: checks
          setup-command: chmod +x .github/scratchproof
          command: .github/scratchproof test checks.toml project.sb3 --report feedback
          max-score: 7
      - uses: actions/upload-artifact@v4
        with:
          name: feedback
          path: feedback
      - uses: classroom-resources/autograding-grading-reporter@v1
        env:
          CHECKS_RESULTS: ${{ steps.checks.outputs.result }}
        with:
          runners: checks
