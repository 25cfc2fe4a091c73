"""Animation steps, pauses and clocks."""

from random import Random
from statistics import median

from engine.game import Game, apply_action, create_shuffled_deck, deal_next_hand
from engine.view import create_view
from euchre_qt.presenter.table.animation import build_animation_steps
from euchre_qt.presenter.view_models.cues import Announce, RequestAttention, Sound
from euchre_qt.presenter.view_models.display import PileKind
from euchre_qt.presenter.view_models.frames import UNDEALT_FRAME, build_frame
from euchre_qt.session.reports import ConnectionState
from net.protocol.notifications import Rejection, RejectionReason
from net.protocol.options import TableOptions
from net.protocol.pace import Pace
from net.protocol.people import Member
from net.protocol.replies import ChatMessage
from net.protocol.requests import Pause
from net.protocol.timing import sum_animation_seconds
from tests.engine.support import apply_moves, deal_game, get_turn_view, sample_rules
from tests.euchre_qt.presenter.deals import CALLING, FOLLOWING, LEADING, MARCH_PLAYS
from tools.drivers.games import sample_action
from tools.drivers.presenter import ScriptedDriver, get_pile_faces

WITH_BO = {1: Member("bo", "Bo")}
FREE_TO_TRUMP = apply_moves(deal_game({0: "Ah Kh 9s 9c 9d", 3: "Qh"}, "Td", dealer=2), "d,discard Td,Qh")
THREE_DOWN = apply_moves(LEADING, "Jh,9h,Th")


def iter_game_states(seed, hand_count):
    rng = Random(seed)
    game = Game(sample_rules(rng), rng.randrange(4))
    for _ in range(hand_count):
        game, events = deal_next_hand(
            Game(game.rules, game.next_dealer), create_shuffled_deck(game.rules, rng)
        )
        yield game, events
        while game.to_act is not None:
            game, events = apply_action(game, game.to_act, sample_action(get_turn_view(game), rng))
            yield game, events


def test_animation_fits_time_conserves_cards_and_leaks_none():
    for seed in range(60):
        previous = UNDEALT_FRAME
        seen = set()
        for game, events in iter_game_states(seed, hand_count=3):
            view = create_view(game, 0)
            final_frame = build_frame(view)
            *earlier, last = animation_steps = build_animation_steps(previous, events, final_frame, 0)
            assert last.frame == final_frame
            assert [step.event for step in animation_steps if step.event] == list(events)
            assert sum(step.duration for step in earlier) + max(
                last.duration, last.move_duration
            ) <= sum_animation_seconds(events)
            known = {None, view.board.upcard, *view.cards, *(card for _, card in view.board.plays)}
            for step in animation_steps:
                faces = [face for pile_faces in step.frame.piles.values() for face in pile_faces]
                assert len(faces) == len(game.rules.cards)
                assert set(faces) <= known | seen
            previous = final_frame
            seen = known


def test_deal_animates_packets_of_three_and_two():
    game, events = next(iter_game_states(0, hand_count=1))
    animation_steps = build_animation_steps(UNDEALT_FRAME, events, build_frame(create_view(game, 0)), 0)
    left_of_dealer = (game.hand.board.dealer + 1) % 4
    assert [len(step.frame.get_hand(left_of_dealer)) for step in animation_steps[:7]] == [0, 3, 3, 3, 3, 5, 5]


def test_lagging_playback_catches_up_announces_plays_and_idles():
    player = ScriptedDriver(LEADING, Pace.SLOW)
    player.play_moves(MARCH_PLAYS[:47])
    player.advance_time(3.5)
    assert player.page.settled and get_pile_faces(player.view_model) == ("Jd",)
    assert sum("play" in announcement.text for announcement in player.get_outputs(Announce)) == 16
    assert player.presenter.wake_at is None


def test_room_update_does_not_interrupt_animation():
    player = ScriptedDriver(THREE_DOWN, Pace.SLOW)
    player.play_moves("Kh")
    player.send_update(people=WITH_BO)
    assert not player.page.settled
    assert get_pile_faces(player.view_model, PileKind.TRICK, 3) == ("Kh",)


def test_optimistic_move_reverts_on_rejection_or_timeout():
    player = ScriptedDriver(LEADING, Pace.FAST)
    player.press_control("ace of hearts")
    player.send_update()  # only the room has changed
    assert get_pile_faces(player.view_model, PileKind.TRICK) == ("Ah",)
    player.call_presenter(player.presenter.receive_report, Rejection(RejectionReason.STALE_TURN))
    player.send_update()
    assert "Ah" in get_pile_faces(player.view_model)
    assert player.page.notice and player.page.prompt
    player.press_control("ace of hearts")
    player.advance_time(3)
    assert "Ah" in get_pile_faces(player.view_model)


def test_prompt_is_hidden_while_disconnected():
    player = ScriptedDriver(FOLLOWING, people=WITH_BO)
    player.call_presenter(player.presenter.receive_report, ConnectionState.RECONNECTING)
    assert player.page.prompt is None and not player.find_card("9s").dimmed
    assert not player.find_control("Continue here")
    player.call_presenter(player.presenter.receive_report, ConnectionState.HOST_GONE)
    assert player.find_control("Continue here")
    player.call_presenter(player.presenter.receive_report, ConnectionState.CONNECTED)
    assert player.display.alert is None
    player.make_move("Jd")


def test_turn_clock_counts_down_and_stops_on_pause():
    timed = {"options": TableOptions(clock=10)}
    player = ScriptedDriver(LEADING, clock=11.7, room=timed)
    player.advance_time(2)
    assert player.page.clock.seconds == 10
    player.advance_time(6)
    assert (player.page.clock.seconds, player.page.clock.urgent) == (4, True)
    assert player.get_outputs(Sound) == [Sound.TICK] * 2
    player.send_update(room=timed, table={"paused_by": "Bo"})
    assert (player.page.clock, player.page.prompt) == (None, None)
    assert player.page.panel.text == "Bo paused the game."
    player.press_control(player.page.panel.buttons[0])
    assert player.requests == [Pause(False)]


def test_call_bubble_does_not_replace_chat():
    player = ScriptedDriver(apply_moves(CALLING, "pass"), Pace.FAST, people=WITH_BO)
    player.call_presenter(player.presenter.receive_report, ChatMessage(1, "bo", "Bo", "Watch this"))
    player.play_moves("h")
    assert [(bubble.position, bubble.text) for bubble in player.page.bubbles] == [(1, "Watch this")]
    assert player.find_control("Chat (1)").count == 1
    player.advance_time(5)
    assert not player.page.bubbles


def test_wait_after_trick_does_not_pause_network_table():
    player = ScriptedDriver(THREE_DOWN, Pace.FAST, {"wait_after_trick": True}, people=WITH_BO)
    player.play_moves("Kh")
    player.advance_time(60)
    assert player.find_card("Jh").winning and not player.requests
    assert Sound.YOUR_TURN in player.outputs
    player.press_control(player.page.on_tap)
    player.advance_time(1)
    assert player.page.prompt.title == "Your lead"


def test_held_trick_shows_turn_and_clock_at_network_table():
    room = {"options": TableOptions(clock=30)}
    player = ScriptedDriver(THREE_DOWN, Pace.FAST, {"wait_after_trick": True}, people=WITH_BO, room=room)
    player.play_moves("Kh", clock=30)
    player.advance_time(26)
    assert player.find_card("Jh").winning
    assert player.page.prompt.title == "Your turn: press Go on"
    assert (player.page.clock.position, player.page.clock.seconds) == (0, 4)
    assert Sound.TICK in player.outputs


def measure_forced_play_delay(player):
    """Return the seconds from the start of the turn until the forced card is played."""
    player.game = FOLLOWING
    player.turn = player.turn + 1
    started_at = player.now
    sent_count = len(player.actions)
    player.send_update()
    while len(player.actions) == sent_count:
        player.advance_time(player.presenter.wake_at - player.now + 1e-9)
    return player.now - started_at


def test_forced_card_is_not_autoplayed_by_default():
    player = ScriptedDriver(FOLLOWING)
    player.advance_time(60)
    assert not player.actions


def test_forced_card_delay_matches_think_times():
    rng = Random(1)
    for mean_seconds in (0.6, 6):
        player = ScriptedDriver(LEADING, settings={"play_forced_cards": True}, people=WITH_BO)
        think_times = []
        for _ in range(20):
            player.game = FREE_TO_TRUMP
            player.turn = player.turn + 1
            player.send_update()
            think_times.append(mean_seconds * rng.uniform(0.5, 1.5))
            player.advance_time(think_times[-1])
            player.press_control("ace of hearts")
        cue_count = len(player.get_outputs(RequestAttention))
        forced_delays = [measure_forced_play_delay(player) for _ in range(200)]
        assert 0.85 < median(forced_delays) / median(think_times) < 1.15
        assert min(forced_delays) < 0.7 * mean_seconds and max(forced_delays) > 1.3 * mean_seconds
        assert len(player.get_outputs(RequestAttention)) == cue_count


def test_forced_card_is_played_before_clock_expires():
    timed = {"clock": 2, "room": {"options": TableOptions(clock=2)}}
    player = ScriptedDriver(LEADING, settings={"play_forced_cards": True}, people=WITH_BO, **timed)
    assert max(measure_forced_play_delay(player) for _ in range(20)) < 1


def test_forced_card_delay_restarts_after_pause():
    player = ScriptedDriver(FOLLOWING, settings={"play_forced_cards": True}, people=WITH_BO)
    player.send_update(table={"paused_by": "Bo"})
    player.advance_time(60)
    player.send_update()
    assert not player.actions
    player.advance_time(6)
    assert player.actions == ["Jd"]
