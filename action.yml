name: rastile
description: Validate Tiled and LDtk maps, and check them against their golden images

inputs:
  validate:
    description: The files and folders to validate, one a line
    default: ''
  strict:
    description: Whether a warning fails the validation, true or false
    default: 'false'
  baseline:
    description: A baseline file, whose problems do not fail the validation
    default: ''
  golden:
    description: The golden suite to check, or its folder
    default: ''
  report:
    description: The name of the artifact that gets the report of a failed check
    default: golden-report

# Inputs reach the shell only as variables, never as part of a script.
runs:
  using: composite
  steps:
    - name: Install rastile
      id: install
      shell: bash
      env:
        REPOSITORY: ${{ github.action_repository || github.repository }}
      run: |
        if command -v rastile; then exit; fi
        version=$(sed -n 's/^project(rastile VERSION \([0-9.]*\).*/\1/p' "$GITHUB_ACTION_PATH/CMakeLists.txt")
        file=rastile-$(uname -s | tr '[:upper:]' '[:lower:]')-$(uname -m)
        release=$GITHUB_SERVER_URL/$REPOSITORY/releases/download/v$version
        cd "$(mktemp -d "$RUNNER_TEMP/rastile.XXXXXX")"
        for name in SHA256SUMS "$file"; do
          if ! curl --fail --silent --show-error --location --retry 3 --output "$name" "$release/$name"; then
            echo "::error::Cannot fetch $release/$name. Put rastile on the path in an earlier step."
            exit 2
          fi
        done
        grep " $file\$" SHA256SUMS | sha256sum --check
        install -m 755 "$file" rastile
        echo "$PWD" >>"$GITHUB_PATH"

    - name: Validate
      if: inputs.validate != ''
      shell: bash
      env:
        PATHS: ${{ inputs.validate }}
        STRICT: ${{ inputs.strict }}
        BASELINE: ${{ inputs.baseline }}
      run: |
        flags=(--format github)
        case $STRICT in
          true) flags+=(--strict) ;;
          false) ;;
          *) echo "::error::strict must be true or false." && exit 2 ;;
        esac
        if [[ -n $BASELINE ]]; then flags+=("--baseline=$BASELINE"); fi
        paths=()
        while read -r path; do
          if [[ -n $path ]]; then paths+=("$path"); fi
        done <<<"$PATHS"
        rastile validate "${flags[@]}" -- "${paths[@]}"

    - name: Check the golden images
      id: golden
      if: ${{ !cancelled() && steps.install.outcome == 'success' && inputs.golden != '' }}
      shell: bash
      env:
        SUITE: ${{ inputs.golden }}
      run: rastile golden check --out "$RUNNER_TEMP/golden-report" -- "$SUITE"

    - name: Keep the report
      if: ${{ !cancelled() && steps.golden.outcome == 'failure' }}
      uses: actions/upload-artifact@v7
      with:
        name: ${{ inputs.report }}
        path: ${{ runner.temp }}/golden-report
