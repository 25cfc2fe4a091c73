"""Queued messages. They are sent only after the state that they describe has been saved."""

from net.protocol.notifications import Notification, NotificationKind
from net.protocol.replies import Ended, Reply
from net.protocol.room import TableId
from net.server.effects import CloseConnection, Send, ServerEffect
from net.server.peers import Peer, Peers


class Outbox:
    def __init__(self, peers: Peers) -> None:
        self._peers = peers
        self._effects: list[ServerEffect] = []

    def add_effect(self, effect: ServerEffect) -> None:
        self._effects.append(effect)

    def send_reply(self, peer: Peer, reply: Reply) -> None:
        self.add_effect(Send(peer.id, reply))

    def send_to_member(self, member_id: str, reply: Reply) -> None:
        for peer in self._peers.list_of_member(member_id):
            self.send_reply(peer, reply)

    def broadcast_reply(self, reply: Reply) -> None:
        for peer in self._peers.admitted:
            self.send_reply(peer, reply)

    def send_to_table(self, table_id: TableId, reply: Reply) -> None:
        for peer in self._peers.admitted:
            if self._peers.get_table_id(peer) == table_id:
                self.send_reply(peer, reply)

    def notify_all(self, kind: NotificationKind, name: str = "", value: str = "") -> None:
        self.broadcast_reply(Notification(kind, name, value))

    def close_connection(self, peer: Peer, final_message: Ended | None = None) -> None:
        if final_message:
            self.send_reply(peer, final_message)
        self.add_effect(CloseConnection(peer.id))
        del self._peers.by_id[peer.id]

    def drain_effects(self) -> list[ServerEffect]:
        effects = self._effects
        self._effects = []
        return effects
