name: ci
on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 45
    steps:
      # Without git, the checkout would be a plain folder, and the lint lists its files with git.
      - name: Install git
        run: |
          apt-get update
          apt-get install --yes --no-install-recommends ca-certificates git
          git config --system --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: .ci/run

  # Builds as a user of each system would, and holds the result to the recorded pixels.
  native:
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 90
    defaults:
      run:
        shell: bash
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/checkout@v4
        with:
          repository: microsoft/vcpkg
          path: build/vcpkg-root
          persist-credentials: false
      - name: Build
        env:
          VCPKG_ROOT: ${{ github.workspace }}/build/vcpkg-root
        run: |
          cmake --preset vcpkg
          cmake --build --preset vcpkg --parallel
      - name: Check the golden suite and the replays
        run: |
          build/vcpkg/bin/rastile golden check golden/suite
          for replay in examples/*/playthrough.replay; do
            "build/vcpkg/bin/$(basename "$(dirname "$replay")")" --headless --replay "$replay"
          done
