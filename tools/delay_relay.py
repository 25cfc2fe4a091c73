"""Relay between two new Linux tap devices, with a delay each way: delay_relay.py TAP TAP SECONDS."""

import asyncio
import fcntl
import os
import struct
import sys
from contextlib import suppress

_TUNSETIFF = 0x400454CA
_TAP_WITHOUT_HEADER = 0x1002


def _open_tap(name: str) -> int:
    tap = os.open("/dev/net/tun", os.O_RDWR)
    fcntl.ioctl(tap, _TUNSETIFF, struct.pack("16sH22x", name.encode(), _TAP_WITHOUT_HEADER))
    return tap


def _write_packet(tap: int, packet: bytes) -> None:
    with suppress(OSError):  # that end is not up yet
        os.write(tap, packet)


async def main(first_tap: str, second_tap: str, delay_seconds: str) -> None:
    loop = asyncio.get_running_loop()
    taps = (_open_tap(first_tap), _open_tap(second_tap))

    def forward_packet(source: int, sink: int) -> None:
        loop.call_later(float(delay_seconds), _write_packet, sink, os.read(source, 65536))

    for source, sink in (taps, taps[::-1]):
        loop.add_reader(source, forward_packet, source, sink)
    print('{"event": "ready"}', flush=True)
    await loop.create_future()


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
