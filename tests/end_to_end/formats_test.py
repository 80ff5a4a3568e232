"""The samples in tests/formats/ still mean what they meant when they were released."""
import json
import shutil
import unittest

from harness import PROGRAMS, SOURCE, Case

GAME = PROGRAMS.parent / "tests/formats/formats_v1_game"
# The colours of tiles.png: one for each tile, and that of the mark in each tile's corner.
GRASS, STONE, WATER, WOOD = [40, 120, 60], [130, 130, 140], [40, 80, 200], [170, 110, 50]
MARK = [250, 220, 80]
BACKGROUND = [0x10, 0x20, 0x30]


def split_mix(seed):
    """SplitMix64, as Steele, Lea and Flood define it."""
    while True:
        seed = bits = (seed + 0x9E3779B97F4A7C15) % 2**64
        bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EB % 2**64
        yield bits ^ bits >> 31


class Version1(Case):
    def setUp(self):
        super().setUp()
        shutil.copytree(SOURCE / "tests/formats/v1", self.folder, dirs_exist_ok=True)
        self.path("game").symlink_to(GAME)

    def assert_pixels(self, scene, frame, expected):
        picture = self.render(f"{scene}.scene.json", "--frame", frame)
        self.assertEqual({(x, y): list(picture[y, x, :3]) for x, y in expected}, expected)

    def test_the_suite_draws_its_baselines(self):
        self.rastile("golden", "check")
        results = {one["name"]: one for one in
                   self.read_json("golden-report/report.json")["results"]}
        self.assertEqual(sorted(results), sorted(
            [name.removesuffix(".png") for name in self.files_in("expected")] +
            ["maps@cell-visits", "run@cell-visits"]))
        self.assertEqual(len(results), 35)

        # These two baselines are spoilt, by just as much as their cases allow.
        self.assertEqual([results[name]["different_pixels"] for name in ("lenient", "run@12")],
                         [3, 1])

    def test_a_scene_places_maps_and_edits_them(self):
        # The map starts at (4, 2), and its cells are 8 pixels a side.
        self.assert_pixels("maps", 0, {
            (3, 2): BACKGROUND, (4, 2): GRASS, (5, 3): MARK, (44, 2): STONE, (28, 2): WATER,
            (19, 25): WATER, (19, 26): WOOD})
        self.assert_pixels("maps", 3, {
            (4, 2): STONE, (5, 3): STONE, (10, 3): MARK, (12, 10): BACKGROUND, (28, 2): GRASS,
            (19, 26): WATER})

    def test_a_scene_moves_actors(self):
        # The camera is at x = -4, and the first actor goes 1.5 pixels a frame.
        self.assert_pixels("actors", 1, {(4, 2): BACKGROUND, (5, 2): GRASS, (26, 3): MARK})
        self.assert_pixels("actors", 2, {(2, 2): BACKGROUND, (3, 2): GRASS})
        self.assert_pixels("actors", 3, {(6, 2): BACKGROUND})

    def test_a_scene_collides(self):
        frames = json.loads(self.rastile("stats", "collision.scene.json", "--trace",
                                         "--format=json").stdout)["frames"]
        # The wall is at x = 40 and the plank at y = 24, less each box's far edge.
        self.assertEqual({one["name"]: one["position"] for one in frames[-1]["actors"]},
                         {"runner": [40 - 6, 0], "faller": [8, 24 - 8], "riser": [8, 32 - 7 * 3]})
        self.assertEqual(
            [(frame["frame"], one["actor"], one["layer"], one["cell"], one["response"])
             for frame in frames for one in frame["tile_contacts"] if one["phase"] == "enter"],
            [(2, "runner", "water", [3, 0], "trigger"), (2, "faller", "sketch", [1, 2], "trigger"),
             (3, "riser", "sketch", [1, 2], "trigger"), (4, "faller", "planks", [1, 3], "solid"),
             (5, "runner", "walls", [5, 0], "solid")])

    def test_each_rule_finds_the_fault_that_was_left_for_it(self):
        report = json.loads(self.rastile("validate", "rules", "--format=json", status=1).stdout)
        self.assertEqual([f"{one['file']}:{one['line']} {one['severity']} {one['code']}"
                          for one in report["diagnostics"]], [
            "rules/deep/cave.tmx:1 error missing-layer",
            "rules/deep/cave.tmx:5 error missing-property",
            "rules/deep/cave.tmx:5 error object-in-solid",
            "rules/deep/cave.tmx:6 error broken-link",
            "rules/deep/cave.tmx:7 error duplicate-name",
            "rules/deep/cave.tmx:7 error off-grid",
            "rules/town.tmx:1 warning edge-mismatch",
            "rules/town.tmx:1 warning missing-layer",
            "rules/town.tmx:10 error duplicate-name",
            "rules/town.tmx:13 error object-in-solid",
            "rules/town.tmx:14 error duplicate-name",
            "rules/town.tmx:14 error object-in-solid",
            "rules/town.tmx:15 error missing-property",
            "rules/town.tmx:15 error off-grid",
            "rules/town.tmx:16 error broken-link",
            "rules/town.tmx:17 error door-into-solid",
            "rules/town.tmx:18 error door-into-solid",
            "rules/town.tmx:19 error object-outside"])

    def test_the_replay_gives_its_input_its_chance_and_its_save(self):
        save, *ticks = self.run_program(GAME, "--headless", "--replay",
                                        "run.replay").stdout.splitlines()
        self.assertEqual(save, 'save,2,1,12,0.75,café "Fern"')
        controls = {12: "Space", 20: "Left Mouse", 30: "Pad South", 40: "Right Trigger"}
        self.assertEqual(ticks, [
            f"tick,{255 if 10 <= tick < 30 else 128 if 30 <= tick < 65 else 0},"
            f"{255 * (tick == 12)},{bits // 2 % 256},{'3,6' if 5 <= tick < 60 else '-1,-1'},"
            f"{controls.get(tick, '')}" for tick, bits in zip(range(70), split_mix(1234567))])

    def test_the_replays_checkpoints_are_checked(self):
        self.write("other.replay", {**self.read_json("run.replay"), "seed": 1})
        run = self.run_program(GAME, "--headless", "--replay", "other.replay", status=1)
        self.assertIn("frame 0 is the first that differs", run.stderr)

    def test_the_save_gives_its_values(self):
        run = self.run_program(GAME, "--headless", "--frames", 1, "--saves", ".")
        self.assertEqual(run.stdout.splitlines()[0], f'save,2,1,{2**53 + 1},0.75,café "Fern"')
        self.assertEqual(run.stderr, "")


class LaterKeys(Case):
    def test_merged_cells_are_one_contact(self):
        scene = SOURCE / "tests/formats/merge/pool.scene.json"
        trace = self.rastile("stats", scene, "--trace", "--format=json").stdout
        frames = json.loads(trace)["frames"]
        # At 6 pixels a frame from x = -8, a box of 4 meets the map at -2 and is past it at 52.
        self.assertEqual([(frame["frame"], one["phase"], one["cell"]) for frame in frames
                          for one in frame["tile_contacts"] if one["phase"] != "stay"],
                         [(1, "enter", [0, 1]), (10, "exit", [0, 1])])

    def test_a_particle_flies_by_its_speed_and_gravity(self):
        picture = self.render(SOURCE / "tests/formats/particles/sparks.scene.json", "--frame", 60)
        # In one second it goes 20 pixels right, and falls 16 / 2. The other emitter is gone.
        self.assertEqual(list(zip(*picture[:, :, :3].nonzero())), [(12, 24, 0)])

    def test_sorted_rows_stand_behind_and_before_an_actor(self):
        def colours(frame):
            picture = self.render(SOURCE / "tests/formats/sorted/room.scene.json", "--frame", frame)
            return [list(picture[y, 45, :3]) for y in (7, 11)]
        # The actor's feet are at y = 8. The walls' are at 4 and 12, and then at 12 and 20.
        self.assertEqual(colours(0), [WOOD, STONE])
        self.assertEqual(colours(2), [STONE, STONE])


if __name__ == "__main__":
    unittest.main()
