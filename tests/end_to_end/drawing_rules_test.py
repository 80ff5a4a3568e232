"""Tiled's rules for drawing a map. Each expected picture is worked out from the rule."""
import unittest

import numpy as np

from harness import (D, H, R, V, Case, animation, chunked_layer, layer, objects, premultiplied,
                     tag, text_of, tileset, tmx)


class Rules(Case):
    def tiles(self, picture, tile, *children, name="tiles", **attributes):
        return tileset(self.write_png(f"{name}.png", picture), tile, *children, name=name,
                       **attributes)

    def image_layer(self, picture, name="sky", **attributes):
        return tag("imagelayer", tag("image", source=self.write_png(f"{name}.png", picture)),
                   name=name, **attributes)


class Tiles(Rules):
    def test_flips_transpose_first(self):
        flips = [0, H, V, H | V, D, D | H, D | V, D | H | V, R]
        self.assert_draws(
            tmx((9, 1), (2, 2), self.tiles("12/34", (2, 2)), layer([[1 | flip for flip in flips]])),
            "122134431331244212/344312212442133134")

    def test_flag_bits_alone_are_an_empty_cell(self):
        self.assert_draws(tmx((2, 1), (1, 1), self.tiles("1", (1, 1)), layer([[H | R, 1]])), ".1")

    def test_margin_counts_once_and_a_layer_mixes_tilesets(self):
        spaced = self.tiles("xxxx/x1x2/xxxx/x3x4", (1, 1), margin=1, spacing=1)
        other = self.tiles("ab", (1, 1), name="other", firstgid=10)
        self.assert_draws(tmx((6, 1), (1, 1), spaced, other, layer([[4, 11, 3, 2, 10, 1]])),
                          "4b32a1")

    def test_large_tile_overhangs_up_and_right_plus_an_offset_that_never_flips(self):
        tiles = self.tiles("12/34", (2, 2), tag("tileoffset", x=1, y=-1))
        self.assert_draws(tmx((4, 3), (1, 1), tiles, layer([[0] * 4, [0] * 4, [1 | H, 0, 0, 0]])),
                          ".21./.43./....")

    def test_transposed_tile_keeps_its_bottom_left_corner(self):
        self.assert_draws(tmx((1, 1), (3, 3), self.tiles("123", (3, 1)), layer([[1 | D]])),
                          "1../2../3..")

    def test_tile_shows_in_a_region_that_its_cell_is_outside(self):
        rows = [[0] * 3, [0] * 3, [1, 0, 0]]
        self.assert_draws(tmx((3, 3), (1, 1), self.tiles("123/456/789", (3, 3)), layer(rows)),
                          "3", "--region", "2,0,1,1")

    def test_render_order_decides_overlaps(self):
        tiles = self.tiles("aabbccdd/aabbccdd", (2, 2))
        for order, top in {"right-down": "d", "right-up": "b", "left-down": "c",
                           "left-up": "a"}.items():
            for orientation in ("orthogonal", "oblique"):
                with self.subTest(order=order, orientation=orientation):
                    self.assert_draws(tmx((2, 2), (1, 1), tiles, layer([[1, 2], [3, 4]]),
                                          renderorder=order, orientation=orientation),
                                      top, "--region", "1,0,1,1")

    def test_grid_size_stretches_tile_and_offset(self):
        tiles = self.tiles("12", (2, 1), tag("tileoffset", x=1, y=0), tilerendersize="grid")
        self.assert_draws(tmx((2, 1), (4, 2), tiles, layer([[1, 0]])), "..1122../..1122..")

    def test_aspect_fit_takes_the_smaller_scale_and_centres(self):
        tiles = self.tiles("12", (2, 1), tilerendersize="grid", fillmode="preserve-aspect-fit")
        self.assert_draws(tmx((1, 1), (4, 4), tiles, layer([[1]])), "..../1122/1122/....")

    def test_collection_tile_is_cropped_from_its_image(self):
        source = tag("image", source=self.write_png("all.png", "123/456"))
        tiles = tag("tileset", tag("tile", source, id=7, x=1, y=1, width=2, height=1),
                    firstgid=1, name="parts", tilewidth=2, tileheight=1, columns=0)
        self.assert_draws(tmx((1, 1), (2, 1), tiles, layer([[8]])), "56")


class Orientations(Rules):
    """Each tile is one pixel, which marks the bottom-left of its cell's box."""

    def grid(self, cell, **attributes):
        return tmx((2, 2), cell, self.tiles("1234", (1, 1)), layer([[1, 2], [3, 4]]), **attributes)

    def test_isometric(self):
        self.assert_draws(self.grid((4, 2), orientation="isometric"),
                          "......../..1...../3...2.../..4.....")

    def test_staggered_on_each_axis_and_index(self):
        for axis, index, expected in [("y", "odd", "...../1.2../.3.4."),
                                      ("y", "even", "...../.1.2./3.4.."),
                                      ("x", "odd", ".../1../.2./3../.4."),
                                      ("x", "even", ".../.2./1../.4./3..")]:
            with self.subTest(axis=axis, index=index):
                self.assert_draws(self.grid((2, 2), orientation="staggered", staggeraxis=axis,
                                            staggerindex=index), expected)

    def test_hexagonal_rows_step_by_half_the_slope_plus_the_side(self):
        self.assert_draws(self.grid((2, 4), orientation="hexagonal", hexsidelength=2,
                                    staggeraxis="y", staggerindex="odd"),
                          "...../...../...../1.2../...../...../.3.4.")

    def test_odd_staggered_cells_round_down(self):
        self.assert_draws(self.grid((3, 3), orientation="staggered", staggeraxis="y",
                                    staggerindex="odd"), "...../1.2../.3.4.")
        self.assert_draws(self.grid((2, 4), orientation="hexagonal", hexsidelength=1,
                                    staggeraxis="y", staggerindex="odd"),
                          "...../...../1.2../...../.3.4.")

    def test_odd_isometric_cells_round_their_top_corner_up(self):
        self.assert_draws(self.grid((5, 2), orientation="isometric"),
                          "........../...1....../.3....2.../...4......")

    def test_negative_rows_keep_their_parity(self):
        picture = self.draw(tmx((1, 1), (2, 2), self.tiles("12", (1, 1)),
                                chunked_layer({(0, -2): [[1], [2]]}), orientation="staggered",
                                staggeraxis="y", staggerindex="odd", infinite=1))
        self.assertEqual(text_of(picture[-2:, :2]), "1./.2")

    def test_raised_columns_draw_before_lowered_ones(self):
        tiles = self.tiles("aabbcc/aabbcc", (2, 2))
        self.assert_draws(tmx((3, 1), (2, 2), tiles, layer([[1, 2, 3]]), orientation="staggered",
                              staggeraxis="x", staggerindex="odd"), "aacc/abbc/.bb.")

    def test_hexagonal_turns_add_up_after_mirroring(self):
        for flags, expected in [(D | R, "43/21"), (D | R | H, "34/12")]:
            picture = self.draw(tmx((1, 1), (2, 2), self.tiles("12/34", (2, 2)),
                                    layer([[1 | flags]]), orientation="hexagonal", hexsidelength=0,
                                    staggeraxis="y", staggerindex="odd"))
            self.assertEqual(text_of(picture[:2, :2]), expected)

    def test_oblique_shears_positions_and_not_pictures(self):
        self.assert_draws(tmx((2, 2), (2, 2), self.tiles("1234/1234", (1, 2)),
                              layer([[1, 2], [3, 4]]), orientation="oblique", skewx=1, skewy=1),
                          ".1..../.1.2../..32../..3.4./....4./......")

    def test_isometric_object_is_projected_and_stands_on_its_bottom_centre(self):
        self.assert_draws(tmx((2, 2), (4, 2), self.tiles("12", (2, 1)),
                              objects(tag("object", id=1, gid=1, x=4, y=2)),
                              orientation="isometric"), "......../......../.....12./........")


def blend_formula(mode, source, below):
    """The mixing functions of W3C's Compositing and Blending, on straight colour from 0 to 1."""
    def hard_light(s, b):
        return np.where(s <= 0.5, 2 * s * b, 1 - 2 * (1 - s) * (1 - b))

    ramp = np.where(below <= 0.25, ((16 * below - 12) * below + 4) * below, np.sqrt(below))
    return {
        "normal": source,
        "multiply": source * below,
        "screen": source + below - source * below,
        "overlay": hard_light(below, source),
        "darken": np.minimum(source, below),
        "lighten": np.maximum(source, below),
        "color-dodge": np.minimum(1, below / (1 - source)),
        "color-burn": 1 - np.minimum(1, (1 - below) / source),
        "hard-light": hard_light(source, below),
        "soft-light": np.where(source <= 0.5, below - (1 - 2 * source) * below * (1 - below),
                               below + (2 * source - 1) * (ramp - below)),
        "difference": np.abs(source - below),
        "exclusion": source + below - 2 * source * below,
    }[mode]


class Layers(Rules):
    def test_first_layer_is_at_the_back_and_a_hidden_group_hides_all(self):
        layers = [layer([[1, 1]]), layer([[2, 0]]), tag("group", layer([[3, 3]]), visible=0)]
        self.assert_draws(tmx((2, 1), (1, 1), self.tiles("123", (1, 1)), *layers), "21")

    def test_offsets_add_through_groups_before_they_round(self):
        inner = tag("group", layer([[1]], offsetx=0.4), offsetx=1.4)
        self.assert_draws(tmx((1, 1), (1, 1), self.tiles("1", (1, 1)), inner), "..1")

    def test_group_opacity_applies_to_each_child(self):
        group = tag("group", layer([[1]]), layer([[1]]), opacity=0.5)
        alpha = self.draw(tmx((1, 1), (1, 1), self.tiles("1", (1, 1)), group))[0, 0, 3]
        self.assertAlmostEqual(alpha, 0.75 * 255, delta=1)

    def test_tints_multiply_through_groups_alpha_included(self):
        group = tag("group", layer([[1]], tintcolor="#80ff80ff"), tintcolor="#ff8000")
        tiles = self.tiles([[(255, 255, 255, 255)]], (1, 1))
        self.assert_close(self.draw(tmx((1, 1), (1, 1), tiles, group)), [[(255, 64, 0, 128)]], 1)

    def test_tint_brightens_a_translucent_pixel(self):
        tiles = self.tiles([[(0, 0, 0, 128)]], (1, 1))
        self.assert_close(self.draw(tmx((1, 1), (1, 1), tiles, layer([[1]], tintcolor="#ff0000"))),
                          [[(127, 0, 0, 128)]], 1)

    def test_every_blend_mode_follows_its_formula(self):
        pictures = np.random.RandomState(5).randint(20, 236, (2, 16, 16, 4))
        pictures[:, :8, :, 3] = 255
        below, source = premultiplied(pictures) / 255
        a_below, a_source = below[..., 3:], source[..., 3:]
        for mode in ("normal add multiply screen overlay darken lighten color-dodge color-burn "
                     "hard-light soft-light difference exclusion").split():
            expected = np.minimum(1, source + below)
            if mode != "add":
                expected = source * (1 - a_below) + below * (1 - a_source)
                expected[..., 3:] += a_source * a_below
                expected[..., :3] += a_source * a_below * blend_formula(
                    mode, source[..., :3] / a_source, below[..., :3] / a_below)
            with self.subTest(mode=mode):
                actual = self.draw(tmx((1, 1), (16, 16), self.tiles(pictures[1], (16, 16)),
                                       self.image_layer(pictures[0]), layer([[1]], mode=mode)))
                self.assert_close(premultiplied(actual), np.rint(expected * 255), 2)

    def test_mode_blends_each_tile_and_is_not_passed_on_by_a_group(self):
        tiles = self.tiles([[(40, 0, 0, 255)] * 2], (2, 1))
        added = self.draw(tmx((2, 1), (1, 1), tiles, layer([[1, 1]], mode="add")))
        grouped = self.draw(tmx((2, 1), (1, 1), tiles, tag("group", layer([[1, 1]]), mode="add")))
        self.assert_close([added[0, :, 0], grouped[0, :, 0]], [[40, 80], [40, 40]])

    def test_image_repeats_both_ways_from_its_offset(self):
        self.assert_draws(tmx((5, 3), (1, 1), self.image_layer("123", offsetx=2, offsety=1,
                                                               repeatx=1)), "...../23123/.....")
        self.assert_draws(tmx((3, 3), (1, 1), self.image_layer("12/34", offsetx=1, offsety=1,
                                                               repeatx=1, repeaty=1)),
                          "434/212/434")

    def test_old_image_layer_keeps_its_offset_in_x_and_y(self):
        self.assert_draws(tmx((3, 2), (1, 1), self.image_layer("1", x=2, y=1)), ".../..1")

    def test_parallax_goes_by_the_views_centre_in_a_scene_and_is_off_in_a_map(self):
        distant = layer([[0, 1, 0, 0, 0, 0, 0, 0]], parallaxx=0.5)
        self.assert_draws(tmx((8, 1), (1, 1), self.tiles("1", (1, 1)), distant, parallaxoriginx=2),
                          ".1......")
        # 1 + (1 - 0.5) * (centre 6 + origin 2) - the view's left edge 2 = 3
        scene = self.write("scene.json", {"version": 1, "size": [8, 1], "background": "#00000000",
                                          "maps": [{"file": "map.tmx"}],
                                          "cameras": [{"position": [2, 0]}]})
        self.assertEqual(text_of(self.render(scene)), "...1....")


class Animations(Rules):
    def test_frame_turns_once_the_time_exceeds_its_duration(self):
        tiles = self.tiles("abcd", (1, 1), animation(0, (1, 100), (2, 100)),
                           animation(1, (3, 10)), animation(2, (0, 100), (1, 0), (3, 50)))
        text = tmx((3, 1), (1, 1), tiles, layer([[1, 0, 3]]),
                   objects(tag("object", id=1, gid=1, x=1, y=1)))
        for time, expected in {0: "bba", 100: "bba", 101: "ccb", 200: "ccb", 201: "bbb"}.items():
            with self.subTest(time=time):
                self.assert_draws(text, expected, "--advance-animations", time)

    def test_cells_flips_apply_to_each_frame(self):
        tiles = self.tiles("1234", (2, 1), animation(0, (0, 10), (1, 10)))
        self.assert_draws(tmx((1, 1), (2, 1), tiles, layer([[1 | H]])), "43",
                          "--advance-animations", 15)


class Objects(Rules):
    def one(self, tiles_attributes=(), **attributes):
        return tmx((4, 4), (1, 1), self.tiles("12/34", (2, 2), **dict(tiles_attributes)),
                   objects(tag("object", **{"id": 1, "gid": 1, "x": 2, "y": 2, **attributes})))

    def test_all_nine_alignments(self):
        names = "topleft top topright left center right bottomleft bottom bottomright".split()
        for index, name in [*enumerate(names), (6, "unspecified")]:
            with self.subTest(alignment=name):
                picture = self.draw(self.one({"objectalignment": name}))
                x, y = 2 - index % 3, 2 - index // 3
                self.assertEqual(text_of(picture[y:y + 2, x:x + 2]), "12/34")

    def test_rotation_is_clockwise_about_the_anchor(self):
        self.assert_draws(self.one(rotation=90), "..../..../..31/..42")
        self.assert_draws(self.one(rotation=-90), "24../13../..../....")

    def test_size_scales_and_flips_mirror_within_the_box(self):
        self.assert_draws(self.one(gid=1 | H, x=0, width=4, height=2), "2211/4433/..../....")
        self.assert_draws(self.one(gid=1 | V, width=0, height=0), "..34/..12/..../....")

    def test_aspect_fit_centres_the_tile_in_the_box(self):
        self.assert_draws(self.one({"fillmode": "preserve-aspect-fit"}, x=0, width=4, height=2),
                          ".12./.34./..../....")

    def test_fractional_position_rounds_to_nearest(self):
        self.assert_draws(self.one(x=0.6, y=2.4), ".12./.34./..../....")

    def test_opacity_multiplies_the_layers(self):
        things = objects(tag("object", id=1, gid=1, x=0, y=1, opacity=0.5), opacity=0.5)
        alpha = self.draw(tmx((1, 1), (1, 1), self.tiles("1", (1, 1)), things))[0, 0, 3]
        self.assertAlmostEqual(alpha, 64, delta=1)

    def test_draw_order_is_a_stable_sort_on_y_or_the_files(self):
        things = [tag("object", id=gid, gid=gid, x=0, y=y) for gid, y in [(1, 3), (2, 3), (3, 2)]]
        for order, expected in {"topdown": "c/b/b", "index": "c/c/b"}.items():
            self.assert_draws(tmx((1, 3), (1, 1), self.tiles("abc/abc", (1, 2)),
                                  objects(*things, draworder=order)), expected)

    def test_template_brings_its_own_tileset_and_a_stated_zero_overrides(self):
        self.write("set.tsx", self.tiles("12", (2, 1)))
        self.write("thing.tx", tag("template", tag("tileset", firstgid=5, source="set.tsx"),
                                   tag("object", gid=5, rotation=180)))
        things = objects(tag("object", id=1, template="thing.tx", x=2, y=1),
                         tag("object", id=2, template="thing.tx", x=2, y=1, rotation=0))
        self.assert_draws(tmx((4, 2), (1, 1), things), "..12/21..")

    def test_shapes_are_outlined_on_request_untinted_and_unblended(self):
        text = tmx((5, 4), (1, 1), objects(tag("object", id=1, x=1, y=0, width=4, height=3),
                                           color="#62156b", tintcolor="#000000", mode="multiply"))
        self.assert_draws(text, "...../...../...../.....")
        self.assert_draws(text, ".1111/.1..1/.1111/.....", "--show-shapes")

    def test_polyline_points_are_relative_to_the_object(self):
        line = tag("object", tag("polyline", points="0,0 2,0 2,-1"), id=1, x=1, y=1)
        self.assert_draws(tmx((4, 2), (1, 1), objects(line, color="#62156b")), "...1/.111",
                          "--show-shapes")

    def test_text_is_drawn_on_request_in_its_colour_and_alignment(self):
        def inked_columns(align, *flags):
            label = tag("object", tag("text", "Hi", color="#ff0000", halign=align, pixelsize=11),
                        id=1, x=0, y=0, width=60, height=16)
            picture = self.draw(tmx((60, 16), (1, 1), objects(label, tintcolor="#000000")), *flags)
            self.assertLessEqual({tuple(pixel) for pixel in picture[picture[..., 3] > 0]},
                                 {(255, 0, 0, 255)})
            return np.flatnonzero(picture[..., 3].any(axis=0))

        self.assertEqual(len(inked_columns("left")), 0)
        self.assertLess(inked_columns("left", "--show-text").max(), 15)
        self.assertGreater(inked_columns("right", "--show-text").min(), 45)


class Canvas(Rules):
    def test_tile_layer_offsets_widen_it_even_when_hidden(self):
        layers = [layer([[1]]), layer([[1]], offsetx=-1.2, offsety=1, visible=0)]
        self.assert_draws(tmx((1, 1), (1, 1), self.tiles("1", (1, 1)), *layers), "..1/...")

    def test_image_layers_widen_it_where_they_do_not_repeat(self):
        self.assert_draws(tmx((1, 1), (1, 1), self.image_layer("123/456", offsetx=-1, repeatx=1)),
                          "2/5")

    def test_objects_and_overhanging_tiles_do_not(self):
        self.assert_draws(tmx((1, 1), (1, 1), self.tiles("12/34", (2, 2)), layer([[1]]),
                              objects(tag("object", id=1, gid=1, x=9, y=9), offsetx=5)), "3")

    def test_infinite_map_spans_its_filled_chunks(self):
        chunks = chunked_layer({(-17, 3): [[1]], (2, 3): [[2]], (64, 64): [[0]]})
        picture = self.draw(tmx((5, 5), (1, 1), self.tiles("12", (1, 1)), chunks, infinite=1))
        self.assertEqual(picture.shape[:2], (16, 48))
        self.assertEqual(text_of([[picture[3, 15], picture[3, 34]]]), "12")

    def test_world_spans_its_maps_whether_listed_or_matched(self):
        tiles = self.tiles("123", (1, 1))
        for gid, name in enumerate(["a.tmx", "m_1_0.tmx", "m_2_1.tmx"], 1):
            self.write(name, tmx((1, 1), (1, 1), tiles, layer([[gid]])))
        world = self.write("all.world", {
            "type": "world", "maps": [{"fileName": "a.tmx", "x": -1, "y": 0}],
            "patterns": [{"regexp": r"m_(\d+)_(\d+)\.tmx", "multiplierX": 2, "multiplierY": 1,
                          "offsetX": -1}]})
        self.assertEqual(text_of(self.render(world)), "1.2../....3")


if __name__ == "__main__":
    unittest.main()
