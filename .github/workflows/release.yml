# Each push runs the quick tests. A version tag also publishes the wheel, the three downloads and the page.
#
# To make a release, set the version in patience/__init__.py, write its section in docs/changelog.md, and push the
# tag vVERSION. The repository's source for Pages must be "GitHub Actions", and its environment github-pages must
# allow the tags v*.
name: Test and release

on:
  push:
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  PYTHON: "3.13"

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ env.PYTHON }}
      - run: python tools/bootstrap.py test

  wheel-and-page:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: test
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ env.PYTHON }}
      - run: python tools/release_notes.py "$GITHUB_REF_NAME" > notes.md
      - run: python tools/bootstrap.py wheel
      - run: python tools/bootstrap.py web --out build/site
      - uses: actions/upload-artifact@v7
        with:
          name: wheel-and-notes
          path: |
            dist/*.whl
            notes.md
          if-no-files-found: error
      - uses: actions/upload-pages-artifact@v4
        with:
          path: build/site

  download:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: test
    strategy:
      matrix:
        # Not the latest Linux: the download needs a C library as new as its builder's.
        system: [ubuntu-24.04, macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ env.PYTHON }}
      - run: python tools/bootstrap.py bundle
      - uses: actions/upload-artifact@v7
        with:
          name: download-${{ matrix.system }}
          path: |
            dist/*.tar.gz
            dist/*.zip
          if-no-files-found: error

  release:
    needs: [wheel-and-page, download]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: wheel-and-notes
      - uses: actions/download-artifact@v8
        with:
          pattern: download-*
          merge-multiple: true
          path: dist
      - run: gh release create "$GITHUB_REF_NAME" dist/* --verify-tag --notes-file notes.md
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}

  pages:
    needs: release
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5
