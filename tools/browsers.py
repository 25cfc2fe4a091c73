"""Real browsers on the phone page. `python -m tools.browsers URL` joins, and plays one whole game.

Chromium emulates a phone, with touch. WebKitGTK is the closest available engine to an iPhone's browser.
Run them inside a network namespace (tools/lan.py): browsers also contact their vendors' servers.
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from random import Random
from typing import Any

from selenium import webdriver
from selenium.common import exceptions
from selenium.webdriver.remote.webdriver import WebDriver

REQUIRED_PROGRAMS = {"chromium": ("chromium", "chromedriver"), "webkit": ("WebKitWebDriver", "Xvfb")}
VIEWPORT_SIZES = {
    "small phone": (320, 568),
    "small phone, sideways": (568, 320),
    "large phone": (412, 915),
    "large phone, sideways": (915, 412),
    "tablet": (768, 1024),
    "tablet, sideways": (1024, 768),
    "TV": (1920, 1080),
}
ACTION_SELECTOR = "button[data-action]:enabled"
FINAL_SCORE_SELECTOR = '[data-sheet="game-over"] .figure, #welcome .figure'
_TIMEOUT_SECONDS = 60
_DOUBLE_TAP_SECONDS = 0.4  # REPEAT_INTERVAL_MS in the page's taps.js
_STALE_ELEMENT_ERRORS = (
    exceptions.StaleElementReferenceException,
    exceptions.ElementClickInterceptedException,
    exceptions.ElementNotInteractableException,
)


def get_missing_browser_reason(kind: str) -> str | None:
    missing = [program for program in REQUIRED_PROGRAMS[kind] if not shutil.which(program)]
    return f"{' and '.join(missing)} must be installed (see docs/architecture.md)" if missing else None


class PhoneDriver:
    def __init__(self, driver: WebDriver, seed: int = 0) -> None:
        self.driver = driver
        self._rng = Random(seed)
        self.move_count = 0
        self._double_tap_deadline = 0.0

    def evaluate_script(self, expression: str, *arguments: object) -> Any:
        while True:
            with suppress(exceptions.StaleElementReferenceException):  # an element was removed meanwhile
                return self.driver.execute_script(f"return {expression}", *arguments)

    def run_devtools_command(self, command: str, **parameters: object) -> Any:
        return self.driver.execute_cdp_cmd(command, parameters)

    def resize_viewport(self, width: int, height: int, pixel_ratio: int = 2) -> None:
        """Set the viewport size. Chromium only."""
        size = {"width": width, "height": height, "deviceScaleFactor": pixel_ratio, "mobile": True}
        self.run_devtools_command("Emulation.setDeviceMetricsOverride", **size)

    def wait_until(self, predicate: Callable[[], Any]) -> Any:
        deadline = time.monotonic() + _TIMEOUT_SECONDS
        while not (result := predicate()):
            if time.monotonic() > deadline:
                raise TimeoutError(f"predicate was false for {_TIMEOUT_SECONDS} s; page text: {self.text}")
            time.sleep(0.05)
        return result

    def query_all(self, selector: str) -> list[Any]:
        return list(self.evaluate_script("[...document.querySelectorAll(arguments[0])]", selector))

    @property
    def text(self) -> str:
        return str(
            self.evaluate_script(
                "document.querySelector('#page').innerText + document.querySelector('#sheet').innerText"
            )
        )

    @property
    def cards(self) -> list[str]:
        return sorted(
            self.evaluate_script("[...document.querySelectorAll('.strip')].map(strip => strip.dataset.key)")
        )

    def wait_for_text(self, text: str) -> None:
        self.wait_until(lambda: text in self.text)

    def press_button(self, name: str) -> None:
        """Tap the button whose accessible name is `name`."""
        find_script = """[...document.querySelectorAll('button:enabled')].find(button => button.offsetParent
            && !button.closest('[inert]') && (button.ariaLabel ?? button.textContent) === arguments[0])"""
        self.wait_until(
            lambda: (
                time.monotonic() > self._double_tap_deadline
                and self._try_tap(self.evaluate_script(find_script, name))
            )
        )

    def type_text(self, label: str, text: str) -> None:
        find_script = """[...document.querySelectorAll('label')].find(label => label.offsetParent
            && label.textContent === arguments[0])?.control"""
        field = self.wait_until(lambda: self.evaluate_script(find_script, label))
        field.clear()
        field.send_keys(text)

    def join_table(self, url: str, name: str) -> None:
        self.driver.get(url)
        self.type_text("Your name", name)
        self.press_button("Join")
        self.wait_until(lambda: self.query_all("#welcome[hidden]"))

    def make_random_move(self) -> None:
        """Tap a random enabled action, if there is one. A selected card is played."""
        buttons = self.query_all(f"{ACTION_SELECTOR}.on") or self.query_all(ACTION_SELECTOR)
        if buttons and self._try_tap(self._rng.choice(buttons)):
            self.move_count += 1

    def play_until(self, is_done: Callable[[], Any]) -> None:
        while not self.wait_until(lambda: is_done() or self.query_all(ACTION_SELECTOR)) or not is_done():
            self.make_random_move()

    def play_game(self) -> list[int]:
        """Play to the end, and return the score as the page shows it, own side first."""
        self.play_until(lambda: self.query_all(FINAL_SCORE_SELECTOR))
        score_text = self.evaluate_script(
            "document.querySelector(arguments[0]).textContent", FINAL_SCORE_SELECTOR
        )
        return [int(points) for points in re.findall(r"\d+", score_text)]

    def _try_tap(self, button: Any) -> bool:
        with suppress(*_STALE_ELEMENT_ERRORS):
            if button:
                button.click()
                self._double_tap_deadline = time.monotonic() + _DOUBLE_TAP_SECONDS
                return True
        return False


def _start_chromium() -> WebDriver:
    options = webdriver.ChromeOptions()
    options.binary_location = str(shutil.which("chromium"))
    for argument in ("--headless", "--no-sandbox", "--no-proxy-server", "--disable-gpu"):
        options.add_argument(argument)
    metrics = {"width": 390, "height": 750, "pixelRatio": 1, "touch": True}
    options.add_experimental_option("mobileEmulation", {"deviceMetrics": metrics})
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    return webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver")))


def _start_webkit(stack: ExitStack) -> WebDriver:
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "600x900x24"]
    screen = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
    stack.callback(screen.terminate)
    assert screen.stdout
    env = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
    env |= {"DISPLAY": f":{screen.stdout.readline().strip()}", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    service = webdriver.WebKitGTKService(str(shutil.which("WebKitWebDriver")), env=env)
    driver = webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)
    driver.set_window_size(450, 800)
    return driver


@contextmanager
def open_phone(kind: str = "chromium", seed: int = 0) -> Iterator[PhoneDriver]:
    with ExitStack() as stack:
        driver = _start_chromium() if kind == "chromium" else _start_webkit(stack)
        stack.callback(driver.quit)
        yield PhoneDriver(driver, seed)


def main() -> None:
    parser = argparse.ArgumentParser(description="Join a table by its phones' address, and play a game.")
    parser.add_argument("url")
    parser.add_argument("--name", default="Ann")
    parser.add_argument("--browser", choices=REQUIRED_PROGRAMS, default="chromium")
    args = parser.parse_args()
    with open_phone(args.browser) as player:
        player.join_table(args.url, args.name)
        score = player.play_game()
        print(json.dumps({"event": "played", "score": score, "taps": player.move_count}), flush=True)


if __name__ == "__main__":
    main()
