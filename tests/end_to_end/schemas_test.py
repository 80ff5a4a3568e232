"""Holds each schema in schemas/ to the reader or the writer of its format."""
import json
import re
import shutil
import subprocess
import unittest

from jsonschema import Draft202012Validator

from harness import PROGRAMS, SOURCE, Case, layer, objects, tag, tileset, tmx
from schema import Schema

SAMPLES = SOURCE / "tests/formats"
GAME = PROGRAMS.parent / "tests/formats/formats_v1_game"
DUET = PROGRAMS.parent / "tests/formats/formats_two_players_game"
FILE_NAMES = {"scene": "*.scene.json", "suite": "golden.json", "rules": "*rules.json",
              "replay": "*.replay", "save": "*.save", "baseline": "rastile-baseline.json",
              "hashes": "*.hash"}
GONE = object()
STRANGER = "no_such_key_as_this"
# What a reader can tell from the file's shape alone, and so a schema must tell too.
SHAPE_CODES = {"wrong-type", "missing-key", "unknown-key", "unsupported-version"}


def changed(document, path, value):
    result, (step, *rest) = document.copy(), path
    if rest:
        result[step] = changed(document[step], rest, value)
    elif value is GONE:
        del result[step]
    else:
        result[step] = value
    return result


def spoilings(value, rule):
    """Other values for one place, most of them wrong."""
    yield from (other for other in (True, "?", 0.5, [True], {STRANGER: 1})
                if type(other) is not type(value) or "enum" in rule or "pattern" in rule)
    if "minimum" in rule:
        yield rule["minimum"] - 1
    if "maximum" in rule:
        yield rule["maximum"] + 1
    if "const" in rule:
        yield value * 2
    if "maxItems" in rule and len(value) == rule["maxItems"]:
        yield value + value[:1]
    if "minItems" in rule:
        yield value[:rule["minItems"] - 1]


class Files(unittest.TestCase):
    def test_each_schema_is_valid_and_describes_each_key(self):
        for file in SOURCE.glob("schemas/*.schema.json"):
            schema = Schema(file.name.split(".")[0])
            with self.subTest(file.name):
                Draft202012Validator.check_schema(schema.root)
                self.assertEqual([key for keys in schema.objects() for key in keys
                                  if "description" not in schema.resolved(keys[key])], [])

    def test_every_file_in_the_repository_fits_its_schema(self):
        for name, pattern in FILE_NAMES.items():
            files = [file for folder in ("cli", "examples", "golden", "tests")
                     for file in (SOURCE / folder).rglob(pattern)]
            self.assertTrue(files)
            for file in files:
                with self.subTest(str(file)):
                    self.assertEqual(Schema(name).faults(json.loads(file.read_text())), [])

    def test_the_samples_use_every_key(self):
        for name, pattern in FILE_NAMES.items():
            samples = [json.loads(file.read_text()) for file in SAMPLES.rglob(pattern)]
            self.assertEqual(Schema(name).unused_keys(samples), [], "add a sample")

    def test_rules_can_name_the_codes_about_inputs(self):
        page = (SOURCE / "docs/diagnostics.md").read_text().split("\n## Commands")[0]
        self.assertEqual(Schema("rules").root["properties"]["severity"]["propertyNames"]["enum"],
                         sorted(re.findall(r"^\| `([a-z-]+)` \|", page, re.M)))


class Reader:
    """Tests of a format that rastile reads. `read` gives the text of the errors in each document,
    which it takes to stand where the sample does."""
    maxDiff = None

    def setUp(self):
        super().setUp()
        shutil.copytree(SAMPLES / "v1", self.folder, dirs_exist_ok=True)
        self.schema = Schema(self.format)

    def places(self):
        """One place in a sample for each rule, and each of its alternatives."""
        seen = set()
        for file in sorted(self.folder.rglob(FILE_NAMES[self.format])):
            sample = json.loads(file.read_text())
            for path, value, stated, rule in self.schema.walk(sample):
                if (id(stated), json.dumps(rule)) not in seen:
                    seen.add((id(stated), json.dumps(rule)))
                    yield sample, path, value, rule

    def fits(self, document, path):
        # A schema judges each entry of a list alone, and slowly.
        lists = ("maps", "cameras", "actors", "texts", "emitters", "events")
        brief = {key: value for key, value in document.items()
                 if key in path[:1] or key not in lists}
        if len(path) > 1 and isinstance(path[1], int):
            brief[path[0]] = document[path[0]][path[1]:path[1] + 1]
        return self.schema.validator.is_valid(brief)

    def errors_of(self, *command):
        run = subprocess.run(command, cwd=self.folder, text=True, capture_output=True, check=False)
        self.assertIn(run.returncode, (0, 1, 2), run.stderr)
        return run.stdout + run.stderr

    def test_schema_and_reader_refuse_the_same_files(self):
        trials = [(path, other, changed(sample, path, other))
                  for sample, path, value, rule in self.places() if path not in ((), ("$schema",))
                  for other in [*spoilings(value, rule), *[GONE] * isinstance(path[-1], str)]]
        trials.append(((), "unchanged", next(self.places())[0]))
        disputed = []
        verdicts = self.read([document for _, _, document in trials])
        for (path, other, document), errors in zip(trials, verdicts, strict=True):
            codes = set(re.findall(r"\[([a-z-]+)\]$", errors, re.M))
            if codes & SHAPE_CODES if self.fits(document, path) else not codes:
                disputed.append((path, "gone" if other is GONE else other, errors))
        self.assertEqual(disputed, [])
        self.assertEqual(verdicts[-1], "", "the reader refuses everything")

    def test_a_newer_version_is_named_as_the_cause(self):
        sample = next(self.places())[0]
        errors, = self.read([{**sample, "version": 2, STRANGER: 1}])
        self.assertRegex(errors, r"(?s)\[(unsupported|newer)-version\].*newer")
        self.assertNotIn(STRANGER, errors)


class ListingReader(Reader):
    """One that answers an unknown key with a list of the keys that it knows."""

    def test_schema_and_reader_know_the_same_keys(self):
        objects = {id(rule["properties"]): (changed(sample, (*path, STRANGER), 1), path, rule)
                   for sample, path, _, rule in self.places() if "properties" in rule}
        self.assertEqual(len(objects), len(list(self.schema.objects())))
        verdicts = self.read([document for document, _, _ in objects.values()])
        for (_, path, rule), errors in zip(objects.values(), verdicts):
            with self.subTest(path):
                listed = re.search("use one of (.*)", errors)[1]
                self.assertEqual(set(json.loads(f"[{listed}]")), set(rule["properties"]))

    def test_the_reader_takes_every_word_that_the_schema_offers_and_no_other(self):
        places = [place for place in self.places() if "enum" in place[3]]
        verdicts = self.read([changed(sample, path, STRANGER) for sample, path, _, _ in places])
        for (_, path, _, rule), errors in zip(places, verdicts):
            listed = re.search("use one of (.*)", errors)[1]
            self.assertEqual(set(json.loads(f"[{listed}]")), set(rule["enum"]) - {None}, path)


class Scenes(ListingReader, Case):
    format = "scene"

    def setUp(self):
        super().setUp()
        sparks = (SAMPLES / "particles/sparks.scene.json").read_text()
        self.write("z-sparks.scene.json", sparks.replace("../v1/", ""))

    def read(self, documents):
        names = [self.write(f"{number}.trial", one) for number, one in enumerate(documents)]
        errors = dict.fromkeys(names, "")
        report = self.errors_of(PROGRAMS / "rastile", "validate", "--format=json", *names)
        for found in json.loads(report)["diagnostics"]:
            errors[found["file"]] += f"{found['message']} [{found['code']}]\n{found['remedy']}\n"
        return list(errors.values())


class Suites(ListingReader, Case):
    format = "suite"

    def read(self, documents):
        """The filter stops a sound suite before anything is drawn."""
        answers = (self.errors_of(PROGRAMS / "rastile", "golden", "check", "--filter", STRANGER,
                                  self.write("trial.json", one)) for one in documents)
        return ["" if "that the filter matches" in answer else answer for answer in answers]


class Rules(ListingReader, Case):
    format = "rules"

    def read(self, documents):
        answers = (self.errors_of(PROGRAMS / "rastile", "validate", "room.tmx", "--rules",
                                  self.write("trial.json", one)) for one in documents)
        return [answer if "trial.json:" in answer else "" for answer in answers]


class StoredByGames(Reader):
    def setUp(self):
        super().setUp()
        shutil.copytree(SAMPLES / "two-players", self.folder / "two-players")

    def play(self, document, *flags):
        game = DUET if document.get("game") == "duet" else GAME
        return subprocess.run([game, "--headless", "--frames", "1", *flags], cwd=self.folder,
                              text=True, capture_output=True, check=False).stderr

    def keys_not_in(self, *files):
        written = [{"$schema": "", **self.read_json(file)} for file in files]
        self.assertEqual([fault for one in written for fault in self.schema.faults(one)], [])
        return self.schema.unused_keys(written)


class Replays(StoredByGames, Case):
    format = "replay"

    def read(self, documents):
        return [self.play(one, "--ignore-checkpoints", "--replay", self.write("trial", one))
                for one in documents]

    def test_a_recording_has_the_keys_of_the_schema(self):
        self.run_program(GAME, "--headless", "--replay", "run.replay", "--record", "again")
        self.run_program(DUET, "--headless", "--replay", "two-players/run.replay",
                         "--record", "two")
        # These two are only in a recording that was cut short.
        self.assertEqual(self.keys_not_in("again", "two"), [("tick", "input"), ("tick", "saves")])


class Saves(StoredByGames, Case):
    format = "save"

    def read(self, documents):
        return [self.play(one, "--saves", self.path(self.write("trial/progress.save", one)).parent)
                for one in documents]

    def test_a_new_save_has_the_keys_of_the_schema(self):
        self.play({}, "--saves", ".")
        self.assertEqual(self.keys_not_in("copy.save"), [])


class Outputs(Case):
    """Between them, the outputs have each key of their schema, and no other."""

    def setUp(self):
        super().setUp()
        shutil.copytree(SAMPLES / "v1", self.folder, dirs_exist_ok=True)

    def printed(self, *arguments, status=0):
        return json.loads(self.rastile(*arguments, "--format=json", status=status).stdout)

    def assert_described(self, name, *documents):
        schema = Schema(name)
        for document in documents:
            self.assertEqual(schema.faults(document), [])
        self.assertEqual(schema.unused_keys(documents), [])

    def edit(self, name, *changes):
        text = self.path(name).read_text()
        for old, new in changes:
            text = text.replace(old, new)
        self.write(name, text)

    def test_stats(self):
        self.run_program(GAME, "--headless", "--frames", 2, "--stats", "game.json")
        self.assert_described("stats", self.read_json("game.json"),
                              self.printed("stats", "maps.scene.json"),
                              self.printed("stats", "collision.scene.json", "--trace"))

    def test_bench(self):
        self.assert_described("bench", self.printed("bench", "maps.scene.json"))

    def test_validate(self):
        self.write("known.json", {"version": 1, "files": {"room.tmx": [{"code": "bad-value"}]}})
        self.assert_described("validate", self.printed("validate", "rules", "absent", status=2),
                              self.printed("validate", "room.tmx", "--baseline", "known.json"),
                              self.printed("validate", "room.tmx"))

    def test_info(self):
        self.write("uses.tmx", tmx((1, 1), (1, 1), tileset(self.write_png("dot.png", "1"), (1, 1)),
                                   layer([[1]]), objects(tag("object", gid=1))))
        self.assert_described("info", self.printed("info"),
                              self.printed("info", "uses.tmx", "--where", "tiles:0"),
                              self.printed("info", "room.tmx", "caves.ldtk", "rules/land.world",
                                           SOURCE / "golden/suite/inputs"))

    def test_diff(self):
        shutil.copytree(self.folder / "rules", self.folder / "old")
        self.edit("rules/town.tmx", ("0,0,0,1", "0,0,1,1"), ('x="99"', 'x="9"'),
                  ('id="9" class="coin"', 'id="19" class="gem"'), ("nobody", "gold"))
        self.assert_described("diff", self.printed("diff", "tiles.png", "tiles.png"),
                              self.printed("diff", "tiles.png", "ramp.png", status=1),
                              self.printed("diff", "old/land.world", "rules/land.world", status=1),
                              self.printed("diff", "old", "rules", status=1))

    def test_report(self):
        """One map has more regions, and more culprits in one of them, than a report keeps."""
        def write_crowd(tile):
            rows = [[tile * (x < 20 or x % 10 == 0) for x in range(400)]] * 20
            self.write("crowd.tmx", tmx((400, 20), (4, 4), tileset("tiles.png", (4, 4)),
                                        layer(rows)))

        write_crowd(1)
        self.write("golden.json", {"version": 1, "cases": [
            {"input": "crowd.tmx"}, {"input": "actors.scene.json"},
            {"input": "room.tmx", "tolerance": 1, "max_different_pixels": 1,
             "masks": [[0, 0, 1, 1]]}]})
        self.write("hashes/golden.json", {"version": 1, "store": "hashes",
                                          "cases": [{"input": "../room.tmx"}]})
        self.rastile("golden", "update")
        self.run_program("git", "init")
        self.run_program("git", "add", ".")
        tree = self.run_program("git", "write-tree").stdout.strip()
        self.edit("room.tmx", ("1,1,1,1,1,1", "1,1,1,1,1,2"))
        self.rastile("golden", "update", "hashes")
        self.edit("room.tmx", ("1,1,1,1,1,2", "1,1,1,1,1,1"))
        write_crowd(3)
        self.edit("room.tmx", ("1,1,1,1,1,1", "1,1,2,1,1,1"), ('gid="2"', 'gid="1"'))
        self.edit("actors.scene.json", ('"flip": "h"', '"flip": "v"'))
        for number, command in enumerate(("golden check", "golden check hashes", "diff room.tmx")):
            self.rastile(*command.split(), "--against", tree, "--out", f".{number}", status=1)
        self.assert_described("report", *(self.read_json(f".{number}/report.json")
                                          for number in range(3)))


if __name__ == "__main__":
    unittest.main()
