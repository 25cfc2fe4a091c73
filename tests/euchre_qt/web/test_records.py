"""A phone's own games, rating and drills: a production host and its records' process, with scripted pages."""

import multiprocessing

import psutil
import pytest

from engine.rules import Rules
from euchre_qt.storage.evenings import load_evenings
from euchre_qt.storage.games import list_games
from euchre_qt.storage.ratings import load_rating_history
from euchre_qt.tasks import low_priority_process
from net.protocol import requests as ask
from net.protocol.options import TableOptions
from net.protocol.room import Stage
from tools.drivers.stored_data import store_evening, store_guest_game
from tools.scripted_page import iter_controls, wait_until

LOW_PRIORITY = low_priority_process.PRIORITY
pytestmark = pytest.mark.usefixtures("normal_priority")


def open_records(table, data_dir, name="Ann", hand_count=2, **query):
    page = table.join_page(name, **query)
    store_guest_game(data_dir, f"game of {name}", page.member_id, hand_count=hand_count)
    page.press_button("Your games")
    return page


def list_labels(page):
    return [control["label"] for control in iter_controls(page.records)]


def make_move(page):
    """Press the first action of `page`, and wait for its effect."""
    controls = page.action_controls
    page.post_fields(press=controls[0]["id"])
    wait_until(lambda: page.action_controls != controls)


def play_until(pages, is_done):
    while (
        acting_pages := wait_until(lambda: is_done() or [page for page in pages if page.action_controls])
    ) is not True:
        make_move(acting_pages[0])


def find_records_process(other_processes):
    (process,) = set(multiprocessing.active_children()) - other_processes
    return process


def test_games_list_has_only_own_games(table, data_dir):
    store_guest_game(data_dir, "another person's", "b" * 64, seed=2)
    page = open_records(table, data_dir)
    games = page.wait_for_records("games")
    assert [row["outcome"] for row in games["rows"]] == ["Unfinished"]
    page.post_fields(press=f"{games['selection']['id']}=2")
    assert len(page.wait_for_records("review")["hands"]) == 2


def test_review_judges_own_decisions_and_opens_replay(table, data_dir):
    page = open_records(table, data_dir)
    page.open_newest_game()
    wait_until(lambda: page.records["content"]["review"]["toggle"] is None)
    review = page.wait_for_records("review")
    assert review["status_text"].startswith("You made") and len(review["chart"]["points"]) == 3
    page.post_fields(press=review["mistakes"][0]["control"]["id"])
    note = page.wait_for_records("replay")["commentary"]["note"]
    assert note["is_mistake"] and note["explanation"]["reason_text"]
    page.press_button("Back")
    assert page.wait_for_records("review") == review


def test_idea_link_opens_dialog_over_replay(table, data_dir):
    page = open_records(table, data_dir)
    page.post_fields(press=page.open_newest_game()["hands"][0]["control"]["id"])
    page.wait_for_records("replay")

    def get_commentary():
        return page.records["content"]["replay"]["commentary"]

    while True:
        wait_until(lambda: not get_commentary()["thinking_text"])
        commentary = get_commentary()
        if links := list(iter_controls(commentary)):
            break
        page.press_button("Step on")
        wait_until(lambda commentary=commentary: get_commentary() != commentary)
    page.post_fields(press=links[0]["id"])
    assert wait_until(lambda: page.display["dialog"])["id"] == "idea"
    page.press_button("Done")
    wait_until(lambda: page.display["dialog"] is None)
    assert page.records["content"]["replay"]


def test_records_offer_and_accept_no_export_delete_merge_or_retry(table, data_dir):
    store_evening(data_dir, "evening", ("Ann", "Bea", "Otto", "June"))
    page = open_records(table, data_dir)
    prefix = page.wait_for_records("games")["selection"]["id"].removesuffix("game")
    labels = list_labels(page)
    for control_id in ("delete", "export", "resume", "tab=1"):
        page.post_fields(press=prefix + control_id)
    page.post_fields(press=page.open_newest_game()["hands"][0]["control"]["id"])
    labels += list_labels(page)
    page.wait_for_records("replay")
    labels += list_labels(page)
    page.post_fields(press="records/tab/Scores")
    family = page.wait_for_records("family")
    labels += list_labels(page)
    evening_id = family["evenings"][0]["button"]["id"]
    for control_id in ("merge", "duplicate/Ann", "target/Bea", "export/evenings"):
        page.post_fields(press=evening_id.removesuffix("evening/evening") + control_id)
    page.post_fields(press=evening_id)
    assert len(page.wait_for_records("evening")["results"]) == 1
    labels += list_labels(page)
    assert [line["name"] for line in family["table"]["scoresheet"]["lines"]] == ["Ann", "Bea"]
    assert not [
        label for label in labels if label.startswith(("Export", "Delete", "Merge", "Play it", "Resume"))
    ]
    assert len(list_games(data_dir)) == 1
    assert not any(person.merged_into for person in load_evenings(data_dir).people.values())


def test_rating_and_drills_come_from_own_games(table, data_dir):
    page = open_records(table, data_dir, hand_count=None)
    page.press_button("Rating")
    page.wait_for_records("rating")
    wait_until(lambda: "grade" in page.records["content"]["rating"]["content"])
    page.press_button("Drills")
    drills = page.wait_for_records("drills")
    assert drills["side_panel"]["text"].startswith("From your game of")
    answer = next(control for control in iter_controls(drills) if control["action"] and control["enabled"])
    page.post_fields(press=answer["id"])
    wait_until(lambda: page.records["content"]["drills"]["next_button"])
    assert "of 1 right" in page.records["content"]["drills"]["tally_text"]
    assert load_rating_history(data_dir).game_count == 0


def test_live_game_shows_only_scored_hands_and_then_scoresheet(host_table):
    table = host_table(headless=True, wait_for=12, options=TableOptions(Rules(target=None, deals=2)))
    pages = [table.join_page(name) for name in ("Ann", "Bob", "Cy", "Di")]
    table.send(ask.Start())
    table.wait_for_update(lambda update: update.view)
    play_until(pages, lambda: table.update.view.hands_scored == 1)
    wait_until(lambda: any(page.action_controls for page in pages))
    page = next(page for page in pages if not page.action_controls)
    page.press_button("Your games")
    assert len(page.open_newest_game()["hands"]) == len(table.update.record.deals)
    assert len(table.server.state.tables[0].record.deals) == len(table.update.record.deals) + 1
    page.post_fields(press="records/tab/Scores")
    play_until(pages, lambda: table.update.table.stage is Stage.OVER)
    page.post_fields(press="records")
    page.wait_for_records("family")
    assert len(page.records["tonight"]["lines"]) == 4


def test_player_is_recalled_when_dealt_in_and_on_turn_then_resumes(host_table, data_dir):
    table = host_table(headless=True, wait_for=12)
    pages = [open_records(table, data_dir, name, hand_count=1) for name in ("Ann", "Bob", "Cy", "Di")]
    for page in pages:
        page.open_newest_game()
    table.send(ask.Start())
    wait_until(lambda: all(page.records is None and page.cards for page in pages))
    assert all("You are dealt in" in page.received_text for page in pages)
    acting_page = wait_until(lambda: next((page for page in pages if page.action_controls), None))
    assert not any(tool["enabled"] for tool in acting_page.display["tools"] if tool["label"] == "Your games")
    next_seat = (table.update.table.find_seat(acting_page.member_id) + 1) % 4
    next_page = next(page for page in pages if table.update.table.find_seat(page.member_id) == next_seat)
    next_page.press_button("Your games")
    next_page.wait_for_records("review")
    acting_page.press_button("Pass")
    wait_until(lambda: next_page.records is None and next_page.action_controls)
    assert '{"kind":"Announce","text":"Your turn"}' in next_page.received_text


def test_host_on_phone_is_recalled_to_start_next_game(host_table):
    table = host_table(options=TableOptions(Rules(target=None, deals=3)))
    table.send(ask.UseAsScreen(True))
    table.wait_for_update(lambda update: update.is_screen)
    host_page = table.open_page(claims=table.update.member_id)
    table.admit_first_request()
    guest_page = table.join_page("Ann")
    host_page.press_button("Start the game")
    host_page.press_button("Step away")
    wait_until(lambda: host_page.display["on_touch"] or host_page.display["alert"])
    host_page.press_button("Your games")
    wait_until(lambda: host_page.records)
    play_until([guest_page], lambda: table.update.table.stage is Stage.OVER)
    wait_until(lambda: host_page.records is None)
    assert '{"kind":"Announce","text":"The game is over"}' in host_page.received_text


def test_watcher_at_unattended_table_is_not_recalled_when_game_ends(host_table):
    table = host_table(headless=True, wait_for=12, options=TableOptions(Rules(target=None, deals=1)))
    pages = [table.join_page(name) for name in ("Ann", "Bob", "Cy", "Di")]
    watcher = table.join_page("Eve", watch="")
    watcher.press_button("Your games")
    wait_until(lambda: watcher.records)
    table.send(ask.Start())
    play_until(pages, lambda: table.update.table.stage is Stage.OVER)
    wait_until(lambda: watcher.display["table"] and watcher.display["table"]["panel"])
    assert watcher.records


def test_records_press_cannot_make_live_move(host_table):
    table = host_table(headless=True, wait_for=12)
    pages = [table.join_page(name) for name in ("Ann", "Bob", "Cy", "Di")]
    table.send(ask.Start())
    page = wait_until(lambda: next((page for page in pages if page.action_controls), None))
    turn = table.wait_for_update(lambda update: update.view).turn
    page.post_fields(press="records")
    page.post_fields(press=f"records/1/{page.action_controls[0]['id']}")
    page.post_fields(say="done")
    wait_until(lambda: '"done"' in page.received_text)
    assert table.update.turn == turn and page.records is None


def test_new_stream_restores_open_screen(table, data_dir):
    page = open_records(table, data_dir)
    page.open_newest_game()
    page.close()
    assert len(table.open_page(page.token).wait_for_records("review")["hands"]) == 2


def test_tv_has_no_records(table):
    tv = table.open_page(screen="")
    wait_until(lambda: tv.display)
    assert "Your games" not in [tool["label"] for tool in tv.display["tools"]]


def test_dead_process_closes_records_and_is_replaced(table, data_dir):
    other_processes = set(multiprocessing.active_children())
    page = open_records(table, data_dir)
    page.wait_for_records("games")
    find_records_process(other_processes).kill()
    wait_until(lambda: page.records is None)
    assert "cannot be shown" in page.received_text
    page.press_button("Your games")
    assert page.wait_for_records("games")["rows"]


def test_process_has_low_priority_and_ends_with_table(table, monkeypatch):
    priorities = []
    monkeypatch.setattr(low_priority_process, "PRIORITY", LOW_PRIORITY)
    monkeypatch.setattr(psutil.Process, "nice", lambda process, value: priorities.append((process, value)))
    page = table.join_page("Ann")
    page.press_button("Your games")
    page.wait_for_records("empty_state")
    ((process, priority),) = priorities
    assert priority == LOW_PRIORITY and process.ppid() == psutil.Process().pid
    table.close()
    process.wait(30)
