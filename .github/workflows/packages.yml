name: Packages

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

defaults:
  run:
    shell: bash

jobs:
  native:
    strategy:
      fail-fast: false
      matrix:
        # A library runs on systems as new as the one that built it, so Linux is an old one.
        system: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - uses: Swatinem/rust-cache@v2
      - run: pip install maturin pytest
      - run: scripts/c-library
      - run: scripts/wheel
      - run: pip install target/wheels/*.whl && pytest crates/python/tests/test_vectors.py
        env:
          ISOTERRA_VECTORS: tests/bindings.tsv
      - uses: actions/upload-artifact@v4
        with:
          name: isoterra-${{ runner.os }}
          path: |
            target/c
            target/wheels

  javascript:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/cache@v4
        with:
          path: ~/.cache/isoterra
          key: tools-${{ hashFiles('Cargo.lock') }}
      - run: scripts/module
      - uses: actions/upload-artifact@v4
        with:
          name: isoterra-npm
          path: target/npm/*.tgz
