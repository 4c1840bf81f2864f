# Builds `damello` for each system when a version is tagged, and drafts a release with the archives.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-latest, target: aarch64-apple-darwin }
          - { runner: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - name: Build
        run: |
          rustup update stable
          cargo +stable install --locked --path . --root dist
      - name: Run the bench, whose node count is the same on every system
        run: dist/bin/damello bench
      - name: Pack
        run: |
          cp README.md LICENSE-APACHE LICENSE-MIT protocol-spec.md dist/bin
          cp -r docs dist/bin
          tar -czf "damello-${{ matrix.target }}.tar.gz" -C dist/bin .
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: damello-*.tar.gz

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --repo "$GITHUB_REPOSITORY" damello-*.tar.gz
        env:
          GH_TOKEN: ${{ github.token }}
