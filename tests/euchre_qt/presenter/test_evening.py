"""An evening at the production table, driven through displays and presses."""

import json
from dataclasses import replace

import pytest

from engine.bots import Level
from euchre_qt.presenter.room.scores import format_evening_result, iter_highlights
from euchre_qt.presenter.text.formatting import format_names
from euchre_qt.presenter.text.notifications import format_notification
from euchre_qt.presenter.view_models.controls import (
    ChangeSetting,
    Destination,
    DialogTopic,
    ShowDialog,
    iter_controls,
)
from euchre_qt.presenter.view_models.cues import Announce, RequestAttention, Sound
from euchre_qt.presenter.view_models.serialization import to_json_value
from net.protocol.evening import Evening, GameResult, PlayerResult
from net.protocol.notifications import Notification
from net.protocol.options import RotationMode
from net.protocol.people import Presence
from net.protocol.requests import Act, AskTakeBack, InvitePhones, Leave, Say
from net.protocol.room import BOT_NAMES, Stage
from net.server.peers import LOCAL
from tests.euchre_qt.presenter.room_harness import RoomHarness
from tests.net.support import NO_SHORTCUTS, make_key

FOUR_GUESTS = ("Bea", "Cy", "Di", "Eve")
EDIT_PROFILE_LABEL = "Edit your name or portrait"


def get_next_seat_names(harness):
    return [seat.name for seat in harness.next_seats]


def get_presence(harness, name):
    return harness.room.get_member(make_key(name)).presence


@pytest.mark.parametrize(
    ("people", "expected"),
    [("A", "A"), ("AB", "A and B"), ("ABC", "A, B and C"), ("ABCD", "A, B and 2 others")],
)
def test_format_names_truncates_at_limit(people, expected):
    assert format_names(people, limit=3) == expected


def test_audience_lists_waiting_and_watching_members():
    harness = RoomHarness(*FOUR_GUESTS)
    harness.admit_guest("Fay", watch=True)
    assert harness["Bea"].display.lobby.audience.split("   ·   ") == [
        "Waiting for a seat: Eve",
        "Watching: Fay",
    ]
    harness.start_game()
    assert harness["Eve"].page.audience.startswith("Waiting for a seat: you")
    assert not any(
        card.face for pile in harness["Eve"].view_model.piles if pile.kind == "hand" for card in pile.cards
    )


def test_unseated_chat_shows_as_notice_unless_chat_is_open():
    harness = RoomHarness(*FOUR_GUESTS).start_game()
    harness["Cy"].press_controls("Chat")
    harness.send_request(harness["Eve"].peer, Say("Go on, Bea!"))
    assert harness["Bea"].page.notice == "Eve: Go on, Bea!" != harness["Cy"].page.notice


def test_game_over_panel_shows_scoresheet_and_next_teams():
    harness = RoomHarness(*FOUR_GUESTS).play_games(1)
    panel = harness["Eve"].page.panel
    assert panel.lineup.teams[0][0].name == "Eve"
    games = {line.name: line.cells[0] for line in panel.scoresheet.lines}
    assert games == {"Ann": "1", "Bea": "1", "Cy": "1", "Di": "1", "Eve": "0"}
    assert [line.name for line in panel.scoresheet.lines if line.is_me] == ["Eve"]
    assert json.dumps(to_json_value(harness["Eve"].display))
    assert not harness["Ann"].find_control("New partners")
    harness["Ann"].press_controls("Next game")
    playing = [seat.name for seat in harness.seats]
    displayed_teams = {frozenset(team_member.name for team_member in team) for team in panel.lineup.teams}
    assert displayed_teams == {frozenset(playing[::2]), frozenset(playing[1::2])}


@pytest.mark.parametrize("game_count", [0, 1])
def test_teams_dialog_sets_next_seating(game_count):
    harness = RoomHarness(*FOUR_GUESTS).play_games(game_count)
    harness["Ann"].press_controls("Pick the teams")
    for name, seat in (("Eve", "South"), ("Cy", "West"), ("Ann", "North"), ("Di", "East")):
        harness["Ann"].press_controls(f"Seat {name} {seat}")
    assert harness["Ann"].display.dialog.lineup.accessible_text.startswith(
        "Next game: Eve and Ann against Cy and Di."
    )
    assert not harness["Bea"].find_control("Pick the teams")
    harness.start_game()
    assert [seat.name for seat in harness.seats] == ["Eve", "Cy", "Ann", "Di"]


@pytest.mark.parametrize("guest_count", range(4))
def test_new_partners_previews_teams_and_cycles_all_pairs(guest_count):
    def get_displayed_teams(name):
        return {
            frozenset(team_member.name for team_member in team)
            for team in harness[name].page.panel.lineup.teams
        }

    harness = RoomHarness(*FOUR_GUESTS[:guest_count])
    seen_teams = set()
    expected_teams = None
    for _ in range(3):
        harness.play_games(1)
        playing = [seat.name for seat in harness.seats]
        teams = {frozenset(playing[::2]), frozenset(playing[1::2])}
        assert not seen_teams or teams == expected_teams
        seen_teams |= teams
        harness["Ann"].press_controls("New partners")
        expected_teams = get_displayed_teams("Ann")
        assert harness.table.stage is Stage.OVER
        assert all(get_displayed_teams(name) == expected_teams for name in FOUR_GUESTS[:guest_count])
    assert len(seen_teams) == 6


def test_bot_level_follows_bot_to_next_seat():
    harness = RoomHarness("Bea").play_games(1)
    harness["Ann"].press_controls("Pick the teams", "Seat Bea West", "Done", "Players")
    bot = get_next_seat_names(harness)[2]
    harness["Ann"].press_controls(f"{bot}'s level: Easy")
    assert [seat.bot for seat in harness.next_seats] == [None, None, Level.EASY, Level.STEADY]


def test_evening_dialog_changes_and_saves_each_option_separately():
    harness = RoomHarness("Bea", clock=5).start_game()
    harness["Ann"].press_controls("Evening")
    clocks = [control.label for control in harness["Ann"].display.dialog.settings[1].controls]
    assert clocks[:3] == ["Off", "5 s", "30 s"]
    harness["Ann"].press_controls("Who plays next: Winners stay")
    assert harness["Ann"].presenter.settings.options.clock is None
    harness["Ann"].press_controls("Turn clock: 45 s")
    harness["Ann"].press_controls("Allow hints")
    options = harness.room.options
    assert (options.turns, options.clock, options.hints) == (RotationMode.WINNERS_STAY, 45, True)
    assert harness["Ann"].presenter.settings.options == replace(
        options, rules=harness["Bea"].presenter.settings.options.rules
    )
    harness["Bea"].press_controls("Evening")
    assert not harness["Bea"].display.dialog.settings


def test_give_up_confirms_and_returns_to_lobby():
    harness = RoomHarness("Bea").start_game()
    harness["Ann"].press_controls("Evening", "Give up…")
    assert harness.table.stage is Stage.PLAYING
    harness["Ann"].press_controls("Give it up")
    assert harness["Bea"].display.lobby


def test_end_evening_shows_summary_to_everyone():
    harness = RoomHarness(*FOUR_GUESTS).play_games(5)
    harness["Ann"].press_controls("End the evening")
    harness["Ann"].press_control(harness["Ann"].display.dialog.buttons[-1])
    summary = harness["Eve"].display.dialog
    assert summary.scoresheet.lines[0].name in summary.title
    assert summary.text.endswith("in an evening of 5 games.")
    assert sum(int(line.cells[1]) for line in summary.scoresheet.lines) == 10
    assert summary.bullets
    harness["Eve"].press_controls("Done", "Summary")
    assert harness["Eve"].display.dialog == summary
    harness.start_game()
    assert harness["Eve"].display.dialog is None


def test_highlights_omit_statistic_shared_by_all():
    room = RoomHarness("Bea", "Cy", "Di").room
    ann = room.members[0]
    players = tuple(
        PlayerResult(player.id, player.name, False, True, int(player is ann), 3) for player in room.members
    )
    evening = Evening("evening", (GameResult("result", "game", players, (10, 7)),))
    assert list(iter_highlights(room, evening)) == ["Most loners: Ann, with 1."]


@pytest.mark.parametrize(
    ("losing_score", "expected"), [(7, []), (2, ["Biggest win: Ann and Bea, by 10 to 2."])]
)
def test_highlights_name_biggest_win_only_if_unique(losing_score, expected):
    room = RoomHarness("Bea", "Cy", "Di").room
    players = tuple(
        PlayerResult(player.id, player.name, False, True, 0, 0)
        for player in room.get_occupants(room.tables[0].seating)
    )
    results = (GameResult("a", "a", players, (10, 7)), GameResult("b", "b", players, (10, losing_score)))
    assert [line for line in iter_highlights(room, Evening("id", results)) if "Biggest" in line] == expected


def test_qr_code_dialog_omits_phone_awaiting_admission():
    harness = RoomHarness()
    harness["Ann"].press_controls("Invite phones")
    harness.join_by_phone("Cy")
    harness.disconnect_peer(harness.join_by_phone("Bea"))
    harness.join_by_phone("Bea again", person_id=harness.get_member_id("Bea"))
    assert harness["Ann"].display.dialog.text.endswith("Here so far: Cy")


def test_nudge_plays_sound_and_persists_until_acknowledged():
    harness = RoomHarness("Bea").start_game()
    harness["Ann"].press_controls("Players", "Nudge Bea")
    assert harness["Ann"].page.notice == "You nudged Bea."
    assert harness["Bea"].outputs[-3:-1] == [RequestAttention(), Sound.NUDGE]
    harness.advance_time(20)
    assert harness["Bea"].display.alert.text == "Ann is waiting for you."
    harness["Bea"].press_control(harness["Bea"].display.on_touch)
    assert (harness["Bea"].display.alert, harness["Bea"].display.on_touch) == (None, None)


@pytest.mark.parametrize("label", ["I'm back", "Rules", None])
def test_any_press_dismisses_stand_in(label):
    harness = RoomHarness("Bea").start_game()
    harness["Ann"].press_controls("Players", "More for Bea", "Stand a bot in")
    assert get_presence(harness, "Bea") is Presence.STAND_IN
    harness["Bea"].press_control(label or harness["Bea"].display.on_touch)
    assert get_presence(harness, "Bea") is Presence.HERE


def test_step_away_survives_press_and_can_end_in_lobby():
    harness = RoomHarness("Bea").start_game()
    harness["Bea"].press_controls("Step away")
    harness["Bea"].press_controls("Rules")
    harness["Ann"].press_controls("Evening", "Give up…", "Give it up")
    assert harness["Bea"].display.lobby and get_presence(harness, "Bea") is Presence.STEPPED_AWAY
    harness["Bea"].press_controls("I'm back")
    assert get_presence(harness, "Bea") is Presence.HERE


def test_next_seating_skips_member_who_stepped_away():
    harness = RoomHarness(*FOUR_GUESTS).play_games(1)
    harness["Eve"].press_controls("Step away")
    assert "Eve" not in get_next_seat_names(harness)
    assert harness["Ann"].page.panel.lineup.note == "Away: Eve"
    harness["Eve"].press_controls("I'm back")
    assert "Eve" in get_next_seat_names(harness)


def test_lobby_explains_rotation_to_unseated_guest():
    harness = RoomHarness(*FOUR_GUESTS, turns=RotationMode.WINNERS_STAY)
    assert harness["Eve"].display.lobby.advice.startswith("The winners stay on")


@pytest.mark.parametrize(
    ("games", "title", "text"),
    [
        ([("Ann Bea Cy Di", 4)], "Ann and Cy share", "With 1 win each"),
        ([("Ann Bea Cy Di", 4), ("Ann Cy Bea Di", 4)], "Ann wins", "With 2 wins,"),
        ([("Ann Bea Otto Di", 9), ("Bea Ann Otto Di", 2)], "Bea wins", "With 1 win and more points"),
        ([("Otto Ann June Bea", 4)], "The bots win", "Nobody beat them in 1 game."),
    ],
)
def test_evening_result_ranks_by_wins_then_points(games, title, text):
    def build_result(id, players, losing_score):
        seats = (PlayerResult(name, name, name in BOT_NAMES, True, 0, 0) for name in players.split())
        return GameResult(id, id, tuple(seats), (10, losing_score))

    evening = Evening("id", tuple(build_result(str(index), *game) for index, game in enumerate(games)))
    actual = format_evening_result(replace(RoomHarness().get_last_reply(LOCAL), evening=evening))
    assert actual[0].startswith(title) and actual[1].startswith(text)


def test_free_seat_seats_waiting_member_and_keeps_pin():
    harness = RoomHarness(*FOUR_GUESTS).start_game()
    harness.disconnect_peer(harness["Bea"].peer)
    harness["Ann"].press_controls("Players", "More for Bea", "Free the seat")
    assert "Eve" in get_next_seat_names(harness) and "Bea" not in get_next_seat_names(harness)
    assert harness["Ann"].update.join_info.pin == "1234"


def drop_connection(harness):
    harness.disconnect_peer(harness["Bea"].peer)


def start_stand_in(harness):
    harness["Ann"].press_controls("Players", "More for Bea", "Stand a bot in")


def send_leave(harness):
    harness.send_request(harness["Bea"].peer, Leave())


@pytest.mark.parametrize(
    ("trigger", "alerted"), [(drop_connection, "Ann"), (start_stand_in, "Bea"), (send_leave, "Ann")]
)
def test_alert_suppresses_duplicate_notice(trigger, alerted):
    harness = RoomHarness(*FOUR_GUESTS).start_game()
    announced_count = len(harness[alerted].get_outputs(Announce))
    trigger(harness)
    notice = harness["Cy"].page.notice
    assert "Bea" in notice and harness[alerted].display.chat.lines[-1].text == notice
    assert harness[alerted].page.notice != notice
    assert harness[alerted].get_outputs(Announce)[announced_count:] == [
        Announce(harness[alerted].display.alert.text)
    ]


def test_sleeping_phone_is_reported_to_host_once():
    harness = RoomHarness()
    harness.send_request(LOCAL, InvitePhones(True))
    phone = harness.join_by_phone("Bea")
    harness.start_game().disconnect_peer(phone)
    harness.play_until(lambda: harness.seats[2].presence is Presence.AWAY)
    assert harness["Ann"].display.alert.text.startswith("Bea’s phone is not connected.")
    assert (
        "asleep" in format_notification(harness.get_last_reply(LOCAL, Notification))
        and "asleep" not in harness["Ann"].page.notice
    )


def test_guest_dialog_replaces_bot_with_spectator():
    harness = RoomHarness()
    harness.admit_guest("Bea", watch=True)
    harness.start_game()["Ann"].press_controls("Players", "More for Bea", "Seat them")
    assert get_next_seat_names(harness)[1] == "Bea"


def start_host_transfer(button):
    harness = RoomHarness("Bea").start_game()
    harness["Ann"].press_controls("Leave", "Pass the table…", f"{button}: Bea")
    assert harness["Bea"].display.alert.text == "The table moves to Bea’s PC when this hand is over."
    return harness


@pytest.mark.parametrize(
    ("button", "later_presses", "leaves"),
    [
        ("Pass and leave", (), True),
        ("Pass and stay", (), False),
        ("Pass and leave", ("Keep it here",), False),
    ],
)
def test_host_leaves_only_after_transfer(button, later_presses, leaves):
    ann = start_host_transfer(button)["Ann"]
    ann.press_controls(*later_presses)
    assert Destination.LEAVE not in ann.outputs
    as_guest = replace(ann.update, room=replace(ann.update.room, host_id=make_key("Bea"), passing_to=None))
    ann.call_presenter(ann.presenter.receive_report, as_guest)
    assert (Destination.LEAVE in ann.outputs) is leaves


@pytest.mark.parametrize("name", ["Ann", "Bea", "Eve", "Fay"])
def test_lobby_has_one_profile_button(name):
    lobby = RoomHarness(*FOUR_GUESTS, "Fay")[name].display.lobby
    (button,) = (
        control for control in iter_controls(lobby) if ShowDialog(DialogTopic.PROFILE) in control.commands
    )
    assert any(button in row.buttons for row in (*lobby.seats, lobby.others[0]))


def test_rename_sanitizes_and_saves_name_and_keeps_bot_portrait():
    harness = RoomHarness("Bea")
    bea = harness["Bea"]
    bea.press_controls(EDIT_PROFILE_LABEL, "Rename…")
    bea.call_presenter(bea.presenter.submit_text, " \n ")
    dialog = harness["Bea"].display.dialog
    assert dialog.entry.text == "Bea"
    assert "the same person" in dialog.text and "put their name in Settings" in dialog.note
    bea.call_presenter(bea.presenter.submit_text, "  June ")
    assert ChangeSetting("player", "June") in harness["Bea"].outputs
    portraits = {row.name: row.portrait for row in harness["Ann"].display.lobby.seats}
    assert (portraits["June"], portraits["June the bot"]) == ("", "June")


def test_portrait_is_broadcast_and_saved():
    harness = RoomHarness("Bea")
    harness["Bea"].press_controls(EDIT_PROFILE_LABEL, "A ginger cat")
    assert harness.start_game()["Ann"].view_model.plates[2].portrait == "cat"
    next_harness = RoomHarness()
    next_harness.admit_guest("Bea", portrait=harness["Bea"].presenter.settings.portrait)
    assert next_harness["Bea"].display.lobby.seats[2].portrait == "cat"


def test_only_watch_releases_seat():
    harness = RoomHarness(*FOUR_GUESTS)
    harness["Bea"].press_controls(EDIT_PROFILE_LABEL, "Only watch")
    assert "Eve" in get_next_seat_names(harness) and "Bea" not in get_next_seat_names(harness)
    harness.start_game()["Bea"].press_controls("Deal me in")
    assert [member.name for member in harness.room.waiting_members] == ["Bea"]


def test_alert_offers_vacated_seat_while_member_waits():
    harness = RoomHarness(*FOUR_GUESTS).start_game()
    harness.send_request(harness["Bea"].peer, Leave())
    assert harness["Cy"].display.alert is None
    assert harness["Ann"].display.alert.text == "Bea has left, and Eve is waiting for a seat."
    harness["Ann"].press_controls("Free the seat")
    assert "Eve" in get_next_seat_names(harness) and harness["Ann"].display.alert is None


def test_set_settings_sends_changed_portrait():
    harness = RoomHarness("Bea")
    bea = harness["Bea"]
    bea.call_presenter(bea.presenter.set_settings, replace(bea.presenter.settings, portrait=0))
    assert harness["Ann"].display.lobby.seats[2].portrait == "pigtails"


def request_take_back():
    harness = RoomHarness("Bea", "Cy", "Di", shortcuts=NO_SHORTCUTS, clock=30).start_game()
    harness.play_until(lambda: harness.get_last_reply(LOCAL).is_allowed(AskTakeBack))
    card = harness["Ann"].update.view.board.plays[-1].card
    harness["Ann"].press_controls("Take back")
    return harness, card


@pytest.mark.parametrize(("answer", "is_returned"), [("Allow", True), ("Refuse", False)])
def test_take_back_is_decided_by_opponents(answer, is_returned):
    harness, card = request_take_back()
    assert (
        harness["Bea"].page.prompt.title
        == harness["Cy"].page.prompt.title
        == f"Ann asks for the {card.label} back"
    )
    assert not harness["Bea"].buttons and not harness["Ann"].buttons
    assert harness["Cy"].page.clock is None
    assert RequestAttention() in harness["Cy"].outputs[-4:]
    harness["Cy"].press_controls(answer)
    assert (card in harness["Ann"].update.view.cards) is is_returned
    assert harness["Ann"].update.is_allowed(Act) is is_returned
    assert not harness["Ann"].find_control("Take back")
