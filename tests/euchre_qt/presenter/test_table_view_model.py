"""The table's view model, apart from the moves."""

from dataclasses import replace

import pytest

from engine.bots import Level
from engine.coach.review import judge_decision, list_decisions
from engine.record import Deal, Player, Record
from engine.rules import STANDARD, Rules
from euchre_qt.presenter.analysis.replay_positions import (
    build_decision_note,
    build_replay_view_model,
    describe_position,
    list_replay_positions,
)
from euchre_qt.presenter.room.members import build_seat_rows
from euchre_qt.presenter.text.formatting import Narrator, get_exclamation
from euchre_qt.presenter.view_models.controls import iter_controls
from euchre_qt.presenter.view_models.cues import Celebrate, Sound
from euchre_qt.storage.settings import Settings, SortOrder
from net.protocol.pace import Pace
from net.protocol.people import Member, Presence
from net.protocol.replies import RunOut, RunOutReason
from tests.engine.support import apply_moves, stack_partial_deck
from tests.euchre_qt.presenter.deals import (
    CALLING,
    FOLLOWING,
    HANDS,
    LEADING,
    LONER_STOPPED,
    MARCH_PLAYS,
    WON,
    deal_hearts_upcard,
)
from tools.drivers.games import play_game
from tools.drivers.presenter import ANN, ScriptedDriver, build_update, get_pile_faces

SETTLED = RunOut(RunOutReason.SETTLED)


def test_upcard_reminder_shows_after_pick_up_or_turn_down():
    player = ScriptedDriver(CALLING)
    assert player.view_model.upcard is None
    player.play_moves(f"h,discard Ts,{MARCH_PLAYS[:23]}")
    assert player.view_model.upcard.accessible_text == "Dealer picked up: the king of hearts"
    for moves in ("pass,pass,pass,pass", "pass,pass,pass,pass,s,9s"):
        upcard = ScriptedDriver(apply_moves(CALLING, moves)).view_model.upcard
        assert (upcard.heading, upcard.card) == ("Turned down", "Kh")


def test_potential_left_bower_is_tagged_and_sorted_with_upcard_suit():
    player = ScriptedDriver(CALLING)
    assert get_pile_faces(player.view_model) == ("9s", "Kc", "Ah", "Jd", "Jh")
    assert (player.find_card("Jd").counts_as, player.find_card("Jd").tag) == ("h", "bower")
    player.play_moves("pass,pass,pass,pass")
    assert get_pile_faces(player.view_model) == ("Jd", "Kc", "Jh", "Ah", "9s")
    assert player.find_card("Jd").counts_as is None


@pytest.mark.parametrize(
    ("order", "expected"),
    [
        (SortOrder.TRUMP_RIGHT, "9s Qs Ad Kc Jd"),
        (SortOrder.TRUMP_LEFT, "Jd Kc Ad Qs 9s"),
        (SortOrder.RANK, "9s Qs Kc Ad Jd"),
    ],
)
def test_hand_follows_sort_order(order, expected):
    assert get_pile_faces(ScriptedDriver(FOLLOWING, settings={"sort_order": order}).view_model) == tuple(
        expected.split()
    )


@pytest.mark.parametrize(
    ("rules", "goal", "with_cards"),
    [
        (Rules(), "Game to 10", True),
        (Rules(target=21), "Game to 21", False),
        (Rules(None, 8), "Hand 1 of 8", False),
    ],
)
def test_scoreboard_shows_goal(rules, goal, with_cards):
    scoreboard = ScriptedDriver(deal_hearts_upcard(rules, score=(3, 7))).view_model.scoreboard
    assert (scoreboard.points, scoreboard.goal, scoreboard.supports_score_cards) == ((3, 7), goal, with_cards)


def test_banner_reports_stopped_loner():
    banner = ScriptedDriver(LONER_STOPPED).view_model.banner
    assert banner.title == "Loner stopped!"
    assert banner.line == "You and Otto score 1: you went alone, and the defence stopped it at three tricks."


def test_narrator_describes_every_outcome():
    rules = Rules(target=None, defend_alone=True, super_euchre=True)
    exclamations = set()
    for replay_position in list_replay_positions(play_game(0, rules, max_deals=400)[0]):
        if result := replay_position.hand.board.result:
            line = Narrator("ABCD").describe_hand_result(replay_position.hand.board)
            assert line.startswith(f"{('A and C', 'B and D')[result.side]} score {result.points}")
            exclamations.add(get_exclamation(replay_position.hand.board))
    assert exclamations == {
        None,
        "March!",
        "Lone march!",
        "Euchred!",
        "Euchred alone!",
        "Super euchre!",
        "Loner stopped!",
    }


def test_march_emits_banner_sound_and_celebration():
    player = ScriptedDriver(LEADING, Pace.FAST)
    for move in MARCH_PLAYS.split(","):
        player.play_moves(move)
        player.advance_time(3)
    assert (player.view_model.banner.title, player.view_model.banner.emphasized) == ("March!", True)
    assert player.get_outputs(Sound)[-1] is Sound.MARCH
    assert [cue.ours for cue in player.get_outputs(Celebrate)] == [True]


def test_last_trick_button_shows_previous_trick():
    player = ScriptedDriver(apply_moves(LEADING, "Jh,9h,Th,Kh,Ah"))
    player.press_control("Last trick")
    assert player.page.last_trick.accessible_text.startswith(
        "Last trick: Ann, jack of hearts, won; Mabel, nine of"
    )
    player.press_control(player.page.on_tap)
    assert player.page.last_trick is None


@pytest.mark.parametrize(
    ("member_fields", "status"),
    [
        ({"presence": Presence.AWAY}, "Connection lost"),
        ({"presence": Presence.STAND_IN}, "Bot standing in"),
        ({"presence": Presence.STEPPED_AWAY}, "Stepped away"),
        ({"autoplay": Level.HARD}, "Autoplay: Hard"),
    ],
)
def test_name_plates_show_presence(member_fields, status):
    plates = ScriptedDriver(CALLING, people={3: Member("bo", "Bo", **member_fields)}).view_model.plates
    assert [plate.status for plate in plates] == ["", "Normal bot", "Normal bot", status]


def test_spectator_sees_only_public_cards_and_neutral_labels():
    spectator = ScriptedDriver(LEADING, seat=None, people={0: Member("bo", "Bo")})
    spectator.play_moves("Jh,9h")
    faces = {card.face for card_pile in spectator.view_model.piles for card in card_pile.cards}
    assert faces == {None, "Jh", "9h"}
    assert spectator.view_model.scoreboard.labels == ("Gold", "Blue")
    assert spectator.view_model.contract.caller == "called by Bo"
    assert not any(control.action for control in iter_controls(spectator.display))


def test_finished_run_out_is_not_announced_on_join():
    assert ScriptedDriver(WON, seat=None, people={0: Member("bo", "Bo")}, run_out=SETTLED).page.notice == ""


def test_game_over_clears_notice():
    player = ScriptedDriver(apply_moves(deal_hearts_upcard(score=(8, 3)), f"h,discard Ts,{MARCH_PLAYS[:-6]}"))
    player.play_moves("Qs", run_out=SETTLED)
    assert player.page.notice
    player.play_moves("Js", run_out=SETTLED)
    assert player.page.panel and not player.page.notice


def test_late_joiner_sees_next_deal_alert():
    spectator = ScriptedDriver(LEADING, seat=None, people={0: Member("bo", "Bo")})
    seating = spectator.presenter.update.table.seating
    spectator.send_update(table={"next_seating": (*seating[:3], replace(seating[3], member_id="ann"))})
    assert "next deal" in spectator.display.alert.text
    assert spectator.view_model.plates[3].status == "Next deal: Ann"


def test_replay_addresses_unnamed_player_as_you():
    players = tuple(map(Player, ("You", "Mabel", "Otto", "June")))
    record = Record(
        STANDARD, players, (Deal(3, stack_partial_deck(HANDS, "Kh"), (CALLING.hand.legal_actions[0],)),)
    )
    replay_position = list_replay_positions(record)[-1]
    assert (
        describe_position(replay_position, record.deals[0], Narrator([player.name for player in players]))
        == "You pass."
    )
    (decision,) = list_decisions(record)
    verdict = judge_decision(decision)
    own_note = build_decision_note(decision, verdict, own_seat=None)
    assert (own_note.heading, own_note.perspective_text) == ("Your choice", "")
    other_note = build_decision_note(
        decision._replace(names=("Ann", "Mabel", "Otto", "June")), verdict, own_seat=None
    )
    assert (other_note.heading, other_note.perspective_text) == (
        "Ann’s choice",
        "Put yourself in Ann’s place:",
    )
    assert set(get_pile_faces(build_replay_view_model(replay_position, record, 0), position=2)) == set(
        HANDS[2].split()
    )


def test_seat_row_omits_duplicate_you_label():
    update = build_update(CALLING, people={0: replace(ANN, name="You")})
    own_row = build_seat_rows(update, Settings())[0]
    assert (own_row.name, own_row.detail) == ("You", "")
