name: rastile
description: Validate Tiled and LDtk maps, check them against their golden images, and review their changes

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
  review:
    description: The files and folders whose changes to sum up, one a line
    default: ''
  against:
    description: The revision to compare with; by default, the base of the pull request
    default: ''
  review-report:
    description: The name of the artifact that gets the report of the review
    default: map-changes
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

    - name: Fetch the old revision
      if: ${{ !cancelled() && (inputs.golden != '' || inputs.review != '') }}
      shell: bash
      env:
        AGAINST: ${{ inputs.against }}
        BASE: ${{ github.event.pull_request.base.sha }}
      run: |
        rm -f "$RUNNER_TEMP/rastile-against"
        # A pull request is checked out merged into its base, which may have moved on since.
        if [[ $GITHUB_REF == refs/pull/*/merge && $(git rev-parse HEAD) == "$GITHUB_SHA" ]]; then
          BASE=$(git cat-file commit HEAD | sed -n '2s/^parent //p')
        fi
        revision=${AGAINST:-$BASE}
        if [[ -z $revision ]]; then exit; fi
        if ! found=$(git rev-parse --quiet --verify --end-of-options "$revision^{commit}"); then
          depth=()
          if [[ $(git rev-parse --is-shallow-repository) == true ]]; then depth=(--depth=1); fi
          if git fetch --quiet --no-tags "${depth[@]}" -- origin "${revision#origin/}"; then
            found=$(git rev-parse FETCH_HEAD)
          elif [[ -n $AGAINST ]]; then
            found=$AGAINST
          else
            echo "::warning::Cannot fetch the base. Give actions/checkout fetch-depth: 0." && exit
          fi
        fi
        if git lfs version >/dev/null 2>&1; then git lfs fetch origin "$found" || true; fi
        echo "$found" >"$RUNNER_TEMP/rastile-against"

    - name: Review the changes
      id: review
      if: ${{ !cancelled() && steps.install.outcome == 'success' && inputs.review != '' }}
      shell: bash
      env:
        PATHS: ${{ inputs.review }}
      run: |
        if [[ ! -f $RUNNER_TEMP/rastile-against ]]; then
          echo "::notice::There is no revision to review against." && exit
        fi
        paths=()
        while read -r path; do
          if [[ -n $path ]]; then paths+=("$path"); fi
        done <<<"$PATHS"
        status=0
        rastile diff "--against=$(<"$RUNNER_TEMP/rastile-against")" --format markdown \
          --out "$RUNNER_TEMP/map-changes" -- "${paths[@]}" | tee -a "$GITHUB_STEP_SUMMARY" || status=$?
        # A change is what a pull request is for, so it does not fail the job.
        if ((status != 1)); then exit "$status"; fi
        echo changed=true >>"$GITHUB_OUTPUT"

    - name: Keep the review
      if: ${{ !cancelled() && steps.review.outputs.changed == 'true' }}
      uses: actions/upload-artifact@v7
      with:
        name: ${{ inputs.review-report }}
        path: ${{ runner.temp }}/map-changes

    - name: Check the golden images
      id: golden
      if: ${{ !cancelled() && steps.install.outcome == 'success' && inputs.golden != '' }}
      shell: bash
      env:
        SUITE: ${{ inputs.golden }}
      run: |
        flags=(--out "$RUNNER_TEMP/golden-report")
        if [[ -f $RUNNER_TEMP/rastile-against ]]; then
          flags+=("--against=$(<"$RUNNER_TEMP/rastile-against")")
        fi
        rastile golden check "${flags[@]}" -- "$SUITE"

    - name: Keep the report
      if: ${{ !cancelled() && steps.golden.outcome == 'failure' }}
      uses: actions/upload-artifact@v7
      with:
        name: ${{ inputs.report }}
        path: ${{ runner.temp }}/golden-report
