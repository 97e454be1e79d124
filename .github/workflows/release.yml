name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: write

jobs:
  release:
    runs-on: ubuntu-latest
    # The images and the device binaries are made from Debian 12's packages.
    container: rust:1-bookworm
    timeout-minutes: 360
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: Make every download
        run: |
          git config --global --add safe.directory "$PWD"
          source .ci/common.sh
          [ "$GITHUB_REF_TYPE" != tag ] || [ "$GITHUB_REF_NAME" = "v$(package_version)" ]
          downloads=$(packaging/build-release)
          echo "DOWNLOADS=$downloads" >>"$GITHUB_ENV"
        shell: bash
      - name: Draft the release
        if: github.ref_type == 'tag'
        run: |
          apt-get install -y gh
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --notes-file CHANGELOG.md "$DOWNLOADS"/*
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
