"""The video that keeps the screen on, in Chromium. Whether a real screen obeys it is not tested."""

from tests.euchre_qt.web.support import open_browser_or_skip

RECORD_VIDEO_SCRIPT = """
window.rewindCount = 0;
const play = HTMLMediaElement.prototype.play;
HTMLMediaElement.prototype.play = function () {
  window.video = this;
  this.onseeked = () => rewindCount++;
  return play.call(this);
};
"""
PROPERTIES_SCRIPT = """({ paused: video.paused, muted: video.muted, loop: video.loop,
  hasPicture: video.videoWidth > 0, hasAudio: video.webkitAudioDecodedByteCount > 0 })"""


def test_video_plays_only_while_page_is_at_table(network, table):
    with open_browser_or_skip("chromium") as phone:
        phone.run_devtools_command("Page.addScriptToEvaluateOnNewDocument", source=RECORD_VIDEO_SCRIPT)
        phone.driver.get(table.info.phone_url)
        phone.type_text("Your name", "Bea")
        assert phone.evaluate_script("window.video") is None
        phone.press_button("Join")
        phone.wait_until(lambda: phone.evaluate_script("rewindCount >= 2"))
        expected = {"paused": False, "muted": False, "loop": False, "hasPicture": True, "hasAudio": True}
        assert phone.evaluate_script(PROPERTIES_SCRIPT) == expected
        phone.press_button("Menu")
        phone.press_button("Leave")
        phone.wait_for_text("You have left the table")
        assert phone.evaluate_script("video.paused")
        assert phone.driver.get_log("browser") == []
