"""`validate` and `info` on LDtk projects, and on inputs that are not plain files."""
import copy
import json
import unittest

from harness import SOURCE, Case

SAMPLE = json.loads((SOURCE / "tests/fuzz/seeds/levels.ldtk").read_text())


def door_of(level):
    return level["layerInstances"][0]["entityInstances"][0]


class Validate(Case):
    def setUp(self):
        super().setUp()
        self.write_png("tiles.png", "/".join(["1" * 16] * 16))
        self.project = copy.deepcopy(SAMPLE)
        self.first = self.project["levels"][0]
        self.second = {**copy.deepcopy(self.first), "identifier": "Two", "iid": "c", "worldX": 8}
        door_of(self.second)["iid"] = "d"
        self.project["levels"].append(self.second)

    def codes(self, path="game.ldtk", status=0):
        self.write("game.ldtk", self.project)
        report = json.loads(self.rastile("validate", path, "--format=json", status=status).stdout)
        return sorted(found["code"] for found in report["diagnostics"])

    def test_a_reference_can_cross_levels_but_must_lead_somewhere(self):
        self.assertEqual(self.codes(), [])
        door_of(self.first)["iid"] = "d"
        self.assertEqual(self.codes(status=1), ["dangling-reference"] * 2 + ["duplicate-id"])

    def test_levels_overlap_only_at_one_depth(self):
        self.second["worldX"] = 4
        self.assertEqual(self.codes(), ["maps-overlap"])
        self.second["worldDepth"] = 1
        self.assertEqual(self.codes(), [])

    def test_a_link_names_a_level(self):
        self.write("rastile-rules.json",
                   {"version": 1, "links": [{"class": "door", "map": "map", "object": "key"}]})
        self.assertEqual(self.codes(), [])
        self.first["identifier"] = "Renamed"
        self.assertEqual(self.codes(status=1), ["broken-link"] * 2)

    def test_a_level_file_is_checked_through_its_project(self):
        self.write("game/One.ldtkl", self.first)
        self.first.update(layerInstances=None, externalRelPath="game/One.ldtkl")
        self.assertEqual(self.codes("game/One.ldtkl"), [])
        self.assertEqual(self.codes("."), [])
        # The other level refers into the missing one, which is no second error.
        self.path("game/One.ldtkl").unlink()
        self.assertEqual(self.codes(status=1), ["missing-file"])

    def test_info_counts_the_tiles_inside_stacks_and_entities(self):
        self.write("game.ldtk", self.project)
        report = json.loads(self.rastile("info", "game.ldtk", "--format=json").stdout)
        self.assertEqual([level["name"] for level in report["maps"]], ["One", "Two"])
        self.assertEqual([(tiles["used"], tiles["maps"]) for tiles in report["tilesets"]],
                         [([0, 1, 6], 2)])

    def test_a_pipe_is_read_and_a_device_is_refused(self):
        run = self.rastile("validate", "/dev/stdin", input='<map tilewidth="1">', status=1)
        self.assertIn("[syntax-error]", run.stdout)
        self.assertEqual(self.codes("/dev/null", status=2), ["unreadable-file"])


if __name__ == "__main__":
    unittest.main()
