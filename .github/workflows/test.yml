name: Test

on:
  push:
    branches: [main]
  pull_request:

jobs:
  linux:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/cache@v4
        with:
          path: ~/.cache/isoterra
          key: ci-${{ hashFiles('Cargo.lock') }}
      - run: bash .ci/run

  # Tests whose adapter or program the runner lacks are listed as ignored.
  other-systems:
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v4
      - uses: Swatinem/rust-cache@v2
      - run: cargo test --locked --no-fail-fast --workspace --exclude isoterra-js --exclude isoterra-python --exclude isoterra-referee
