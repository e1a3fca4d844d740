# A tag like v4.0.0 makes a release: see docs/releasing.md.
name: Release
on:
  push:
    tags: ["v*"]
permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    # Some tests still expect sh and Unix permissions. Windows has its gate in the next job.
    continue-on-error: ${{ matrix.os == 'windows-latest' }}
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
      - if: runner.os == 'Windows'
        run: choco install make --no-progress
      - run: make test

  wine:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
      - run: sudo apt-get update && sudo apt-get install -y --no-install-recommends wine wine64 binutils-mingw-w64-x86-64
      - run: make test-windows

  board:
    needs: [test, wine]
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: write
      id-token: write
    environment: github-pages
    outputs:
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
      - run: mkdir _site && go run ./cmd/ldb -boardpage _site/index.html
      - uses: actions/upload-pages-artifact@v3
      - id: deploy
        uses: actions/deploy-pages@v4

  release:
    needs: board
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      BOARD: ${{ needs.board.outputs.url }}
      DOWNLOAD: ${{ github.server_url }}/${{ github.repository }}/releases/latest
      MSCLIENT: ${{ vars.MSCLIENT }}
      GH_TOKEN: ${{ github.token }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
      - run: make dist VERSION="${GITHUB_REF_NAME#v}"
      - run: gh release create "$GITHUB_REF_NAME" dist/* --verify-tag --notes "What has changed is in docs/changelog.md."
