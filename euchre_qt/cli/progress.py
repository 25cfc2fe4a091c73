"""Prints a session's reports as text or JSON, and counts the finished games."""

import json
from dataclasses import replace

from engine.record import replay_record
from euchre_qt.graphics.qr_code import create_qr_code
from euchre_qt.presenter.text.notifications import format_notification, format_rejection
from euchre_qt.presenter.text.phones import ENCRYPTION_WARNING, describe_join_request
from euchre_qt.session.reports import ConnectionState, Listening, Report
from net.protocol.evening import build_scoresheet
from net.protocol.notifications import Notification, Rejection
from net.protocol.people import Presence
from net.protocol.replies import ChatMessage, JoinInfo, JoinRequest, Update
from net.protocol.room import Stage


class ProgressReporter:
    def __init__(self, game_limit: int | None, as_json: bool, as_text: bool) -> None:
        self._game_limit = game_limit
        self._as_json = as_json
        self._as_text = as_text
        self._seat: int | None = None
        self._invite_link: str | None = None
        self._phone_url: str | None = None
        self._join_requests: tuple[JoinRequest, ...] = ()
        self._reported_hand_counts: dict[str, int] = {}
        self._finished_game_ids: set[str] = set()

    @property
    def can_stop(self) -> bool:
        return self._game_limit is None and bool(self._finished_game_ids)

    def handle_report(self, report: Report) -> bool:
        """Print `report`, and return True once the game limit is reached."""
        match report:
            case Listening(port, pin):
                text = f"Hosting on port {port}, " + (f"with PIN {pin}." if pin else "open to all.")
                self.print_event(text, event="listening", port=port, pin=pin)
            case Notification():
                self.print_event(format_notification(report))
            case Rejection():
                self.print_event(format_rejection(report))
            case ChatMessage(name=name, text=text):
                self.print_event(f"{name}: {text}")
            case ConnectionState.RECONNECTING:
                self.print_event("Looking for the host…", event="reconnecting")
                self._seat = None
            case ConnectionState.NO_NETWORK:
                self.print_event("This PC has no network. Waiting for it to come back…", event="no_network")
                self._seat = None
            case Update() if report.view or report.table.stage is Stage.LOBBY:
                return self._handle_update(report)
        return False

    def _handle_update(self, update: Update) -> bool:
        room = update.room
        view = update.view
        if update.join_info and update.join_info.link != self._invite_link:
            self._invite_link = update.join_info.link
            self.print_event(f"Invite link: {self._invite_link}", event="invite", link=self._invite_link)
        if update.join_info:
            self._print_phone_invite(update.join_info)
            self._print_join_requests(update)
        if update.seat != self._seat:
            self._seat = update.seat
            if update.seat is not None:
                self.print_event(
                    f"You are in seat {update.seat} at {room.name}.", event="seated", seat=update.seat
                )
        if view is None:
            return False
        if (
            update.table.stage is Stage.OVER
            and update.seat is None
            and update.table.game_id not in self._reported_hand_counts
        ):
            return False  # the game ended before this player joined
        self._print_scored_hands(update)
        if update.table.stage is Stage.OVER and update.table.game_id not in self._finished_game_ids:
            self._finished_game_ids.add(update.table.game_id)
            self.print_event(
                f"Game over: {view.score[0]} to {view.score[1]}.", event="game_over", score=view.score
            )
            if update.is_host and not room.is_solo:
                self._print_scoresheet(update)
        # A host keeps running until each disconnected guest has had time to receive the result.
        is_waiting_for_guests = update.is_host and any(
            seat.presence is Presence.AWAY for seat in update.seats
        )
        return (
            self._game_limit is not None
            and len(self._finished_game_ids) >= self._game_limit
            and not is_waiting_for_guests
        )

    def _print_phone_invite(self, join_info: JoinInfo) -> None:
        url = join_info.phone_url
        previous_url = self._phone_url
        self._phone_url = url
        if url is None or url == previous_url:
            return
        if self._as_text:
            create_qr_code(url).terminal(compact=True)
        text = (
            f"Phones: scan that code, or open {url}\nA TV: open {join_info.watch_url}\n{ENCRYPTION_WARNING}"
        )
        self.print_event(text, event="phones", url=url, watch_url=join_info.watch_url)

    def _print_join_requests(self, update: Update) -> None:
        for join_request in update.join_requests:
            if join_request not in self._join_requests:
                description = describe_join_request(join_request, update.room)
                text = f"{description} To agree, type {join_request.id} and press Enter."
                self.print_event(text, event="knock", id=join_request.id, asks=description)
        self._join_requests = update.join_requests

    def _print_scoresheet(self, update: Update) -> None:
        rows = build_scoresheet(update.room, update.evening)
        fields = ("name", "games", "wins", "points", "partners", "loners", "euchres")
        text = ", ".join(f"{row.name} {row.wins} of {row.games}" for row in rows)
        people = [{field: getattr(row, field) for field in fields} for row in rows]
        self.print_event(
            f"Wins so far: {text or 'only bots have played'}.", event="scoresheet", people=people
        )

    def _print_scored_hands(self, update: Update) -> None:
        """Print new hands, including those scored while disconnected but not those before this run."""
        assert update.view
        game_id = update.table.game_id
        scored_count = update.view.hands_scored
        reported_count = self._reported_hand_counts.get(game_id, scored_count)
        self._reported_hand_counts = {game_id: scored_count}
        for hand_number in range(reported_count + 1, scored_count + 1):
            score = update.view.score
            if hand_number < scored_count and update.record:
                score = replay_record(replace(update.record, deals=update.record.deals[:hand_number])).score
            self.print_event(
                f"Hand {hand_number}: {score[0]} to {score[1]}.",
                event="hand",
                number=hand_number,
                score=score,
            )

    def print_event(self, text: str, **event: object) -> None:
        if self._as_text or (self._as_json and event):
            print(json.dumps(event) if self._as_json else text, flush=True)
