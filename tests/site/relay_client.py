"""A plain Nostr client, to write to and read from a relay that a test has started."""

import asyncio
import json
from datetime import timedelta

from nostr_sdk import Client, EventBuilder, Filter, Keys, Kind, RelayUrl, ReqTarget, Tag

from pyrules.site.relay import event_loop


def _with_client(port, use):
    async def run():
        client = Client()
        await client.add_relay(RelayUrl.parse(f"ws://127.0.0.1:{port}"))
        await client.try_connect(timedelta(seconds=20))
        try:
            return await use(client)
        finally:
            await client.shutdown()

    return asyncio.run_coroutine_threadsafe(run(), event_loop()).result()


def refusals(port, events):
    """Sends each (kind, address, content), and gives why it was refused, or ""."""
    keys = Keys.generate()

    async def send(client):
        reasons = []
        for kind, address, content in events:
            event = EventBuilder(Kind(kind), content).tags([Tag.identifier(address)]).finalize(keys)
            reasons.append("".join((await client.send_event(event)).failed.values()))
        return reasons

    return _with_client(port, send)


def stored_events(port):
    async def read(client):
        wanted = ReqTarget.auto([Filter().kind(Kind(30078))])
        return [json.loads(event.as_json()) for event in await client.fetch_events(wanted)]

    return _with_client(port, read)
