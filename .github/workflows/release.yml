# Builds every platform's artifacts. A version tag also drafts a release with them.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

env:
  # The packaging scripts move this into files of its own.
  CARGO_PROFILE_RELEASE_DEBUG: line-tables-only

defaults:
  run:
    shell: bash

jobs:
  desktop:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-22.04, ubuntu-22.04-arm, macos-14, windows-2022]
    runs-on: ${{ matrix.runner }}
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - if: runner.os == 'Linux'
        uses: mamba-org/setup-micromamba@v2
      - if: runner.os == 'Windows'
        run: choco install make
      - run: rustup default stable
      - run: make dist PYTHON=python
      - run: target/release/alamat parse --engine onnxruntime "Jl. Mawar No. 5, Tebet, Jakarta Selatan"
      - if: runner.os == 'Linux'
        run: tests/platforms/dist.sh dist/alamat-*.tar.gz
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.runner }}
          path: dist/*.tar.gz
          if-no-files-found: error

  android:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: "17"
      - uses: gradle/actions/setup-gradle@v4
        with:
          gradle-version: "8.14"
      - run: rustup target add aarch64-linux-android armv7-linux-androideabi x86_64-linux-android
      - run: android/build.sh
      - uses: actions/upload-artifact@v4
        with:
          name: android
          path: dist/*.zip
          if-no-files-found: error

  ios:
    runs-on: macos-14
    steps:
      - uses: actions/checkout@v4
      - run: rustup target add {aarch64,x86_64}-apple-{ios,darwin} aarch64-apple-ios-sim
      - run: ios/build.sh
      - run: ios/build.sh --onnxruntime
      - uses: actions/upload-artifact@v4
        with:
          name: ios
          path: dist/*.zip
          if-no-files-found: error

  crate:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: cargo package --locked
      - uses: actions/upload-artifact@v4
        with:
          name: crate
          path: target/package/*.crate
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: [desktop, android, ios, crate]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: |
          sums=$(sha256sum -- *)
          echo "$sums" > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --generate-notes -- *
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
