# Builds every platform's artifacts. With `publish` it also tags the version in Cargo.toml, drafts a release,
# and publishes the page to try it. The workflow makes the tag itself, because the tagged Package.swift
# must hold the checksum of the XCFramework that it builds.
name: Release

on:
  workflow_dispatch:
    inputs:
      publish:
        description: Tag this version and draft a release
        type: boolean
        default: false

permissions:
  contents: read

env:
  # The packaging scripts move this into files of its own.
  CARGO_PROFILE_RELEASE_DEBUG: line-tables-only

defaults:
  run:
    shell: bash

jobs:
  jars:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
      - uses: mamba-org/setup-micromamba@v3
      - run: bindings/kotlin/install.sh jars
      - uses: actions/upload-artifact@v7
        with:
          name: jars
          path: jars/lib/*.jar
          if-no-files-found: error

  desktop:
    needs: jars
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-26, windows-2025]
    runs-on: ${{ matrix.runner }}
    env:
      ALAMAT_JARS: target/jars
      PYTHON: python
      MACOSX_DEPLOYMENT_TARGET: "12.0"
    steps:
      - run: git config --global core.autocrlf false
      # The wheel's licence files are links.
      - run: git config --global core.symlinks true
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - uses: actions/download-artifact@v8
        with:
          name: jars
          path: target/jars
      - run: rustup default stable
      - if: runner.os == 'Linux'
        run: |
          sudo apt-get update && sudo apt-get install strace
          scripts/dist_linux.sh
          tests/platforms/dist.sh dist/alamat-*.tar.gz
          bindings/python/build.sh
      - if: runner.os == 'Windows'
        run: choco install make
      - if: runner.os != 'Linux'
        run: |
          make dist
          target/release/alamat parse --engine onnxruntime "Jl. Mawar No. 5, Tebet, Jakarta Selatan"
      - uses: actions/upload-artifact@v7
        with:
          name: release-desktop-${{ matrix.runner }}
          path: |
            dist/*.tar.gz
            dist/*.whl
          if-no-files-found: error

  jvm:
    needs: desktop
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
      - uses: actions/download-artifact@v8
        with:
          pattern: release-desktop-*
          merge-multiple: true
          path: dist
      - run: bindings/kotlin/publish.sh dist/alamat-*.tar.gz
      - uses: actions/upload-artifact@v7
        with:
          name: release-jvm
          path: dist/*.zip
          if-no-files-found: error

  android:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: "17"
      - run: android/build.sh
      - uses: actions/upload-artifact@v7
        with:
          name: release-android
          path: dist/*.zip
          if-no-files-found: error

  apple:
    runs-on: macos-26
    steps:
      - uses: actions/checkout@v6
      - run: ios/build.sh --onnxruntime
      - run: ios/build.sh
      - run: swift build --package-path dist/swift/Alamat
      - uses: actions/upload-artifact@v7
        with:
          name: release-apple
          path: dist/*.zip
          if-no-files-found: error

  web:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
      - uses: mamba-org/setup-micromamba@v3
      - run: make npm demo
      - uses: actions/upload-artifact@v7
        with:
          name: release-web
          path: dist/*.tgz
          if-no-files-found: error
      - uses: actions/upload-pages-artifact@v4
        with:
          path: dist/demo

  crates:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
      - run: cargo package --workspace --locked
      - uses: actions/upload-artifact@v7
        with:
          name: release-crates
          path: target/package/*.crate
          if-no-files-found: error

  release:
    if: inputs.publish
    needs: [desktop, jvm, android, apple, web, crates]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/download-artifact@v8
        with:
          pattern: release-*
          merge-multiple: true
          path: dist
      - run: |
          version=$(sed -n 's/^version = "\(.*\)"$/\1/p' Cargo.toml)
          framework=alamat-$version-apple-xcframework.zip
          ios/pin.sh "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/releases/download/v$version/$framework" "dist/$framework"
          git -c user.name="$GITHUB_ACTOR" -c user.email="$GITHUB_ACTOR@users.noreply.github.com" \
            commit --message "Release $version" Package.swift
          git tag "v$version"
          git push origin "v$version"
          cd dist
          sums=$(sha256sum -- *)
          echo "$sums" > SHA256SUMS
          gh release create "v$version" --draft --verify-tag --generate-notes -- *

  pages:
    needs: release
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
