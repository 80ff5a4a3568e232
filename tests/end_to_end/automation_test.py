"""The shell steps of the GitHub action, and the pre-commit hooks."""
import hashlib
import os
import platform
import re
import shutil
import subprocess
import unittest

import yaml

from commands import WithInputs
from harness import PROGRAMS, SOURCE
from pages import blocks

ACTION = yaml.safe_load((SOURCE / "action.yml").read_text())
STEPS = {step["name"]: step for step in ACTION["runs"]["steps"]}
USE, CONFIGURATION = (block for _, _, block in blocks("yaml", page="docs/install.md"))
# How GitHub starts a step whose shell is bash.
BASH = ("bash", "--noprofile", "--norc", "-eo", "pipefail", "-c")


class Action(WithInputs):
    def run_step(self, name, status=0, **inputs):
        values = {key: stated["default"] for key, stated in ACTION["inputs"].items()} | inputs
        variables = {key: values[re.fullmatch(r"\${{ inputs\.(\w+) }}", expression)[1]]
                     for key, expression in STEPS[name]["env"].items()}
        return self.run_program(*BASH, STEPS[name]["run"], status=status,
                                env={**variables, "RUNNER_TEMP": str(self.folder / "temp")})

    def test_no_script_has_text_pasted_into_it(self):
        workflows = [*SOURCE.glob(".github/workflows/*"),
                     *SOURCE.glob("cli/starter/.github/workflows/*")]
        self.assertEqual(len(workflows), 4)
        steps = [step for file in workflows
                 for job in yaml.safe_load(file.read_text())["jobs"].values()
                 for step in job.get("steps", [])]
        for step in (*steps, *STEPS.values()):
            self.assertNotIn("${{", step.get("run", ""))

    def test_validate_takes_a_path_a_line(self):
        odd = "-it's $HOME; *"
        shutil.copy(self.path("maps/town.tmx"), self.path(f"{odd}/town.tmx"))
        said = self.run_step("Validate", validate=f"maps\n\n{odd}\n").stdout
        self.assertIn("2 files checked", said)
        self.write("maps/bad.tmx", "<map")
        self.assertIn("::error file=maps/bad.tmx,line=1",
                      self.run_step("Validate", validate="maps", status=1).stdout)
        self.rastile("validate", "maps", "--baseline", "known.json", "--update-baseline")
        self.run_step("Validate", validate="maps", baseline="known.json")

    def test_the_manual_uses_inputs_that_exist(self):
        self.assertLessEqual(set(yaml.safe_load(USE)[-1]["with"]), set(ACTION["inputs"]))

    def test_strict(self):
        text = self.path("town.tmx").read_text()
        self.write("town.tmx", text.replace("tiles.png", str(self.folder / "tiles.png")))
        self.run_step("Validate", validate="town.tmx")
        self.run_step("Validate", validate="town.tmx", strict="true", status=1)
        self.run_step("Validate", validate="town.tmx", strict="yes", status=2)

    def test_golden_leaves_its_report_where_the_next_step_takes_it(self):
        self.rastile("golden", "init", "maps")
        self.run_step("Check the golden images", golden="maps", status=1)
        kept = STEPS["Keep the report"]["with"]["path"].replace("${{ runner.temp }}", "temp")
        self.assertIn("report.html", self.files_in(kept))
        self.rastile("golden", "accept", "maps", "--out", kept)
        self.run_step("Check the golden images", golden="maps")

    def test_a_shallow_checkout_of_a_pull_request_is_reviewed(self):
        def git(*words):
            return self.run_program("git", "-c", "user.name=test", "-c", "user.email=",
                                    *words).stdout.strip()

        self.rastile("golden", "init", "maps")
        self.rastile("golden", "update", "maps")
        git("init")
        for colours in ("1234", "1934"):
            self.write_png("tiles.png", colours)
            git("add", ".")
            git("commit", "-m", "Work")
        shutil.move(self.folder / ".git", self.path("temp/origin"))
        git("clone", "--depth=1", (self.folder / "temp/origin").as_uri(), "temp/clone")
        shutil.move(self.folder / "temp/clone/.git", self.folder)
        variables = {"RUNNER_TEMP": "temp", "GITHUB_REF": "refs/pull/1/merge", "PATHS": "maps\n",
                     "GITHUB_SHA": git("rev-parse", "HEAD"), "GITHUB_OUTPUT": "temp/output",
                     "GITHUB_STEP_SUMMARY": "temp/summary"}
        for name in ("Fetch the old revision", "Review the changes"):
            self.run_program(*BASH, STEPS[name]["run"], env=variables)
        self.assertIn("- **tiles.png: 1 tile retouched**", self.path("temp/summary").read_text())
        self.assertEqual(self.path("temp/output").read_text(), "changed=true\n")
        self.assertIn("report.html", self.files_in("temp/map-changes"))
        self.assertIn("--cause tiles.png",
                      self.run_step("Check the golden images", golden="maps", status=1).stdout)

    def install(self):
        """With a folder for GitHub, and a path that has only the system's tools."""
        for tool in "bash sed uname tr mktemp curl grep sha256sum install".split():
            if not self.path(f"tools/{tool}").exists():
                self.path(f"tools/{tool}").symlink_to(shutil.which(tool))
        self.path("temp/none")
        self.write("path", "")
        return subprocess.run([*BASH, STEPS["Install rastile"]["run"]], capture_output=True, env={
            "PATH": f"{self.folder}/tools", "GITHUB_ACTION_PATH": SOURCE, "REPOSITORY": "our/copy",
            "GITHUB_SERVER_URL": self.folder.as_uri(), "RUNNER_TEMP": self.folder / "temp",
            "GITHUB_PATH": self.folder / "path"}, check=False).returncode

    def test_install_fetches_the_release_of_its_own_version_and_checks_it(self):
        self.assertEqual(self.install(), 2)
        version = self.rastile("--version").stdout
        release, file = f"our/copy/releases/download/v{version.split()[1]}", \
            f"rastile-linux-{platform.machine()}"
        program = f'#!/bin/sh\nexec "{PROGRAMS / "rastile"}" "$@"\n'
        self.write(f"{release}/SHA256SUMS",
                   f"{hashlib.sha256(program.encode()).hexdigest()}  {file}\n")
        self.write(f"{release}/{file}", program[:-5])
        self.assertEqual((self.install(), self.path("path").read_text()), (1, ""))

        self.write(f"{release}/{file}", program)
        self.assertEqual(self.install(), 0)
        installed = os.path.join(self.path("path").read_text().strip(), "rastile")
        self.assertEqual(self.run_program(installed, "--version").stdout, version)

        self.path("tools/rastile").symlink_to(installed)
        self.assertEqual((self.install(), self.path("path").read_text()), (0, ""))


class Hooks(WithInputs):
    def git(self, *arguments, status=0):
        return self.run_program("git", "-c", "user.name=test", "-c", "user.email=", *arguments,
                                status=status, env={"PRE_COMMIT_HOME": str(self.folder / "cache")})

    def test_a_commit_that_breaks_a_map_is_stopped(self):
        shutil.copy(SOURCE / ".pre-commit-hooks.yaml", self.path("hooks/.pre-commit-hooks.yaml"))
        for words in ("init", "add .", "commit -m Hooks", "tag v1"):
            self.git("-C", "hooks", *words.split())
        self.write(".pre-commit-config.yaml",
                   CONFIGURATION.replace("URL", str(self.folder / "hooks")).replace("TAG", "v1"))
        self.rastile("golden", "init", "maps")
        self.rastile("golden", "update", "maps")
        self.git("init")
        self.run_program("pre-commit", "install",
                         env={"PRE_COMMIT_HOME": str(self.folder / "cache")})
        self.git("add", ".pre-commit-config.yaml", "maps", "tiles.png")
        self.assertEqual(self.git("commit", "-m", "Good").stderr.count("Passed"), 2)

        # The map is not in this commit, and its second tile goes.
        self.write_png("tiles.png", "1")
        said = self.git("commit", "-am", "Bad", status=1).stderr
        self.assertEqual(said.count("Failed"), 2)
        self.assertIn("maps/town.tmx:", said)

        self.git("rm", "-f", "tiles.png")
        self.assertEqual(self.git("commit", "-m", "Gone", status=1).stderr.count("Failed"), 2)


if __name__ == "__main__":
    unittest.main()
