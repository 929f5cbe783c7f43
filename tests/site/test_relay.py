import json
import re
import socket

import pytest

from pyrules.errors import PyrulesError
from pyrules.site.relay import running_relay
from pyrules.site.relay_list import named_relays
from tests.site.relay_client import refusals, stored_events


def test_the_relay_keeps_only_small_events_of_tables_while_it_has_room():
    events = [(1, "a", "note"), (30078, "b", "x" * 16_000)]
    events += [(30078, address, "x" * 9_000) for address in "cde"]
    with running_relay("127.0.0.1", capacity=20_000) as port:
        kind, size, first, second, third = refusals(port, events)
        assert len(stored_events(port)) == 2
    assert "only live tables" in kind
    assert "16000 bytes" in size
    assert (first, second) == ("", "")
    assert "full" in third


def test_the_relay_slows_a_flood():
    with running_relay("127.0.0.1", events_a_minute=3) as port:
        reasons = refusals(port, [(30078, str(address), "x") for address in range(8)])
    assert reasons[0] == ""
    assert "rate-limited" in reasons[-1]


def test_the_relay_takes_another_port_if_its_own_is_in_use():
    with socket.create_server(("127.0.0.1", 0)) as other:
        taken = other.getsockname()[1]
        with running_relay("127.0.0.1", taken) as port:
            assert port != taken
            assert stored_events(port) == []


def test_a_site_names_each_relay_once():
    files = named_relays(["wss://a.example/", " wss://a.example/", "ws://[::1]:7777"])
    assert json.loads(files["relays.json"]) == {"relays": ["wss://a.example/", "ws://[::1]:7777"]}


@pytest.mark.parametrize("url", ["https://a.example", "a.example", "wss://", "wss://a b"])
def test_what_is_not_a_relays_address_is_refused(url):
    with pytest.raises(PyrulesError, match="not a relay’s address"):
        named_relays([url])


def test_a_published_site_has_its_relays_and_only_the_app_may_reach_one(cli, tmp_path, site_files):
    relays = ["wss://a.example", "wss://b.example"]
    code, _, _ = cli("site", tmp_path / "out", "--relay", relays[0], "--relay", relays[1])
    assert code == 0
    assert json.loads((tmp_path / "out/relays.json").read_text()) == {"relays": relays}
    policies = {
        name: re.search(rb"connect-src[^;]*", page)
        for name, page in site_files.items()
        if name.endswith(".html")
    }
    allowed = {name for name, policy in policies.items() if policy and b"wss:" in policy[0]}
    assert allowed == {"index.html", "pyrules.html"}
