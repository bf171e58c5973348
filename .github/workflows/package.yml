name: Package

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  archive:
    strategy:
      fail-fast: false
      matrix:
        # The older Ubuntu, so that the program runs with an older C library too.
        os: [ubuntu-22.04, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      # Shipped mods are known by their bytes, so no platform may change their line endings.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - run: rustup update stable && rustup default stable
      - run: script/package
      - run: target/release/nightfalls run base:first-room --bot expert | grep won
      - uses: actions/upload-artifact@v4
        with:
          name: nightfalls-${{ runner.os }}
          if-no-files-found: error
          path: |
            target/nightfalls-*.tar.gz
            target/nightfalls-*.zip
