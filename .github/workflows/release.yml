# Pushing a tag such as v0.2.0 builds the packages, tries them, and attaches them to a draft release.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write

jobs:
  release:
    runs-on: ubuntu-24.04
    # `.ci/run` installs Debian's packages. Ubuntu has no `firefox-esr`, and its browsers are snaps.
    container: rust:1.95-trixie
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: Install what the container lacks
        run: |
          apt-get update -qq
          apt-get install -y -qq --no-install-recommends gh python3-venv
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/run
      - run: ./make-package
      - run: packaging/check
      - name: Check that the tag is the version
        run: test -f "dist/mehman-${GITHUB_REF_NAME#v}-source.tar.gz"
      - name: Publish
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          (cd dist && sha256sum -- mehman-* > SHA256SUMS)
          gh release create "$GITHUB_REF_NAME" dist/* --draft --verify-tag --generate-notes
