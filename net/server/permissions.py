"""Which requests a peer may make now. The server enforces this, and every update carries it."""

from engine.board import get_side
from engine.record import MoveMark
from net.protocol import requests
from net.protocol.notifications import RejectionReason as Reason
from net.protocol.people import DeviceKind, Presence
from net.protocol.room import Stage
from net.server.peers import LOCAL, Peer, Peers
from net.server.state import RoomState
from net.server.table.table import Table

Rejections = dict[type, Reason | None]  # by request class; None if it is allowed


def _reject_unless(condition: object, reason: Reason) -> Reason | None:
    """Return `reason` if `condition` is false. A chain of these with `or` gives the first rejection."""
    return None if condition else reason


class Permissions:
    def __init__(self, state: RoomState, peers: Peers) -> None:
        self._state = state
        self._peers = peers

    def find_visible_seat(self, peer: Peer, table: Table) -> int | None:
        """Return the seat whose cards `peer` may see."""
        return None if self._peers.is_screen(peer) else table.info.find_seat(peer.member_id or "")

    def list_allowed(self, peer: Peer, table: Table) -> tuple[str, ...]:
        rejections = self.build_rejections(peer, table)
        return tuple(request_type.__name__ for request_type, reason in rejections.items() if reason is None)

    def build_rejections(self, peer: Peer, table: Table) -> Rejections:
        return self._check_play(peer, table) | self._check_own(peer, table) | self._check_host(peer, table)

    def _check_play(self, peer: Peer, table: Table) -> Rejections:
        room = self._state.room
        seat = self.find_visible_seat(peer, table)
        is_host = peer.member_id == room.host_id
        no_game = _reject_unless(table.info.stage is Stage.PLAYING, Reason.NO_GAME)
        not_seated = no_game or _reject_unless(seat is not None, Reason.NOT_SEATED)
        held = _reject_unless(not table.info.paused_by, Reason.PAUSED) or _reject_unless(
            not table.take_back, Reason.TAKE_BACK_PENDING
        )
        substitute = table.substitute
        cannot_move = (
            not_seated
            or held
            or _reject_unless(seat == table.to_act, Reason.NOT_YOUR_TURN)
            or _reject_unless(
                not (substitute and substitute.mark is MoveMark.AUTOMATIC), Reason.HAND_PLAYS_ITSELF
            )
            or _reject_unless(
                table.occupants[seat or 0].presence is not Presence.STEPPED_AWAY, Reason.STEPPED_AWAY
            )
        )
        people_playing = no_game or _reject_unless(table.has_only_bots, Reason.PEOPLE_STILL_PLAYING)
        can_hurry = not table.is_hurried and (is_host or not self._peers.is_screen(peer))
        is_sitting_out = table.board and seat in table.board.sitting_out
        can_skip = room.is_solo and table.shortcuts.skip and is_sitting_out and not table.run_out
        can_undo = room.is_solo and table.current and table.current.find_last_choice(seat or 0) is not None
        vote = table.take_back
        is_opponent = vote and seat is not None and get_side(seat) != get_side(vote.request.seat)
        return {
            requests.Act: cannot_move,
            requests.Claim: cannot_move or _reject_unless(table.find_claim(seat), Reason.CLAIM_UNCERTAIN),
            requests.Hurry: people_playing or _reject_unless(can_hurry, Reason.CANNOT_HURRY),
            requests.SkipHand: people_playing or _reject_unless(can_skip, Reason.CANNOT_SKIP),
            requests.UsedHint: not_seated
            or _reject_unless(room.is_solo or room.options.hints, Reason.HINTS_DISABLED),
            requests.Undo: not_seated or _reject_unless(can_undo, Reason.CANNOT_UNDO),
            requests.AskTakeBack: not_seated
            or held
            or _reject_unless(self._can_take_back(table, seat), Reason.TAKE_BACK_TOO_LATE),
            requests.AnswerTakeBack: _reject_unless(is_opponent, Reason.NOT_AN_OPPONENT),
            requests.Pause: no_game if is_host else not_seated,
        }

    def _can_take_back(self, table: Table, seat: int | None) -> bool:
        board = table.board
        if self._state.room.is_solo or table.run_out or not (board and board.plays and table.current):
            return False
        automatic_mark = (table.current.move_count - 1, MoveMark.AUTOMATIC)
        return (
            board.plays[-1].seat == seat
            and table.declined_take_back_turn != table.turn
            and automatic_mark not in table.current.record.deals[-1].marks
        )

    def _check_own(self, peer: Peer, table: Table) -> Rejections:
        room = self._state.room
        member = room.get_member(peer.member_id)
        not_person = _reject_unless(member and member.is_person, Reason.NOT_A_PERSON)
        not_networked = not_person or _reject_unless(not room.is_solo, Reason.SOLO_TABLE)
        not_pc = _reject_unless(peer.device is DeviceKind.PC, Reason.PC_ONLY)
        return {
            requests.TakeSeat: not_networked
            or _reject_unless(table.info.stage is not Stage.PLAYING, Reason.SEATS_LOCKED),
            requests.Watch: not_networked,
            requests.Rename: not_person,
            requests.SetPortrait: not_person,
            requests.Say: not_person,
            requests.StepAway: not_person,
            requests.SetPace: None,
            requests.AddResult: not_pc,
            requests.AddBinding: not_pc,
            requests.FetchGame: not_pc,
            requests.Leave: _reject_unless(peer.id != LOCAL, Reason.HOST_CANNOT_LEAVE),
        }

    def _check_host(self, peer: Peer, table: Table) -> Rejections:
        room = self._state.room
        evening = self._state.evening
        stage = table.info.stage
        not_host = _reject_unless(peer.member_id == room.host_id, Reason.HOST_ONLY)
        # At a headless host any player may start a game.
        cannot_start = None if room.is_unattended and not self._peers.is_screen(peer) else not_host
        not_network_host = not_host or _reject_unless(not room.is_solo, Reason.SOLO_TABLE)
        not_host_pc = not_network_host or _reject_unless(peer.id == LOCAL, Reason.HOST_PC_ONLY)
        in_game = _reject_unless(stage is not Stage.PLAYING, Reason.GAME_IN_PLAY)
        return {
            requests.Start: cannot_start or in_game,
            requests.ChangePartners: cannot_start or in_game,
            requests.BackToLobby: cannot_start or _reject_unless(stage is Stage.OVER, Reason.GAME_IN_PLAY),
            requests.GiveUp: (cannot_start if table.info.is_deserted else not_network_host)
            or _reject_unless(stage is Stage.PLAYING, Reason.NO_GAME),
            requests.EndEvening: not_network_host
            or _reject_unless(not room.is_playing, Reason.GAME_IN_PLAY)
            or _reject_unless(evening.results and not evening.is_ended, Reason.NO_RESULTS),
            requests.SetOptions: not_host,
            requests.SetLevel: not_host,
            requests.PassTable: not_network_host,
            requests.SetOpen: not_host_pc,
            requests.InvitePhones: not_host_pc,
            requests.ShowCodeOnScreens: not_host_pc,
            requests.UseAsScreen: not_host_pc or _reject_unless(room.host.is_person, Reason.HEADLESS_HOST),
            requests.PutInSeat: not_network_host,
            requests.Nudge: not_network_host,
            requests.StandIn: not_network_host,
            requests.FreeSeat: not_network_host,
            requests.Remove: not_network_host,
            requests.Admit: not_network_host,
        }
