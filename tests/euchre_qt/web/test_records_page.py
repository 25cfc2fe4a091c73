"""A phone's games, rating and drills in Chromium. EUCHRE_QT_SCREENSHOTS=directory saves screenshots."""

import pytest

from net.protocol.requests import Start
from tests.euchre_qt.web import accessibility
from tests.euchre_qt.web.support import open_browser_or_skip
from tests.euchre_qt.web.test_page_states import find_layout_faults
from tools.browsers import ACTION_SELECTOR
from tools.drivers.stored_data import store_evening, store_guest_game

pytestmark = pytest.mark.usefixtures("normal_priority")

SIZES = {"small phone": (320, 568), "phone": (390, 664), "small phone, sideways": (568, 320)}
NAME = "Margaret-Anne"
OVERFLOW_SCRIPT = """[...document.querySelectorAll('.records, .records-body, .records .box, .records button')]
  .filter((node) => node.scrollWidth > node.clientWidth + 1 && !node.closest('.slot'))
  .map((node) => `${node.className} "${node.textContent}" overflows sideways`)"""
LOADED_FILES_SCRIPT = "performance.getEntriesByType('resource').map(({ name }) => name).join()"


@pytest.fixture(scope="module")
def phone(network):
    with open_browser_or_skip("chromium") as phone:
        yield phone


@pytest.fixture
def joined_table(phone, table, data_dir):
    phone.resize_viewport(*SIZES["phone"], 1)
    phone.join_table(table.info.phone_url, NAME)
    members = table.wait_for_update(lambda update: len(update.room.members) == 2).room.members
    for seed in (1, 2):
        store_guest_game(data_dir, f"game {seed}", members[-1].id, seed=seed, hand_count=4)
    return table


def open_records(phone):
    phone.press_button("Menu")
    phone.press_button("Your games")


def click_first(phone, selector):
    phone.wait_until(lambda: phone.query_all(selector))
    phone.evaluate_script("document.querySelector(arguments[0]).click()", selector)


def check_screen(phone, state, selector):
    phone.wait_until(lambda: phone.query_all(selector))
    phone.wait_until(lambda: phone.evaluate_script("[...document.images].every((image) => image.complete)"))
    name = f"records, {state}"
    faults = [find_layout_faults(phone, name, SIZES | accessibility.ZOOMED_SIZES, [OVERFLOW_SCRIPT])]
    with accessibility.use_browser_font_size(phone, 24):
        faults.append(find_layout_faults(phone, name, accessibility.LARGE_FONT_SIZES, [OVERFLOW_SCRIPT]))
    with accessibility.use_forced_colours(phone):
        sizes = {"forced colours": SIZES["small phone"]}
        faults.append(find_layout_faults(phone, name, sizes, [accessibility.BLANK_SYMBOLS_SCRIPT]))
    assert [*filter(None, faults), *accessibility.find_wcag_violations(phone)] == []
    phone.resize_viewport(*SIZES["phone"], 1)


def test_review_and_replay_load_on_first_use_and_fit_screen(phone, joined_table):
    assert "records" not in phone.evaluate_script(LOADED_FILES_SCRIPT)
    open_records(phone)
    check_screen(phone, "games", ".result")
    assert "records.css" in phone.evaluate_script(LOADED_FILES_SCRIPT)
    click_first(phone, ".records-row")
    phone.wait_for_text("You made")
    check_screen(phone, "review", ".chart-line")
    click_first(phone, "[data-press*='/mistake/']")
    check_screen(phone, "replay", ".study .explanation")
    phone.press_button("End of the hand")
    check_screen(phone, "end of hand", ".position-banner")
    phone.press_button("Step back")
    check_screen(phone, "full trick", ".position-centre .winning")
    phone.press_button("Back to the table")
    phone.wait_for_text("Rules")


def test_rating_drill_and_scores_fit_screen(phone, joined_table, data_dir):
    store_evening(data_dir, "evening", (NAME, "Bea", "Cy", "Di"))
    open_records(phone)
    phone.press_button("Rating")
    check_screen(phone, "rating", ".chart-line")
    phone.press_button("Drills")
    check_screen(phone, "drill", ".question")
    click_first(phone, f".records {ACTION_SELECTOR}")
    check_screen(phone, "verdict", ".study .explanation")
    phone.evaluate_script("document.querySelector('.records-body').scrollBy(0, 100)")
    phone.press_button("Next puzzle")
    check_screen(phone, "second drill", ".question")
    assert phone.evaluate_script("document.querySelector('.records-body').scrollTop") == 0
    phone.press_button("Scores")
    check_screen(phone, "scores", ".records .scoresheet")
    click_first(phone, ".records-row")
    check_screen(phone, "evening", ".records li")


def test_recall_covers_table_and_then_shows_cards(phone, joined_table):
    open_records(phone)
    phone.wait_for_text("Unfinished")
    phone.evaluate_script(
        """void new MutationObserver(() => {
          const topmost = document.elementFromPoint(20, innerHeight - 80);
          window.recallText ??= topmost.closest('.recall')?.textContent;
        }).observe(document.body, { childList: true })"""
    )
    joined_table.send(Start())
    assert phone.wait_until(lambda: phone.evaluate_script("window.recallText")) == "You are dealt in"
    phone.wait_until(lambda: len(phone.cards) >= 5 and not phone.query_all(".recall"))
    assert "Unfinished" not in phone.text
    assert phone.evaluate_script("document.querySelector('.strip').offsetWidth") > 20
