"""The relay of `pyrules serve`: nostr-sdk's own, held in memory and within bounds."""

import asyncio
import socket
import threading
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from nostr_sdk import (
    Event,
    LocalRelay,
    LocalRelayBuilder,
    RateLimit,
    WritePolicy,
    WritePolicyResult,
    uniffi_set_event_loop,
)

from pyrules.errors import PyrulesError
from pyrules.limits import (
    MAX_RELAY_BYTES,
    MAX_RELAY_CONNECTIONS,
    MAX_RELAY_EVENT_BYTES,
    MAX_RELAY_EVENTS_A_MINUTE,
)

# NIP-78's kind for an application's own data. A relay keeps the latest for each author and tag.
APPLICATION_DATA = 30078
_SUBSCRIPTIONS_A_CONNECTION = 20
_SHUTDOWN_SECONDS = 3


class Bounds(WritePolicy):
    """Admits only what a live table sends, and only as much of it as fits in `capacity` bytes."""

    def __init__(self, capacity: int) -> None:
        self.room = capacity
        self.reserved: dict[tuple[str, str], int] = {}

    async def admit_event(self, event: Event, socket_addr: str) -> WritePolicyResult:
        size = len(event.as_json().encode())
        if event.kind().as_u16() != APPLICATION_DATA:
            return _rejection("this relay carries only live tables")
        if size > MAX_RELAY_EVENT_BYTES:
            return _rejection(f"an event may have {MAX_RELAY_EVENT_BYTES} bytes at most")
        # The relay may keep either this event or the one at its address, so the larger counts.
        tags = (tag.to_vec() for tag in event.tags())
        address = event.author().to_hex(), next(("".join(t[1:2]) for t in tags if t[0] == "d"), "")
        growth = max(0, size - self.reserved.get(address, 0))
        if growth > self.room:
            return _rejection("this relay is full until it is restarted")
        self.room -= growth
        self.reserved[address] = self.reserved.get(address, 0) + growth
        return WritePolicyResult.ACCEPT()  # type: ignore[return-value]


def _rejection(reason: str) -> WritePolicyResult:
    return WritePolicyResult.REJECT(reason)  # type: ignore[return-value]


@contextmanager
def running_relay(
    host: str,
    port: int = 0,
    events_a_minute: int = MAX_RELAY_EVENTS_A_MINUTE,
    capacity: int = MAX_RELAY_BYTES,
) -> Iterator[int]:
    """Runs a relay, and gives its port: `port` if that is free, and otherwise any other."""
    ip, port = _free_address(host, port)
    bounds, released = Bounds(capacity), threading.Event()
    weakref.finalize(bounds, released.set)
    relay = _build_relay(ip, port, events_a_minute, bounds)
    del bounds
    try:
        asyncio.run_coroutine_threadsafe(relay.run(), event_loop()).result()
        yield port
    finally:
        relay.shutdown()
        # Its threads call into Python until they let go of `bounds`, so Python must outlast that.
        del relay
        released.wait(_SHUTDOWN_SECONDS)


def _build_relay(ip: str, port: int, events_a_minute: int, bounds: Bounds) -> LocalRelay:
    rate = RateLimit(max_reqs=_SUBSCRIPTIONS_A_CONNECTION, notes_per_minute=events_a_minute)
    builder = LocalRelayBuilder().addr(ip).port(port).write_policy(bounds)
    return builder.rate_limit(rate).max_connections(MAX_RELAY_CONNECTIONS).build()


@cache
def event_loop() -> asyncio.AbstractEventLoop:
    """nostr-sdk takes one loop for the whole process, on which its threads call `Bounds`."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    assert isinstance(loop, asyncio.BaseEventLoop)
    uniffi_set_event_loop(loop)
    return loop


def _free_address(host: str, wanted: int) -> tuple[str, int]:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        with socket.create_server((host, wanted), family=family) as trial:
            ip, port, *_ = trial.getsockname()
            return ip, port
    except (OSError, OverflowError) as error:
        if not wanted:
            raise PyrulesError(f"Could not start the relay on {host}: {error}") from None
        return _free_address(host, 0)
