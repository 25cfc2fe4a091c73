"""Checks invariants against the effects, connections and inputs of a simulation."""

from collections import defaultdict, deque
from contextlib import contextmanager
from functools import partial

from engine.hand import apply_hand_action, deal_hand
from net.client.effects import ReportToPlayer, SaveResumeState
from net.failover.effects import CloseRoom, DeleteRoom, Listen, StopListening
from net.protocol import requests
from net.protocol.notifications import Notification, NotificationKind, Rejection
from net.protocol.replies import Cause, ConnectionState, Ended, Status, Update
from net.protocol.room import Stage
from net.server.effects import CloseConnection, Save, Send
from net.server.peers import LOCAL
from tests.net.simulator.referee.custody import Custody
from tests.net.simulator.referee.election import RoomCopy, check_demotion
from tests.net.simulator.referee.tally import GameTally

_MERGE_NOTIFICATIONS = (
    NotificationKind.MERGED_BY_VOTES,
    NotificationKind.MERGED_BY_PROGRESS,
    NotificationKind.PASSED_ON,
)


def list_moves(record):
    return [step for deal in record.deals for step in (deal.deck, *deal.actions)] if record else []


class _Hosting:
    """What has been observed of one program since it began to listen."""

    def __init__(self, now):
        self.copy = RoomCopy(now)
        self.state = None  # as last saved
        self.local_update = None
        self.admitted = {}  # by connection: its human
        self.request = None  # that is being handled, unless it was rejected
        self.requester = None  # the human who made it, if it is a move


class Referee:
    def __init__(self, world):
        self._world = world
        self.tally = GameTally()
        self.room_owners = {}  # by PC with a saved room: the human who hosted it, or None if it is headless
        self.results = {}  # by id: each result as it was first saved
        self.received_result_ids = defaultdict(set)  # by PC and user
        self.received_hands = defaultdict(set)  # by PC: the scored decks of games that its user played
        self._custody = Custody()
        self._humans = {}  # by person id
        self._hostings = {}  # by program
        self._hands = {}  # by turn: the deck and the true hand
        self._bot_actions = defaultdict(set)  # by turn
        self._act_authors = {}  # by device and `Act`
        self._saved_turns = {}  # by PC
        self._saved_knowledge = {}  # by PC for its saved room, and by PC and user for a resume state
        self._sent_knowledge = defaultdict(deque)  # by connection: one entry for each update in transit
        self._candidacies = {}  # by connection: the server's, when it last sent a `Status`
        self._pending_elections = {}  # by program: its own candidacy and the other copy's
        self._synchronized_connections = set()  # on which the guest has received an update
        self._unnotified_programs = set()  # redirected to another host, and not yet notified
        self._last_checked_updates = {}  # by program
        self._last_checked_evenings = {}  # by PC and user

    def find_human(self, person_id):
        return self._humans.get(person_id)

    def has_person_id(self, human):
        return human in self._humans.values()

    def list_connected_humans(self, program):
        hosting = self._hostings[program]
        humans = set(hosting.admitted.values())
        is_local = hosting.local_update and not hosting.local_update.is_screen
        return humans | {program.user} if is_local else humans

    def observe_move(self, human, device):
        self._custody.record_move(human, device)

    def observe_start(self, program):
        key = program.pc if program.pc in self.room_owners else (program.pc, program.user)
        self._custody.knowledge[program] = self._saved_knowledge.get(key, {})

    def observe_wake(self, program):
        if hosting := self._hostings.get(program):
            hosting.copy.stop_count += 1

    def observe_bot_move(self, turn, action):
        self._bot_actions[turn].add(action)

    @contextmanager
    def observe_input(self, device, request):
        """The user of `device` sends `request` inside this context."""
        program = getattr(device, "program", None)
        if isinstance(request, requests.Act):
            self._act_authors[device, request] = device.user
        becomes_screen = request == requests.UseAsScreen(True) and not device.player.update.is_screen
        with self._handle_request(program, device, request):
            yield
        if becomes_screen and program in self._hostings and program.is_running:
            self._custody.record_shared_screen(program)
            self._saved_knowledge[device] = self._custody.knowledge[program]

    @contextmanager
    def observe_request(self, program, connection, request):
        """The server of `program` handles `request` inside this context."""
        with self._handle_request(program, connection.device, request):
            yield
        hosting = self._hostings.get(program)
        if hosting and connection in hosting.admitted:
            hosting.copy.heard_at[hosting.admitted[connection]] = self._world.now
            if connection.client is not connection.device:
                hosting.copy.record_contact(connection.client, self._world.now)

    @contextmanager
    def _handle_request(self, program, device, request):
        hosting = self._hostings.get(program)
        if hosting:
            hosting.request = request
            hosting.requester = (
                self._act_authors[device, request] if isinstance(request, requests.Act) else None
            )
        yield
        if hosting:
            hosting.request = None

    def observe_transmission(self, connection, request):
        """A guest uploads what it knows on its first update, so the host knows it by the next heartbeat."""
        if connection in self._synchronized_connections and isinstance(request, requests.Ping):
            self._synchronized_connections.remove(connection)
            knowledge = self._custody.knowledge[connection.client]
            connection.upstream.write_callback(partial(self._receive_upload, connection, knowledge))

    def _receive_upload(self, connection, knowledge):
        hosting = self._hostings.get(connection.server)
        if hosting and connection in hosting.admitted:
            self._custody.merge_knowledge(connection.server, knowledge)

    def observe_reply(self, program, connection, reply):
        """`program` is about to handle `reply`."""
        if isinstance(reply, Update):
            self._custody.merge_knowledge(program, self._sent_knowledge[connection].popleft())
            self._synchronized_connections.add(connection)
        elif isinstance(reply, Status) and program in self._hostings:
            own = self._build_candidacy(program, connection.server)
            self._pending_elections[program] = own, self._candidacies[connection]
        elif isinstance(reply, Ended) and reply.cause is Cause.REUNITED:
            self._unnotified_programs.add(program)

    def _build_candidacy(self, program, other_program):
        self._record_local_presence(program)
        return self._hostings[program].copy.build_candidacy(
            other_program, self.list_connected_humans(program)
        )

    def _record_local_presence(self, program):
        hosting = self._hostings.get(program)
        if hosting and hosting.local_update and not hosting.local_update.is_screen:
            hosting.copy.heard_at[program.user] = self._world.now

    def observe_effect(self, program, effect):
        """`program` is about to execute `effect`."""
        match effect:
            case Send(_, requests.Ping()):
                pass
            case Send(peer_id, reply):
                self._observe_send(program, peer_id, reply)
            case Save(state):
                self._observe_save(program, state)
            case CloseConnection(peer_id):
                self._hostings[program].admitted.pop(program.peer_connections.get(peer_id), None)
            case SaveResumeState():
                self._saved_knowledge[program.pc, program.user] = self._custody.knowledge[program]
            case Listen():
                self._hostings[program] = _Hosting(self._world.now)
                self._unnotified_programs.discard(program)
            case StopListening():
                self._observe_stop(program)
            case DeleteRoom() | CloseRoom():
                self.room_owners.pop(program.pc, None)
            case ReportToPlayer(report):
                self._observe_report(program, report)

    def _observe_stop(self, program):
        del self._hostings[program]
        if election := self._pending_elections.get(program):
            self._world.event_counts["demotion"] += 1
            self._world.event_counts["demotion of a stopped copy"] += election[0].was_stopped
            check_demotion(*election)
            self._unnotified_programs.add(program)

    def _observe_report(self, program, report):
        match report:
            case Notification(kind) if kind in _MERGE_NOTIFICATIONS:
                self._unnotified_programs.discard(program)
            case ConnectionState.HOST_GONE:
                assert program.pc.has_route_to(""), "a PC with no network was offered a takeover"
            case Ended(cause):
                is_member = (program.pc, program.user) in self._saved_knowledge
                is_revoked = cause in (Cause.REPLACED, Cause.REFUSED) and self._custody.has_moved(
                    program.user
                )
                assert (
                    cause is Cause.CLOSED
                    or is_revoked
                    or (not is_member and cause is not Cause.PROTOCOL_VIOLATION)
                ), f"a member was refused: {program.user} at {program.pc}, with {report}"

    def observe_step_end(self, program):
        """Every effect of a step has been executed, with no crash."""
        self._pending_elections.pop(program, None)
        self._record_local_presence(program)
        player = program.player
        update = player.update
        is_current = program in self._hostings or player.connection_state is ConnectionState.CONNECTED
        if update and is_current and update is not self._last_checked_updates.get(program):
            self._last_checked_updates[program] = update
            assert program not in self._unnotified_programs, f"{program.pc} changed host with no notification"
            self._record_received_data(program, update)

    def _record_received_data(self, program, update):
        key = program.pc, program.user
        evenings = (update.evening, *update.past_evenings)
        if evenings != self._last_checked_evenings.get(key):
            self._last_checked_evenings[key] = evenings
            for evening in evenings:
                for result in evening.results:
                    assert result == self.results[result.id], f"result {result.id} changed"
                    self.received_result_ids[key].add(result.id)
        if update.record and update.record.deals:
            decks = tuple(deal.deck for deal in update.record.deals)
            if self.tally.has_played(program.user, decks[-1]):
                self.received_hands[program.pc].add(decks)

    def _observe_send(self, program, peer_id, reply):
        hosting = self._hostings[program]
        connection = program.peer_connections.get(peer_id)
        if isinstance(reply, Rejection):
            hosting.request = None
        elif isinstance(reply, Status):
            self._candidacies[connection] = self._build_candidacy(program, connection.client)
        elif isinstance(reply, Update) and peer_id == LOCAL:
            hosting.local_update = reply
            self._check_update(program, program.pc, program.user, reply)
        elif isinstance(reply, Update):
            hosting.admitted[connection] = self._check_update(
                program, connection.device, connection.requester, reply
            )
            self._sent_knowledge[connection].append(self._custody.knowledge[program])

    def _check_update(self, program, device, requester, update):
        """Return the human as whom `device` receives `update`, or None if it is a shared screen."""
        if requester and update.member_id not in self._humans:
            duplicates = [member for member in update.room.members if self.find_human(member.id) is requester]
            assert not duplicates, f"{requester} became a second member, at {device}"
            self._humans[update.member_id] = requester
        human = None if update.is_screen else self._humans[update.member_id]
        if human:
            assert requester in (None, human), f"{requester} was admitted as {human}, at {device}"
            self._custody.check_recipient(program, human, device)
            self._saved_knowledge[program.pc] = self._custody.knowledge[program]
        if update.view:
            assert update.turn in self._hands, "a move was sent before it was saved"
            self._custody.check_cards(human, update, *self._hands[update.turn])
            assert all(self.tally.is_scored(deal.deck) for deal in update.record.deals), (
                "an unscored hand leaked"
            )
        return human

    def _observe_save(self, program, state):
        hosting = self._hostings[program]
        previous = hosting.state
        hosting.state = state
        table = state.tables[0]
        info = state.room.tables[0]
        if previous is None and table.turn - self._saved_turns.get(program.pc, -9) in (0, 1):
            hosting.copy.stop_count += 1  # it continues the saved room
        self._saved_turns[program.pc] = table.turn
        self._saved_knowledge[program.pc] = self._custody.knowledge[program]
        self.room_owners[program.pc] = program.user
        if table.record and (previous is None or table.turn != previous.tables[0].turn):
            self._observe_turn(program, previous, state)
        elif previous:
            assert list_moves(table.record) == list_moves(previous.tables[0].record) or not table.record, (
                "the record changed within a turn"
            )
        deals = table.record.deals if info.stage is Stage.PLAYING else ()
        hosting.copy.progress = state.room.game_count, sum(self.tally.is_scored(deal.deck) for deal in deals)
        if previous and previous.room is not state.room:
            self._check_seating(program, previous.room, state.room)

    def _check_seating(self, program, previous_room, room):
        before = previous_room.tables[0]
        after = room.tables[0]
        if before.stage is Stage.OVER and after.stage is Stage.PLAYING:
            seated = {self.find_human(seat.member_id) for seat in after.seating} - {None}
            disconnected = seated - self.list_connected_humans(program)
            assert not disconnected, f"a disconnected human was picked for the next game: {disconnected}"
        elif before.stage is Stage.PLAYING:
            for old_seat, seat in zip(before.seating, after.seating, strict=True):
                is_kept = old_seat.member_id in (None, seat.member_id) or after.stage is Stage.LOBBY
                releases = (requests.FreeSeat(old_seat.member_id), requests.Remove(old_seat.member_id))
                assert is_kept or self._hostings[program].request in releases, (
                    f"{self.find_human(old_seat.member_id)} lost a seat during a game"
                )

    def _observe_turn(self, program, previous, state):
        table = state.tables[0]
        deal = table.record.deals[-1]
        is_same_game = previous and previous.room.tables[0].game_id == state.room.tables[0].game_id
        if is_same_game:
            previous_moves = list_moves(previous.tables[0].record)
            moves = list_moves(table.record)
            assert table.turn == previous.tables[0].turn + 1, "a turn was skipped"
            if table.record.undone and moves == previous_moves[:-1]:
                self._world.event_counts["take-back"] += 1
                self.tally.discard_choices(deal.deck, len(deal.actions))
            else:
                assert moves[:-1] == previous_moves, "a saved move was lost or duplicated"
                self._check_attendance(program, previous.room.tables[0], state.room.tables[0])
                if deal.actions:
                    return self._observe_action(program, previous, state)
        hand = deal_hand(table.record.rules, deal.dealer, deal.deck)
        for action in deal.actions:
            hand, _ = apply_hand_action(hand, hand.board.to_act, action)
        self._hands[table.turn] = deal.deck, hand
        return None

    def _check_attendance(self, program, before, after):
        seated = {self.find_human(seat.member_id) for seat in (*before.seating, *before.next_seating)} - {
            None
        }
        joining = {self.find_human(seat.member_id) for seat in after.next_seating} - {None} - seated
        assert not seated or joining or seated & self.list_connected_humans(program), (
            "bots played with no human connected"
        )

    def _observe_action(self, program, previous, state):
        hosting = self._hostings[program]
        turn = previous.tables[0].turn
        deals = state.tables[0].record.deals
        action = deals[-1].actions[-1]
        deck, before = self._hands[turn]
        seat = before.board.to_act
        hand, _ = apply_hand_action(before, seat, action)
        self._hands[turn + 1] = deck, hand
        update = hosting.local_update
        human = hosting.requester
        if hosting.request == requests.Act(turn, action):
            assert human is self.find_human(update.table.seating[seat].member_id), (
                f"{human} moved for seat {seat}"
            )
            self.tally.record_choice(deck, len(deals[-1].actions) - 1, seat, human)
        elif not (update.run_out or len(before.board.tricks) == 4):
            assert action in self._bot_actions[turn], f"nobody chose the move {action}"
            self.tally.record_choice(deck, len(deals[-1].actions) - 1, seat, None)
        if hand.board.result:
            hosting.copy.hand_count += 1
            attending = [
                self.find_human(occupant.id) if occupant.presence in ("here", "away") else None
                for occupant in update.seats
            ]
            self.tally.record_hand(deck, hand.board, attending)
        info = state.room.tables[0]
        if info.stage is Stage.OVER:
            result = state.evening.results[-1]
            self.results[result.id] = result
            connected = self.list_connected_humans(program)
            decks = [deal.deck for deal in deals]
            self.tally.record_ending(result.id, state.evening.id, info.game_id, decks, connected)
            self.received_result_ids[program.pc, program.user].add(result.id)

    def check_single_host(self):
        """No fault has occurred for the recovery time."""
        programs = [pc.program for pc in self._world.pcs if pc.program]
        hosts = [program for program in programs if program in self._hostings]
        assert len(hosts) <= 1, (
            f"two copies of the room outlasted the partition: {[host.pc for host in hosts]}"
        )
        for host in hosts:
            guests = {connection.client for connection in self._hostings[host].admitted}
            # A PC that was never admitted knows only the host that it chose, and ends its own search.
            members = (program for program in programs if program.player.update and program is not host)
            attended = (program for program in members if program.pc.user)
            missing = [program.pc for program in attended if program not in guests]
            assert not missing, f"PCs have not reconnected: {missing}"
