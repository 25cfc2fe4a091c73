"""Touches in Chromium at chosen points and times."""

import time

BUTTON_CENTRE_SCRIPT = """(() => {
  const button = [...document.querySelectorAll('button:enabled')].find((button) => button.offsetParent
    && !button.closest('[inert]') && (button.ariaLabel ?? button.textContent) === arguments[0]);
  const box = button?.getBoundingClientRect();
  return box && [box.left + box.width / 2, box.top + box.height / 2];
})()"""
LABEL_AT_POINT_SCRIPT = """(() => {
  const button = document.elementFromPoint(...arguments[0]).closest('button');
  return button && (button.ariaLabel ?? button.textContent);
})()"""


class TouchDriver:
    """Stamps each touch itself, so that the gap between two taps does not depend on the machine's load."""

    def __init__(self, phone):
        self._phone = phone
        self._timestamp = time.time()

    def find_centre(self, label):
        return self._phone.wait_until(lambda: self._phone.evaluate_script(BUTTON_CENTRE_SCRIPT, label))

    def tap_point(self, point, delay=1.0):
        self._timestamp += delay
        for kind, points in (("touchStart", [{"x": point[0], "y": point[1]}]), ("touchEnd", [])):
            self._phone.run_devtools_command(
                "Input.dispatchTouchEvent", type=kind, touchPoints=points, timestamp=self._timestamp
            )

    def press_button(self, label):
        self.tap_point(self.find_centre(label))

    def tap_twice(self, point, replacement):
        """Make the second tap once the button labelled `replacement` is under `point`."""
        self.tap_point(point)
        self.find_centre(replacement)
        assert self._phone.evaluate_script(LABEL_AT_POINT_SCRIPT, point) == replacement, (
            point,
            self.find_centre(replacement),
        )
        self.tap_point(point, delay=0.15)
