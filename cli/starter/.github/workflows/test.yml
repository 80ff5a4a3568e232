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
      - uses: actions/checkout@v4
      - uses: actions/checkout@v4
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
        uses: actions/upload-artifact@v4
        with: {name: golden-report, path: tests/golden-report}
