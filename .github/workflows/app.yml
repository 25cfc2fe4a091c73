name: App

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    timeout-minutes: 40
    container:
      image: python:3.11-bookworm
      options: --privileged # for network namespaces
    steps:
      - uses: actions/checkout@v5
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: bash .ci/run

  tests:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
        python: ["3.11", "3.15"]
        include:
          - os: macos-15-intel
            python: "3.14"
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y libegl1 libgl1 libxkbcommon0
      - run: python tools/run.py test -q

  build-windows:
    runs-on: ubuntu-latest
    timeout-minutes: 40
    container:
      image: python:3.11-bookworm
      options: --privileged
    steps:
      - uses: actions/checkout@v5
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: tools/wine/run package
      - run: tools/wine/run check
      - uses: actions/upload-artifact@v4
        with:
          name: app-windows
          path: dist/euchre-qt-*

  # What Wine cannot show: that the same installer works on Windows, and that the firewall takes its rules.
  install-on-windows:
    needs: build-windows
    runs-on: windows-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: actions/download-artifact@v5
        with:
          name: app-windows
          path: dist
      - run: Start-Process -Wait (Get-Item dist/euchre-qt-*.exe) -ArgumentList /S
      - run: netsh advfirewall firewall show rule name=Euchre verbose
      - run: python packaging/smoke.py "C:/Program Files/euchre-qt/euchre-qt.exe"

  # A build starts only where glibc is at least as new as the builder's, so the builder is Debian 12.
  build-linux:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    container: python:3.13-bookworm
    steps:
      - uses: actions/checkout@v5
      - run: >-
          apt-get update && apt-get install -y libdbus-1-3 libegl1 libgl1 libxcb-cursor0 libxcb-icccm4
          libxcb-keysyms1 libxcb-shape0 libxkbcommon-x11-0 weston
      - run: python tools/run.py package
      - run: python packaging/smoke.py dist/euchre-qt/euchre-qt
        env:
          QT_QPA_PLATFORM: offscreen
      - uses: actions/upload-artifact@v4
        with:
          name: app-linux
          path: dist/euchre-qt-*

  build-macos:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, macos-15-intel]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: python tools/run.py package
      - run: python packaging/smoke.py dist/Euchre.app/Contents/MacOS/euchre-qt
        env:
          QT_QPA_PLATFORM: offscreen
      - uses: actions/upload-artifact@v4
        with:
          name: app-macos-${{ runner.arch }}
          path: dist/euchre-qt-*

  release:
    if: github.ref_type == 'tag'
    needs: [checks, tests, install-on-windows, build-linux, build-macos]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: app-*
          merge-multiple: true
          path: dist
      - name: Attach the builds to the tag's release
        run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
          gh release upload "$GITHUB_REF_NAME" dist/* --clobber
