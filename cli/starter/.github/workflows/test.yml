name: test
on: [push, pull_request]

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - if: vars.RASTILE_REPOSITORY == ''
        run: |
          echo "::error::Set the repository variable RASTILE_REPOSITORY to rastile's owner/name."
          exit 1
      - uses: actions/checkout@v7
      - uses: actions/checkout@v7
        with:
          repository: ${{ vars.RASTILE_REPOSITORY }}
          path: .rastile
      - name: Install rastile
        working-directory: .rastile
        run: |
          apt-get update
          sed -n 's/^build: //p' cmake/debian-packages.txt | xargs apt-get install -y --no-install-recommends
          cmake --preset release -DRASTILE_BUILD_TESTS=OFF -DRASTILE_BUILD_EXAMPLES=OFF
          cmake --build --preset release
          cmake --install build/release
      - name: Build and test
        run: |
          cmake -B build -G Ninja -DCMAKE_BUILD_TYPE=Release
          cmake --build build
          ctest --test-dir build --output-on-failure
      - if: failure()
        uses: actions/upload-artifact@v7
        with: {name: golden-report, path: tests/golden-report}

  ship:
    if: github.ref_type == 'tag'
    needs: test
    runs-on: ubuntu-latest
    container: debian:12
    strategy:
      matrix:
        target: [linux, windows, web]
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends bzip2 ca-certificates
      - uses: actions/checkout@v7
      - uses: actions/checkout@v7
        with:
          repository: ${{ vars.RASTILE_REPOSITORY }}
          path: .rastile
      - uses: mamba-org/setup-micromamba@v2
        with: {init-shell: none}
      - name: Build the kit and the command
        working-directory: .rastile
        run: |
          ./dev kit "$TARGET"
          cmake --preset release -DRASTILE_BUILD_TESTS=OFF -DRASTILE_BUILD_EXAMPLES=OFF
          cmake --build --preset release --target rastile_cli
      - name: Ship
        run: |
          .rastile/build/release/bin/rastile ship "$TARGET"
          for zip in "dist/$TARGET"/*.zip; do mv "$zip" "dist/$(basename "$zip" .zip)-$TARGET.zip"; done
      - uses: actions/upload-artifact@v7
        with:
          name: ship-${{ matrix.target }}
          path: dist/*.zip
          if-no-files-found: error

  release:
    needs: ship
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with: {pattern: ship-*, merge-multiple: true}
      - name: Publish the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" ./*.zip --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes
