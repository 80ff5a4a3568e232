"""The shipped platformer, played in Chromium from a server that sends no special headers."""
import base64
import functools
import gzip
import http.server
import io
import shutil
import threading
import time
import zipfile

import numpy as np
from PIL import Image
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.ui import WebDriverWait

from builds import SOURCE
from shipped import Case, main
from report_page_test import start_browser

PROMPT = (255, 200, 56)
# Lets a test hear what reaches the speakers, and plug in a gamepad.
PROBES = """
    const { connect } = AudioNode.prototype;
    AudioNode.prototype.connect = function (target) {
        connect.call(this, window.ear = this.context.createAnalyser());
        return connect.call(this, target);
    };
    window.pad = null;
    navigator.getGamepads = () => [pad];
"""


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


class Web(Case):
    def setUp(self):
        super().setUp()
        with zipfile.ZipFile(SOURCE / "build/ship/web/platformer.zip") as files:
            files.extractall(self.folder)
        server = http.server.ThreadingHTTPServer(
            ("127.0.0.1", 0), functools.partial(QuietHandler, directory=self.folder))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        self.site = f"http://127.0.0.1:{server.server_port}"
        self.browser = start_browser()
        self.addCleanup(self.browser.quit)
        self.js = self.browser.execute_script
        self.before_load(PROBES)

    def before_load(self, script):
        self.browser.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": script})

    def use_screen(self, width, height, ratio, touch=False):
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
            "width": width, "height": height, "deviceScaleFactor": ratio, "mobile": touch})
        self.browser.execute_cdp_cmd("Emulation.setTouchEmulationEnabled",
                                     {"enabled": touch, "maxTouchPoints": 5})

    def wait(self, condition):
        return WebDriverWait(self.browser, 60, 0.05).until(lambda _: condition())

    def text_of(self, element):
        return self.browser.find_element("id", element).text

    def frame(self):
        url = self.js("return canvas.width ? canvas.toDataURL() : null")
        return self.picture(base64.b64decode(url.split(",")[1])) if url else np.zeros((180, 320, 3))

    def picture(self, png):
        return np.asarray(Image.open(io.BytesIO(png)).convert("RGB"))

    def screenshot(self, name):
        png = self.browser.get_screenshot_as_png()
        (SOURCE / f"build/kit-web/{name}.png").write_bytes(png)
        return self.picture(png)

    def is_on_title(self):
        return (self.frame()[160:176] == PROMPT).all(2).sum() > 200

    def open_game(self):
        self.browser.get(self.site)
        self.wait(self.is_on_title)

    def wait_for_play(self):
        self.wait(lambda: not self.is_on_title())
        time.sleep(1.5)

    def assert_scrolls(self):
        before = self.frame()
        self.wait(lambda: (self.frame()[120:] != before[120:]).any(2).mean() > 0.3)

    def press(self, *keys):
        """Gives the game a few frames to act on each."""
        for key in keys:
            ActionChains(self.browser).send_keys(key).perform()
            for _ in range(3):
                self.browser.execute_async_script("requestAnimationFrame(arguments[0])")

    def saves(self):
        return self.js("return Object.values(localStorage).join()")

    def touch(self, *actions):
        """Puts a finger on each of these controls, and lifts all others."""
        boxes = [self.browser.find_element("css selector", f"[data-action={action}]").rect
                 for action in actions]
        self.browser.execute_cdp_cmd("Input.dispatchTouchEvent", {
            "type": "touchStart" if actions else "touchEnd",
            "touchPoints": [{"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2,
                             "id": number} for number, box in enumerate(boxes)]})

    def test_the_code_is_small(self):
        size = sum(len(gzip.compress(file.read_bytes()))
                   for pattern in ("*.wasm", "*.js") for file in self.folder.glob(pattern))
        self.assertLessEqual(size, 1_200_000)

    def test_it_is_played_by_keys_and_its_save_outlasts_a_reload(self):
        self.use_screen(801, 500, 1.5)
        self.open_game()
        self.assertEqual(self.browser.title, "Foxlight")
        first_title = self.frame()
        # Escape does not quit, and the debug key that pauses does nothing.
        self.press(Keys.ESCAPE, Keys.SPACE)
        self.wait_for_play()
        ActionChains(self.browser).send_keys(Keys.F6).key_down(Keys.RIGHT).perform()
        self.assert_scrolls()
        ActionChains(self.browser).key_up(Keys.RIGHT).send_keys("p").perform()
        self.wait(lambda: (self.frame() == (time.sleep(0.3) or self.frame())).all())
        # 1202 x 750 device pixels hold the frame three times, centred.
        shown = self.screenshot("keys")[105:105 + 540, 121:121 + 960]
        self.assertTrue((shown == self.frame().repeat(3, 0).repeat(3, 1)).all())

        self.open_game()
        self.assertIn('"runs": 1', self.saves())
        white = [(frame[136:148] > 200).all(2).sum() for frame in (first_title, self.frame())]
        self.assertGreater(white[1], white[0] + 40)
        self.screenshot("reloaded")
        self.press(Keys.SPACE)
        self.wait(lambda: '"runs": 2' in self.saves())

    def test_a_name_is_typed(self):
        self.open_game()
        # The name is the first of the options. Z and Space are also the keys that pick a row.
        self.press("p")
        self.wait(lambda: not self.is_on_title())
        self.press(Keys.RETURN)
        self.wait(lambda: self.js("return document.activeElement.id") == "typing")
        self.press("Z", "o", "x", Keys.BACKSPACE)
        # As from a dead key or an input method.
        self.browser.execute_cdp_cmd("Input.imeSetComposition",
                                     {"text": "¨", "selectionStart": 1, "selectionEnd": 1})
        self.browser.execute_cdp_cmd("Input.insertText", {"text": "ë"})
        self.press(Keys.SPACE, "P", Keys.RETURN)
        self.screenshot("typed")
        self.assertIn('"name": "Zoë P"', self.saves())

    def test_it_is_played_by_touch(self):
        for name, size in ("upright", (375, 667)), ("sideways", (844, 390)):
            self.use_screen(*size, 2, touch=True)
            self.open_game()
            self.touch("jump")
            self.touch()
            self.wait_for_play()
            self.touch("right", "jump")
            self.assert_scrolls()
            self.screenshot(name)
            self.touch()
            self.assertEqual(self.browser.find_elements("css selector", ".held"), [])

    def test_it_is_played_by_gamepad(self):
        self.open_game()
        self.js("""
            pad = {id: "Pad", index: 0, connected: true, mapping: "standard", timestamp: 1,
                   axes: [0, 0, 0, 0],
                   buttons: Array.from({length: 17}, () => ({pressed: false, value: 0}))};
            dispatchEvent(Object.assign(new Event("gamepadconnected"), {gamepad: pad}));""")
        time.sleep(0.5)
        self.js("pad.buttons[0] = {pressed: true, value: 1}; ++pad.timestamp")
        self.wait_for_play()
        for travel in 0.1, 1:
            self.js(f"pad.axes[0] = {travel}; ++pad.timestamp")
            time.sleep(0.3)
        self.assert_scrolls()

    def test_tracker_music_follows_the_first_gesture_and_all_pauses_when_hidden(self):
        self.open_game()
        self.press("q")
        pitches = set()

        def hear():
            levels = self.js("""const levels = new Uint8Array(ear.frequencyBinCount);
                                ear.getByteFrequencyData(levels);
                                return [...levels];""")
            if max(levels) > 100:
                pitches.add(int(np.argmax(levels)))
            return len(pitches) > 2

        self.wait(hear)
        hide = """Object.defineProperty(document, "hidden", {value: %s, configurable: true});
                  document.dispatchEvent(new Event("visibilitychange"));"""
        self.js(hide % "true")
        self.wait(lambda: self.js("return ear.context.state") == "suspended")
        still = self.frame()
        time.sleep(1)
        self.assertTrue((self.frame() == still).all())
        self.js(hide % "false")
        self.wait(lambda: (self.frame() != still).any())

    def test_it_fills_the_screen(self):
        self.open_game()
        self.browser.find_element("id", "fullscreen").click()
        self.wait(lambda: self.js("return document.fullscreenElement !== null"))

    def test_keys_do_not_scroll_the_page_around_it(self):
        self.write("host.html", '<body style="height: 5000px">'
                                '<iframe src="index.html" width="640" height="360"></iframe>')
        self.browser.get(f"{self.site}/host.html")
        self.browser.switch_to.frame(0)
        self.wait(self.is_on_title)
        self.browser.find_element("id", "canvas").click()
        self.press(Keys.DOWN, Keys.SPACE, Keys.DOWN)
        self.wait_for_play()
        self.assertEqual(self.js("return parent.scrollY"), 0)

    def test_it_says_that_it_cannot_save_and_plays_on(self):
        for cause, script in (
                ("full", """Storage.prototype.setItem = () => {
                                throw new DOMException("", "QuotaExceededError"); }"""),
                ("turned off", """Object.defineProperty(window, "localStorage", {get() {
                                      throw new DOMException("", "SecurityError"); }})""")):
            self.before_load(script)
            self.open_game()
            self.press(Keys.SPACE)
            self.wait(lambda: cause in self.text_of("notice"))
            self.wait_for_play()
            self.screenshot("unsaved")
            ActionChains(self.browser).key_down(Keys.RIGHT).perform()
            self.assert_scrolls()
            ActionChains(self.browser).key_up(Keys.RIGHT).perform()

    def test_a_failure_is_readable(self):
        assets = self.path("game.data")
        assets.write_bytes(assets.read_bytes().replace(b"<map ", b"<<<< "))
        self.browser.get(self.site)
        self.wait(lambda: "coast.tmx" in self.text_of("details"))
        self.screenshot("failed")
        shutil.move(assets, self.path("elsewhere"))
        self.browser.get(self.site)
        self.wait(lambda: "game.data" in self.text_of("details"))
        self.browser.get(self.path("index.html").as_uri())
        self.wait(lambda: "web server" in self.text_of("details"))


if __name__ == "__main__":
    main()
