version: "2"
linters:
  default: standard
  enable:
    - copyloopvar
    - errorlint
    - gocyclo
    - intrange
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - usetesting
  settings:
    gocyclo:
      min-complexity: 25
    errcheck:
      exclude-functions:
        # There is nowhere to report a failure to print.
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
  exclusions:
    presets:
      - std-error-handling
formatters:
  enable:
    - gofmt
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
