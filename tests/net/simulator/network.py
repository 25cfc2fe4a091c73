"""Simulated TCP: ordered, but fragmented, delayed, stalled or silently dead."""

from collections import deque
from functools import partial

from net.protocol.codec import ReplyWriter, create_reply_reader, create_request_reader, encode_request


class Device:
    """A node of the network."""

    def __init__(self, world, name):
        self.world = world
        self.name = name
        self.address = world.network.allocate_address()
        self.user = None  # the human who is at it
        self.is_suspended = False
        world.devices.append(self)

    def __repr__(self):
        return self.name

    def list_reachable_hosts(self):
        network = self.world.network
        return [
            pc for pc in self.world.pcs if pc is not self and pc.server and network.is_reachable(self, pc)
        ]


class Stream:
    """One direction of a connection. Its data waits while the route is blocked, as TCP would retransmit."""

    def __init__(self, world, sender, receiver, deliver, reader=None):
        self._world = world
        self._sender = sender
        self._receiver = receiver
        self._addresses = (sender.address, receiver.address)
        self._deliver = deliver
        self._reader = reader
        self._callbacks = deque()
        self._is_flush_scheduled = False

    def write_frame(self, frame):
        rng = self._world.rng
        if rng.random() < 0.1:
            split_index = rng.randrange(1, len(frame))
            self.write_callback(partial(self._read_chunk, frame[:split_index]))
            frame = frame[split_index:]
        self.write_callback(partial(self._read_chunk, frame))

    def write_message(self, message):
        """Send `message` without encoding it. None is the end of the stream."""
        self.write_callback(partial(self._deliver, message))

    def write_callback(self, callback):
        """Call `callback` once everything written before it has been delivered."""
        self._callbacks.append(callback)
        if not self._is_flush_scheduled:
            self._schedule_flush()

    def _read_chunk(self, chunk):
        for message in self._reader.feed_data(chunk):
            self._deliver(message)

    def _schedule_flush(self):
        world = self._world
        self._is_flush_scheduled = True
        delay = world.rng.random() * 0.05
        if world.should_inject_fault("stall", 0.002):
            delay += world.rng.uniform(0, 6)
            world.mark_unstable(until=world.now + delay)
        world.call_later(delay, self._flush_callbacks)

    def _flush_callbacks(self):
        network = self._world.network
        if self._addresses != (self._sender.address, self._receiver.address):
            return
        if network.is_blocked(self._sender, self._receiver):
            network.blocked_flushes.append(self._schedule_flush)
            return
        callbacks = self._callbacks
        self._callbacks = deque()
        self._is_flush_scheduled = False
        for callback in callbacks:
            callback()


class Connection:
    """A connection to a hosting program. It has no codec, as a browser's session runs in the host."""

    def __init__(self, client, device, requester, server):
        self.client = client
        self.device = device
        self.requester = requester  # the human who asked to join; None if a page reconnected by itself
        self.server = server
        self.peer_id = None
        self.upstream = Stream(
            device.world, device, server.pc, partial(server.receive_request, self), create_request_reader()
        )
        self.downstream = Stream(
            device.world, server.pc, device, partial(client.receive_reply, self), create_reply_reader()
        )

    def send_request(self, request):
        self.upstream.write_message(request)

    def send_reply(self, reply):
        self.downstream.write_message(reply)


class PcConnection(Connection):
    """A connection between two programs, through the codec."""

    def __init__(self, client, server, endpoint):
        super().__init__(client, client.pc, client.user, server)
        self.endpoint = endpoint
        self.probe_result = None
        self._writer = ReplyWriter()

    def send_request(self, request):
        self.upstream.write_frame(encode_request(request))

    def send_reply(self, reply):
        self.downstream.write_frame(self._writer.encode_reply(reply))


class Network:
    def __init__(self, world):
        self._world = world
        self._address_count = 0
        self.cuts = set()  # of (sender, receiver)
        self.offline_devices = set()
        self.blocked_flushes = []

    def allocate_address(self):
        self._address_count += 1
        return f"10.0.0.{self._address_count}"

    def is_blocked(self, sender, receiver):
        return sender.is_suspended or receiver.is_suspended or (sender, receiver) in self.cuts

    def is_reachable(self, first, second):
        return not (self.is_blocked(first, second) or (second, first) in self.cuts)

    def isolate_devices(self, isolated):
        others = [device for device in self._world.devices if device not in isolated]
        routes = {(device, other) for device in isolated for other in others}
        self.cuts = routes | {route[::-1] for route in routes}

    def start_partition(self):
        world = self._world
        rng = world.rng
        kind = rng.choice(["isolation", "no network", "one-way cut", "split", "split"])
        if kind == "split":
            isolated = rng.sample(world.pcs, rng.randint(1, len(world.pcs) - 1))
            isolated += (phone for phone in world.phones if rng.random() < 0.5)
        else:
            isolated = [rng.choice(world.pcs)]
        self.isolate_devices(isolated)
        if kind == "one-way cut":
            end_index = rng.randrange(2)
            self.cuts = {route for route in self.cuts if route[end_index] in isolated}
        self.offline_devices = set(isolated if kind == "no network" else ())
        world.event_counts[kind] += 1

    def end_partition(self):
        self.cuts = set()
        self.offline_devices = set()
        self.retry_blocked_flushes()

    def retry_blocked_flushes(self):
        blocked_flushes = self.blocked_flushes
        self.blocked_flushes = []
        for schedule_flush in blocked_flushes:
            schedule_flush()
        self._world.mark_unstable()
