"""Token-bucket rate limiting, and eviction of surplus connections."""

from collections import Counter
from collections.abc import Mapping
from typing import TypeVar

Connection = TypeVar("Connection")


class RateLimiter:
    def __init__(self, burst: int, interval_seconds: float) -> None:
        self._burst_seconds = (burst - 1) * interval_seconds
        self._interval_seconds = interval_seconds
        self._full_at = float("-inf")

    @property
    def next_allowed_at(self) -> float:
        return self._full_at - self._burst_seconds

    def try_acquire(self, now: float) -> bool:
        if now < self.next_allowed_at:
            return False
        self._full_at = max(self._full_at, now) + self._interval_seconds
        return True

    def release_token(self) -> None:
        self._full_at -= self._interval_seconds


def find_eviction_candidate(
    addresses: Mapping[Connection, str], new_address: str, max_per_address: int, max_total: int
) -> Connection | None:
    """Return the connection to close before one from `new_address` is accepted, or None if there is room."""
    same_address = {
        connection: address for connection, address in addresses.items() if address == new_address
    }
    if len(same_address) >= max_per_address:
        return find_oldest_of_busiest_address(same_address)
    return find_oldest_of_busiest_address(addresses) if len(addresses) >= max_total else None


def find_oldest_of_busiest_address(addresses: Mapping[Connection, str]) -> Connection:
    """Return the oldest connection from the address that has most, so that one address cannot evict the
    rest.
    """
    ((busiest, _),) = Counter(addresses.values()).most_common(1)
    return next(connection for connection, address in addresses.items() if address == busiest)
