"""Every state of the page, at every size. EUCHRE_QT_SCREENSHOTS=directory saves screenshots."""

import asyncio
import os
import socket

import pytest
from selenium.webdriver import Keys

from euchre_qt.session.config import PlayerSetup
from euchre_qt.session.loop_thread import LoopThread
from euchre_qt.web import assets
from euchre_qt.web.event_stream import EventStream
from euchre_qt.web.server import PageServer
from net.protocol import limits
from net.protocol.replies import ChatMessage
from tests.engine.support import apply_moves
from tests.euchre_qt.presenter.deals import LEADING
from tests.euchre_qt.ui.room import test_table_states as window
from tests.euchre_qt.web import accessibility
from tests.euchre_qt.web.page_states import (
    TABLE_STATES,
    TV_STAGES,
    UNJOINED_STATES,
    build_message_after,
    build_tv_message,
    record_tv_updates,
)
from tests.euchre_qt.web.support import open_browser_or_skip
from tests.euchre_qt.web.touch_driver import TouchDriver
from tools.browsers import ACTION_SELECTOR, VIEWPORT_SIZES

TV_SIZES = {
    "TV": VIEWPORT_SIZES["TV"],
    "small TV": (960, 540),
    "tablet, sideways": VIEWPORT_SIZES["tablet, sideways"],
}
UNREACHABLE_CONTROLS_SCRIPT = """(() => {
  const top = [...document.querySelectorAll('.sheet')].pop() ?? document.querySelector('#page');
  const findVisible = (selector) =>
    [...top.querySelectorAll(selector)].filter((node) => node.checkVisibility({ visibilityProperty: true }));
  const isZoomed = Math.min(innerWidth, innerHeight) < 200;  // 24px are then 48 on the screen
  const missing = [...document.images].filter((node) => !node.naturalWidth);
  const faults = missing.map((node) => `${node.src} is missing`);
  for (const node of findVisible('button, h1, h2, p, .plate, .contract, .reminder, .prompt, .scoreboard')) {
    const { left, right } = node.getBoundingClientRect();
    if (left < -1 || right > innerWidth + 1) faults.push(`"${node.textContent}" is off the screen`);
  }
  for (const node of findVisible('button:enabled')) {
    const name = node.ariaLabel ?? node.textContent;
    if (!name) faults.push(`${node.outerHTML} has no name`);
    if (node.closest('.body, .explanation, .claims, .compact :is(.sheet, #welcome)')) continue;  // scrolls
    const { left, top, width, height } = node.getBoundingClientRect();
    const topmost = document.elementFromPoint(left + width / 2, top + height / 2);
    if (!node.contains(topmost)) faults.push(`"${name}" is covered`);
    if (Math.min(width, height) < (isZoomed ? 24 : 36)) faults.push(`"${name}" is too small for a thumb`);
  }
  return faults;
})()"""
OVERLAPS_SCRIPT = """(() => {
  const findVisible = (selector) =>
    [...document.querySelectorAll(selector)].filter((node) => node.offsetParent);
  const faceUp = findVisible('.card')
    .filter((card) => /cards.[789TJQKAB]/.test(card.querySelector('img').src));
  const pairs = [
    [findVisible('.hint, .prompt, .turn-text'), faceUp, 0.1],
    [findVisible('.prompt, .turn-text'), findVisible('.contract, .reminder, .name, .badges'), 0],
    [findVisible('.notice, .hint'), findVisible('.contract .disc'), 0.2],
    [findVisible('#join-code'), findVisible('.card, .plate, #side, #panel .sheet, #lobby > .body')
      .filter((node) => node.id !== 'side' || !document.querySelector('.with-panel')), 0],
    [findVisible('.screen .spectator :is(.notice, .bubble:not(.call))'),
      findVisible('.plate, .card, #panel .sheet, #join-code'), 0],
    [findVisible('.screen #audience'), findVisible('.name, .badges span'), 0],
    [findVisible('#panel .sheet'), findVisible('#tools button'), 0],
    [findVisible('#tools button'), findVisible('.scoreboard .side'), 0],
  ];
  const getOverlap = (a, b) => Math.max(0, Math.min(a.right, b.right) - Math.max(a.left, b.left) - 1)
    * Math.max(0, Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) - 1);
  return pairs.flatMap(([uppers, lowers, share]) => uppers.flatMap((upper) => lowers.flatMap((lower) => {
    const box = lower.getBoundingClientRect();
    const isCovered = getOverlap(upper.getBoundingClientRect(), box) > share * box.width * box.height;
    return isCovered ? [`${upper.className} covers ${lower.className}`] : [];
  })));
})()"""
# With no room for both, a hint covers the trick until it is closed.
ENLARGED_OVERLAPS_SCRIPT = f"{OVERLAPS_SCRIPT}.filter((fault) => !fault.startsWith('hint box covers card'))"
CLIPPED_CONTENT_SCRIPT = """[...(document.querySelector('.sheet') ?? document)
  .querySelectorAll('.body, #scoresheet, #audience, .scoreboard, .side-names, td, th, th span, strong, '
    + '.caller, .turn-text, .turn-text span, .chat-lines'), ...document.querySelectorAll('#tv-notices')]
  .filter((node) => node.scrollHeight > node.clientHeight + 1 || node.scrollWidth > node.clientWidth + 1
    || (node.matches('td') && !node.offsetParent))
  .map((node) => `"${node.textContent.slice(0, 30)}" is cut off`)"""


class OneMessageServer(PageServer):
    message = None

    async def _handle_stream(self, request):
        response = EventStream(request, {})
        self._connections.cancel_idle_timer(request.protocol)
        await response.prepare(request)
        await response.send_event(self.message)
        while True:
            await asyncio.sleep(2)
            await response.send_event({})


@pytest.fixture(scope="module")
def show_message(network, tmp_path_factory):
    """A function that opens the page in a browser, and sends it one message."""
    setup = PlayerSetup(tmp_path_factory.mktemp("data"), "Host")
    is_drawn = """document.querySelector('#welcome[hidden], #welcome .box')
        && [...document.images].every(node => node.complete)"""

    def show_message(message, path=""):
        OneMessageServer.message = message
        phone.driver.get("http://{}:{}/{}".format(*listener.getsockname(), path))
        phone.wait_until(lambda: phone.evaluate_script(is_drawn))
        return phone

    with socket.create_server(("10.77.0.3", 0)) as listener, open_browser_or_skip("chromium") as phone:
        listener.setblocking(False)
        thread = LoopThread(lambda: OneMessageServer(None, setup).serve_forever(listener), "server")
        thread.start()
        yield show_message
        thread.stop(2)


def find_layout_faults(
    phone, state, sizes=VIEWPORT_SIZES, checks=(UNREACHABLE_CONTROLS_SCRIPT, OVERLAPS_SCRIPT)
):
    faults = []
    directory = os.environ.get("EUCHRE_QT_SCREENSHOTS")
    for name, (width, height) in sizes.items():
        phone.resize_viewport(width, height, 2 if directory and width < 600 else 1)
        phone.evaluate_script("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
        if directory:
            phone.driver.save_screenshot(f"{directory}/page {state}, {name}.png")
        faults += [f"{name}: {fault}" for check in checks for fault in phone.evaluate_script(check)]
    return "\n".join(faults + [entry["message"] for entry in phone.driver.get_log("browser")])


def assert_state_is_usable(phone, state):
    """Check every size, then zoom, a large font, forced colours and WCAG, all on one page load."""
    checks = (UNREACHABLE_CONTROLS_SCRIPT, accessibility.CRAMPED_HINT_SCRIPT)
    enlarged_checks = (*checks, accessibility.SMALL_CONTENT_SCRIPT, ENLARGED_OVERLAPS_SCRIPT)
    faults = [find_layout_faults(phone, state, checks=(*checks, OVERLAPS_SCRIPT))]
    faults.append(find_layout_faults(phone, state, {"short phone, sideways": (568, 270)}, checks))
    faults.append(find_layout_faults(phone, state, accessibility.ZOOMED_SIZES, enlarged_checks))
    with accessibility.use_browser_font_size(phone, 24):
        faults.append(find_layout_faults(phone, state, accessibility.LARGE_FONT_SIZES, enlarged_checks))
    with accessibility.use_forced_colours(phone):
        sizes = {"forced colours": VIEWPORT_SIZES["small phone"]}
        faults.append(find_layout_faults(phone, state, sizes, [accessibility.BLANK_SYMBOLS_SCRIPT]))
    assert "\n".join(filter(None, faults)) == ""
    assert accessibility.find_wcag_violations(phone) == []


@pytest.mark.parametrize("state", TABLE_STATES)
def test_table_state_has_visible_cards_and_reachable_buttons(show_message, state):
    assert_state_is_usable(show_message(build_message_after(TABLE_STATES[state])), state)


@pytest.mark.parametrize("state", UNJOINED_STATES)
def test_unjoined_state_fits_screen(show_message, state):
    assert_state_is_usable(show_message(UNJOINED_STATES[state]), state)


def test_join_form_with_60_people_shows_name_field_and_scrolls_to_last(show_message):
    phone = show_message(UNJOINED_STATES["60 known people"])
    phone.resize_viewport(*VIEWPORT_SIZES["small phone"])
    is_visible = """(({ top, bottom }) => top >= 0 && bottom <= innerHeight)(
        [...document.querySelectorAll(arguments[0])].pop().getBoundingClientRect())"""
    assert phone.evaluate_script(is_visible, "#welcome form")
    phone.evaluate_script("document.querySelector('#welcome').scrollTo(0, 1e6)")
    assert phone.evaluate_script(is_visible, ".claims button")


def test_toolbar_buttons_have_accessible_names(show_message):
    phone = show_message(build_message_after(TABLE_STATES["round one"]))
    assert [button.accessible_name for button in phone.query_all("#tools button")][-2:] == ["Chat", "Menu"]


def test_menu_fits_screen(show_message):
    phone = show_message(build_message_after(TABLE_STATES["round one"]))
    phone.press_button("Menu")
    assert_state_is_usable(phone, "menu")


@pytest.mark.parametrize(("path", "advice"), [("", "scan the code"), ("tv", "open the address")])
def test_lost_connection_hides_stale_text_and_shows_advice(show_message, path, advice):
    phone = show_message(build_message_after(TABLE_STATES["refusal and notice"]), path)
    phone.evaluate_script(
        "import(document.querySelector('script').src.replace('main', 'screen'))"
        ".then((module) => module.showDisconnected())"
    )
    assert advice in phone.text
    assert "Your turn" not in phone.text and "dealt again" not in phone.text
    assert find_layout_faults(phone, f"lost {path}".strip(), checks=[OVERLAPS_SCRIPT]) == ""


@pytest.mark.parametrize("stage_name", TV_STAGES)
@pytest.mark.parametrize("people_count", [6, limits.MAX_PRESENT - 1])
def test_tv_layout_needs_no_scrolling(show_message, people_count, stage_name):
    tv = show_message(build_tv_message(people_count, stage_name), "tv")
    assert (
        find_layout_faults(
            tv,
            f"on a TV, {stage_name} of {people_count}",
            TV_SIZES,
            (OVERLAPS_SCRIPT, CLIPPED_CONTENT_SCRIPT),
        )
        == ""
    )
    assert accessibility.find_wcag_violations(tv) == []
    (code,) = tv.query_all("#join-code img")
    assert code.get_property("naturalWidth") > 0
    assert (code.size["width"] > tv.evaluate_script("innerWidth") / 7) == (stage_name != "trick")


@pytest.mark.parametrize(("stage_name", "line_count"), [("trick", 3), ("later lobby", 3), ("game over", 1)])
def test_tv_shows_whole_chat_lines_clear_of_players(show_message, stage_name, line_count):
    update = record_tv_updates(6)[stage_name]
    authors = [update.seats[1].member, update.seats[2].member, update.room.waiting_members[0]]
    text = ("Who led that? " * 20)[: limits.MAX_CHAT_LENGTH - 1] + "!"
    messages = [
        ChatMessage(number=number, member_id=author.id, name=author.name, text=text)
        for number, author in enumerate(authors[:line_count])
    ]
    tv = show_message(build_tv_message(6, stage_name, *messages), "tv")
    checks = (OVERLAPS_SCRIPT, CLIPPED_CONTENT_SCRIPT)
    assert find_layout_faults(tv, f"chat on a TV, {stage_name}", TV_SIZES, checks) == ""
    assert tv.text.count(text) == line_count


def test_tv_names_players_of_each_colour(show_message):
    names = [seat.name for seat in record_tv_updates(6)["trick"].seats]
    tv = show_message(build_tv_message(6, "trick"), "tv")
    tv.resize_viewport(*TV_SIZES["small TV"])
    sides = [side.text.splitlines()[:3] for side in tv.query_all(".scoreboard .side")]
    assert sides == [["GOLD", *names[0::2]], ["BLUE", *names[1::2]]]
    tv = show_message(build_tv_message(6, "first lobby"), "tv")
    assert [detail.text.split()[0] for detail in tv.query_all(".seats small")] == ["Gold", "Blue"] * 2


@pytest.mark.parametrize(
    ("module_source", "expected"),
    [(b"future ?! syntax", "too old"), (b"new FutureObserver()", "too old"), (None, "did not finish")],
)
def test_startup_failure_shows_its_cause(show_message, monkeypatch, module_source, expected):
    """`module_source` is appended to a module. None makes that module a 404."""
    page_files = assets._load_page_files() | {"revision": repr(module_source).encode()}
    original_source = page_files.pop("fit.js")
    if module_source:
        page_files["fit.js"] = original_source + module_source
    monkeypatch.setattr(assets, "_load_page_files", lambda: page_files)
    monkeypatch.setattr(assets, "get_version", assets.get_version.__wrapped__)
    monkeypatch.setattr(assets, "load_asset", assets.load_asset.__wrapped__)
    tv = show_message(UNJOINED_STATES["join form"], "tv")
    tv.driver.get_log("browser")  # discards the expected error
    assert expected in tv.text
    assert find_layout_faults(tv, expected, {"small TV": TV_SIZES["small TV"]}) == ""


def test_successful_startup_shows_no_error(show_message):
    phone = show_message(build_message_after(TABLE_STATES["lobby"]))
    assert phone.query_all("#welcome [role=alert]") == []


def test_take_back_prompt_replaces_turn_text_for_spectator(show_message):
    text = show_message(build_message_after(TABLE_STATES["watching a take-back"])).text
    assert "asks for the ace of clubs back" in text and "turn" not in text


def test_chat_field_applies_host_length_limit(show_message):
    message = build_message_after(TABLE_STATES["lobby"])
    message["changes"].append([["display", "chat", "length"], 5])
    phone = show_message(message)
    phone.type_text("Say something", "Hello there")
    assert phone.evaluate_script("document.activeElement.value") == "Hello"


def test_card_press_posts_gesture_even_if_disabled(show_message):
    phone = show_message(build_message_after(TABLE_STATES["large indices in four colours"]))
    phone.resize_viewport(*VIEWPORT_SIZES["large phone"])
    phone.evaluate_script(
        "(window.posts = [], window.fetch = async (_, { body }) => posts.push(JSON.parse(body)), 0)"
    )
    (legal,) = phone.query_all(ACTION_SELECTOR)
    assert (legal.get_attribute("data-action"), legal.accessible_name) == ("Kc", "king of clubs")
    legal.click()
    legal.send_keys(Keys.ENTER)
    phone.query_all('.strip[data-key="Jh"]')[0].click()
    posts = phone.wait_until(lambda: phone.evaluate_script("posts.length === 3 && posts"))
    assert [(post["press"], post["gesture"]) for post in posts] == [
        ("0/Kc", "tap"),
        ("0/Kc", "click"),
        ("0/Jh", "tap"),
    ]
    assert "played the ace of clubs" in phone.evaluate_script(
        "document.querySelector('#face-up').textContent"
    )


def test_tap_on_last_trick_does_not_reach_hint_beneath(show_message):
    game = apply_moves(LEADING, "Jh,9h,Th,Kh")
    phone = show_message(
        build_message_after(
            [window.build_table_update(game, room=window.HINTS), window.show_hint, "last-trick"]
        )
    )
    phone.resize_viewport(360, 640, 1)
    phone.evaluate_script(
        "(window.posts = [], window.fetch = async (_, { body }) => posts.push(JSON.parse(body)), 0)"
    )
    hidden_point = """(() => {
      const { left, right, top, bottom } = document.querySelector('.last-trick').getBoundingClientRect();
      for (let y = top + 4; y < bottom; y += 4) for (let x = left + 4; x < right; x += 4)
        if (document.elementsFromPoint(x, y).some((hit) => hit.matches('.hint .moves button'))) return [x, y];
    })()"""
    point = phone.evaluate_script(hidden_point)
    assert point, "the panel must hide a move for this to test anything"
    TouchDriver(phone).tap_point(point)
    assert phone.wait_until(lambda: phone.evaluate_script("posts.map((post) => post.press)")) == ["put-down"]


def test_swap_hint_draws_every_suit_as_pip(show_message):
    chip = show_message(build_message_after(TABLE_STATES["hint on a swap"])).query_all(".moves .chip")[0]
    suits = [pip.get_attribute("data-suit") for pip in chip.find_elements("css selector", ".pip")]
    assert (chip.get_property("textContent"), suits) == ("9910", ["c", "d", "c"])


def get_font_size(phone, selector):
    script = "parseFloat(getComputedStyle(document.querySelector(arguments[0])).fontSize)"
    return phone.evaluate_script(script, selector)


@pytest.mark.parametrize("percent", [125, 150, 200])
def test_text_size_setting_scales_sheets_fully_and_table_up_to_150_percent(show_message, percent):
    def measure_text(*presses):
        phone = show_message(build_message_after([*TABLE_STATES["settings"], *presses]))
        assert find_layout_faults(phone, f"text at {percent}%", {"phone": (390, 664)}) == ""
        return get_font_size(phone, ".setting strong"), get_font_size(phone, ".name strong")

    sheet_size, table_size = measure_text()
    scaled_sizes = measure_text(f"text_scale/{percent}")
    expected = (sheet_size * percent / 100, table_size * min(percent, 150) / 100)
    assert scaled_sizes == pytest.approx(expected, rel=0.02)


def test_browser_font_size_scales_table(show_message):
    message = build_message_after(TABLE_STATES["round one"])
    phone = show_message(message)
    phone.resize_viewport(390, 664, 1)
    default_size = get_font_size(show_message(message), ".prompt")
    with accessibility.use_browser_font_size(phone, 24):
        assert get_font_size(show_message(message), ".prompt") == pytest.approx(1.5 * default_size, rel=0.02)


def test_talkback_press_needs_no_confirmation(show_message):
    """The event has the fields of the click that Chromium synthesizes for an accessibility action."""
    phone = show_message(build_message_after(TABLE_STATES["large indices in four colours"]))
    phone.evaluate_script(
        "(window.posts = [], window.fetch = async (_, { body }) => posts.push(JSON.parse(body)), 0)"
    )
    phone.evaluate_script(
        """document.querySelector(arguments[0]).dispatchEvent(
            new PointerEvent('click', { bubbles: true, detail: 1, buttons: 1, pointerType: 'mouse' }))""",
        ACTION_SELECTOR,
    )
    (post,) = phone.wait_until(lambda: phone.evaluate_script("posts"))
    assert (post["press"], post["gesture"], post["pointer"]) == ("0/Kc", "click", None)
