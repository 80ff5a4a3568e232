"""report.html, used by mouse, keyboard and touch in a headless Chromium."""
import os
import shutil
import unittest

from harness import COLORS, layer, tileset, tmx
from repository import Repository

try:
    from selenium import webdriver
    from selenium.webdriver import ActionChains, Keys
    from selenium.webdriver.chrome.service import Service
    from selenium.webdriver.support.ui import WebDriverWait
except ImportError:
    webdriver = None

MARKUP_NAME = "<img src=x onerror=document.title=1>"
OLD, NEW, MAGENTA = list(COLORS["1"]), list(COLORS["2"]), [255, 0, 255, 255]


def start_browser():
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in ("headless disable-gpu disable-quic no-first-run disable-background-networking "
                 "disable-component-update disable-sync disable-dev-shm-usage "
                 "window-size=1280,800").split():
        options.add_argument(f"--{flag}")
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    return webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)


@unittest.skipUnless(webdriver and shutil.which("chromium") and shutil.which("chromedriver"),
                     "needs chromium, chromedriver and selenium")
class Page(Repository):
    @classmethod
    def setUpClass(cls):
        cls.browser = start_browser()
        cls.addClassCleanup(cls.browser.quit)

    def find(self, selector):
        return self.browser.find_element("css selector", selector)

    def press(self, *keys):
        ActionChains(self.browser).send_keys(*keys).perform()

    def color_at(self, across):
        """On the view's middle row, at a share of its width."""
        return self.browser.execute_script(
            "const view = document.getElementById('view');"
            "return [...view.getContext('2d').getImageData("
            "  view.width * arguments[0], view.height / 2, 1, 1).data];", across)

    def wait_for_color(self, across, color):
        WebDriverWait(self.browser, 30, 0.05).until(lambda _: self.color_at(across) == color)

    def point_at_middle(self):
        ActionChains(self.browser).move_to_element_with_offset(self.find("#view"), 3, 3).perform()
        return self.find("#pixel").text


class ManyCases(Page):
    def setUp(self):
        """Of 60 cases, 59 have the middle cell of 3 x 3 changed."""
        super().setUp()
        tiles = tileset(self.write_png("tiles.png", "/".join(["1" * 8 + "2" * 8] * 8)), (8, 8))
        for name in ("same.tmx", "town.tmx"):
            self.write(name, tmx((3, 3), (8, 8), tiles, layer([[1] * 3] * 3)))
        names = [MARKUP_NAME, *(f"town{number:03}" for number in range(58))]
        self.write("golden.json", {"version": 1, "cases": [
            {"name": "0-same", "input": "same.tmx"},
            *({"name": name, "input": "town.tmx"} for name in names)]})
        self.rastile("golden", "update")
        self.write("town.tmx", tmx((3, 3), (8, 8), tiles, layer([[1] * 3, [1, 2, 1], [1] * 3])))
        self.rastile("golden", "check", status=1)
        # Alone in its folder, the page has nothing else to lean on.
        page = shutil.move(self.path("golden-report/report.html"), self.path("alone/report.html"))
        self.browser.get(page.as_uri())

    def check_list(self):
        self.assertEqual(self.find("#totals").text, "59 failed, 1 passed")
        self.assertEqual(self.find("#name").text, MARKUP_NAME)
        self.assertIn("0-same", self.find("#list li:last-child").get_attribute("textContent"))
        self.press("jjk")
        self.assertEqual(self.find("#name").text, "town000")
        self.press("/", "wn05", Keys.ENTER)
        self.assertEqual(self.browser.execute_script(
            "return document.querySelectorAll('#list li:not([hidden])').length"), 8)
        self.find("#list li[title=town053]").click()
        self.assertEqual(self.find("#command").text,
                         "rastile golden accept ./golden.json --filter town053")
        self.press("/", Keys.ESCAPE)
        self.assertEqual(self.browser.execute_script(
            "return document.querySelectorAll('#list li[hidden]').length"), 0)

    def check_filters(self):
        self.press("/", "no such name")
        self.assertEqual(self.find("main").text, "No case matches the filter.")
        self.press(Keys.ESCAPE)
        self.find("#failures-only").click()
        self.assertFalse(self.find("#list li[title='0-same']").is_displayed())
        self.press(Keys.TAB, Keys.TAB, Keys.ENTER)
        self.assertEqual(self.find("#name").text, "town000")

    def check_views(self):
        self.wait_for_color(0.75, NEW)
        self.assertEqual(self.color_at(0.25), OLD)
        self.find("[data-mode=slider]").click()
        self.assertEqual([self.color_at(0.49), self.color_at(0.51)], [OLD, NEW])
        self.press("]")
        self.assertEqual(self.color_at(0.51), OLD)
        self.find("[data-mode=blink]").click()
        for color in (OLD, NEW, OLD):
            self.wait_for_color(0.5, color)
        self.press("4")
        self.assertEqual(self.color_at(0.5), MAGENTA)

    def check_zoom_and_pointer(self):
        self.find("#regions li").click()
        self.press("+++++++-")
        self.assertEqual(self.find("#zoom").text, "6400%")
        self.assertEqual(self.point_at_middle().splitlines(), [
            "(12, 12)", "expected rgba(98, 21, 107, 255)", "actual   rgba(100, 58, 198, 255)",
            'layer "ground", cell (1, 1): tile 1 of "tiles" (gid 2)'])
        ActionChains(self.browser).drag_and_drop_by_offset(self.find("#view"), 5 * 64, 0).perform()
        self.assertEqual(self.point_at_middle().splitlines(), [
            "(7, 12)", "expected rgba(98, 21, 107, 255)", "actual   rgba(98, 21, 107, 255)",
            'layer "ground", cell (0, 1): tile 0 of "tiles" (gid 1)'])
        self.press(Keys.ARROW_RIGHT, Keys.ARROW_RIGHT)
        self.assertEqual(self.color_at(0.5), MAGENTA)

    def test_reviewing_a_large_report(self):
        self.check_list()
        self.check_filters()
        self.check_views()
        self.check_zoom_and_pointer()
        paper = self.find("body").value_of_css_property("background-color")
        self.find("#theme").click()
        self.assertNotEqual(self.find("body").value_of_css_property("background-color"), paper)
        self.assertEqual(self.browser.title, "Golden images: 59 of 60 failed")
        self.assertEqual(self.browser.get_log("browser"), [])


class Review(Page):
    def setUp(self):
        """An isometric map whose 900 cells all change, a large map with many changes, a new map
        and an orphan."""
        super().setUp()
        self.write_png("diamonds.png", "...11......22.../.111111..222222./"
                                       ".111111..222222./...11......22...")
        self.write_maps(1)
        self.write_map("gone", [[1]])
        self.rastile("golden", "init", "--store", "hashes")
        self.rastile("golden", "update")
        self.commit()
        self.write_maps(2)
        self.path("gone.tmx").unlink()
        self.write_map("new", [[3]])
        self.rastile("golden", "check", "--against", "HEAD", status=1)
        self.addCleanup(self.browser.execute_cdp_cmd, "Emulation.clearDeviceMetricsOverride", {})

    def write_maps(self, tile):
        self.write("isle.tmx", tmx((30, 30), (8, 4), tileset("diamonds.png", (8, 4)),
                                   layer([[tile] * 30] * 30), orientation="isometric"))
        self.write_map("large", [[tile if x % 25 == y == 0 else 1 for x in range(300)]
                                 for y in range(225)])

    def open(self, address=""):
        self.browser.get("about:blank")
        self.browser.get(f"{self.path('golden-report/report.html').as_uri()}#{address}")
        if address:
            self.wait_for("viewer.patches.length")

    def wait_for(self, script):
        WebDriverWait(self.browser, 30, 0.05).until(lambda _: self.value_of(script))

    def value_of(self, script):
        return self.browser.execute_script(f"return {script}")

    def touch(self, kind, *offsets):
        """At offsets from the middle of the view."""
        box = self.value_of("canvas.getBoundingClientRect()")
        self.browser.execute_cdp_cmd("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [
            {"id": number, "x": box["x"] + box["width"] / 2 + x,
             "y": box["y"] + box["height"] / 2 + y} for number, (x, y) in enumerate(offsets)]})

    def check_causes_and_links(self):
        self.open()
        self.assertIn("isle.tmx: 900 cells changed", self.find("#causes").text)
        self.find("#causes button").click()
        self.wait_for("document.querySelector('#causes button').textContent === 'Copied'")
        self.find("#list li[title=gone]").click()
        self.assertIn("Deletes the file", self.find("#accept").text)
        self.find("#list li[title=new]").click()
        self.press("4")
        self.wait_for_color(0.5, [32, 90, 200, 255])

        self.find("#list li[title=large]").click()
        self.wait_for("viewer.patches.length")
        self.press("n" * 12)
        self.assertGreater(self.value_of("$('region-panel').scrollTop"), 0)
        self.browser.refresh()
        self.wait_for_color(0.5, MAGENTA)
        self.assertIn("cell (275, 0): tile 1", self.point_at_middle())

    def check_touch(self, width, height, ratio):
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
            "width": width, "height": height, "deviceScaleFactor": ratio, "mobile": True})
        # This pixel is in the bounding boxes of cells (0, 0) and (1, 0), and only one draws it.
        self.open("case=isle&mode=difference&at=123.5_3.5_32")
        box = self.value_of("canvas.getBoundingClientRect()")
        self.assertGreater(min(box["bottom"], height) - box["top"], height / 2)
        self.assertLessEqual(self.value_of("document.documentElement.scrollWidth"), width)
        self.touch("touchStart", (0, 0))
        self.touch("touchEnd")
        self.wait_for("document.querySelector('.owner')")
        self.assertEqual(self.find("#pixel").text.splitlines()[::2], [
            "(123, 3)", 'layer "ground", cell (1, 0): tile 0 of "tiles" (gid 1)',
            'layer "ground", cell (1, 0): tile 1 of "tiles" (gid 2)'])

        self.touch("touchStart", (-40, 0), (40, 0))
        self.touch("touchMove", (-80, 0), (80, 0))
        self.touch("touchEnd")
        self.wait_for("Math.abs(viewer.zoom - 64) < 0.5")
        self.assert_close(self.value_of("[viewer.x * 10, viewer.y * 10]"), [1235, 35], 2)
        self.find("#menu").click()
        self.assertLess(self.find("#list li[title=large]").size["height"], 45)

    def test_a_review_on_a_desktop_and_in_small_windows(self):
        self.check_causes_and_links()
        for window in ((375, 553, 2), (844, 390, 3), (683, 330, 2)):
            with self.subTest(window):
                self.check_touch(*window)
        self.assertEqual(self.browser.get_log("browser"), [])


if __name__ == "__main__":
    unittest.main()
