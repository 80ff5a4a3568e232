"""report.html, used by mouse and keyboard in a headless Chromium."""
import os
import shutil
import unittest

from harness import COLORS, Case, layer, tileset, tmx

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
class ReportPage(Case):
    def setUp(self):
        """Of 500 cases, 499 have the middle cell of 3 x 3 changed."""
        super().setUp()
        tiles = tileset(self.write_png("tiles.png", "/".join(["1" * 8 + "2" * 8] * 8)), (8, 8))
        for name in ("same.tmx", "town.tmx"):
            self.write(name, tmx((3, 3), (8, 8), tiles, layer([[1] * 3] * 3)))
        names = [MARKUP_NAME, *(f"town{number:03}" for number in range(498))]
        self.write("golden.json", {"version": 1, "cases": [
            {"name": "0-same", "input": "same.tmx"},
            *({"name": name, "input": "town.tmx"} for name in names)]})
        self.rastile("golden", "update")
        self.write("town.tmx", tmx((3, 3), (8, 8), tiles, layer([[1] * 3, [1, 2, 1], [1] * 3])))
        self.rastile("golden", "check", status=1)
        # Alone in its folder, the page has nothing else to lean on.
        page = shutil.move(self.path("golden-report/report.html"), self.path("alone/report.html"))
        self.browser = start_browser()
        self.addCleanup(self.browser.quit)
        self.browser.get(page.as_uri())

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

    def check_list(self):
        self.assertEqual(self.find("#totals").text, "499 failed, 1 passed")
        self.assertEqual(self.find("#name").text, MARKUP_NAME)
        self.assertIn("0-same", self.find("#list li:last-child").get_attribute("textContent"))
        self.press("jjk")
        self.assertEqual(self.find("#name").text, "town000")
        self.press("/", "wn49", Keys.ENTER)
        self.assertEqual(self.browser.execute_script(
            "return document.querySelectorAll('#list li:not([hidden])').length"), 8)
        self.find("#list li[title=town493]").click()
        self.assertEqual(self.find("#command").text,
                         "rastile golden accept ./golden.json --filter town493")
        self.press("/", Keys.ESCAPE)
        self.assertEqual(self.browser.execute_script(
            "return document.querySelectorAll('#list li[hidden]').length"), 0)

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
            "(7, 12)", "expected rgba(98, 21, 107, 255)", "actual   rgba(98, 21, 107, 255)"])
        self.press(Keys.ARROW_RIGHT, Keys.ARROW_RIGHT)
        self.assertEqual(self.color_at(0.5), MAGENTA)

    def test_reviewing_a_large_report(self):
        self.check_list()
        self.check_views()
        self.check_zoom_and_pointer()
        paper = self.find("body").value_of_css_property("background-color")
        self.find("#theme").click()
        self.assertNotEqual(self.find("body").value_of_css_property("background-color"), paper)
        self.assertEqual(self.browser.title, "Golden images: 499 of 500 failed")
        self.assertEqual(self.browser.get_log("browser"), [])


if __name__ == "__main__":
    unittest.main()
