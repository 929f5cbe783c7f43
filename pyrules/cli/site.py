"""`pyrules site` and `pyrules serve`."""

import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from pyrules.cli.output import show
from pyrules.errors import PyrulesError

commands = typer.Typer()

LOOPBACK = "127.0.0.1"
# Far enough from the site's port that a second site can take the next one.
RELAY_PORT_OFFSET = 100
LOOK_FOR_SAVES_SECONDS = 0.25

Games = Annotated[
    list[Path], typer.Option("--game", help="Add a game's folder or file.", default_factory=list)
]
Wheels = Annotated[
    list[Path],
    typer.Option("--wheel", help="Add a game's wheel, or one that it needs.", default_factory=list),
]


@commands.command(
    epilog="Examples:\n\npyrules site public --game my-game\n\npyrules site --single-file"
)
def site(
    games: Games,
    wheels: Wheels,
    relays: Annotated[
        list[str],
        typer.Option("--relay", help="A relay for the site's live tables.", default_factory=list),
    ],
    out: Annotated[
        Path | None, typer.Argument(help="The folder to write, or with --single-file the file.")
    ] = None,
    single_file: Annotated[
        bool, typer.Option("--single-file", help="Write one HTML file that needs no host.")
    ] = False,
) -> None:
    """Write the site, for any static host. Needs Node 20 or newer."""
    from pyrules.site.additions import read_additions
    from pyrules.site.assemble import SINGLE_FILE, build_site
    from pyrules.site.output import write_site

    if not (out or single_file):
        raise PyrulesError("Name the folder to write, as in: pyrules site public")
    out = out or Path()
    files = build_site(read_additions(games, wheels), relays=relays)
    if single_file:
        if out.suffix.lower() not in (".html", ".htm"):
            out /= SINGLE_FILE
        out.parent.mkdir(parents=True, exist_ok=True)
        out.write_bytes(files[SINGLE_FILE])
    else:
        write_site(files, out)
    show(f"Wrote {out}")


@commands.command(epilog="Examples:\n\npyrules serve --host\n\npyrules serve --game my-game")
def serve(
    games: Games,
    wheels: Wheels,
    address: Annotated[
        str | None, typer.Argument(help="After --host, the one address to listen on.")
    ] = None,
    host: Annotated[
        bool, typer.Option("--host", help="Let other devices on this network connect.")
    ] = False,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
) -> None:
    """Serve the site, and a relay for live tables; a --game reloads on each save. Needs Node 20."""
    from threading import Thread

    from pyrules.site.additions import read_additions
    from pyrules.site.addresses import EVERYWHERE, site_urls
    from pyrules.site.assemble import build_site
    from pyrules.site.preview import Preview
    from pyrules.site.relay import running_relay
    from pyrules.site.relay_list import served_relay
    from pyrules.site.server import SiteServer

    if address and not host:
        raise PyrulesError(f"To listen on an address, write: pyrules serve --host {address}")
    listen_on = (address or EVERYWHERE) if host else LOOPBACK
    with (
        SiteServer({}, listen_on, port) as server,
        running_relay(listen_on, port and port + RELAY_PORT_OFFSET) as relay_port,
        suppress(KeyboardInterrupt),
    ):
        urls = site_urls(listen_on, server.server_port)
        server.own = served_relay(relay_port, urls[0])
        if games:
            preview = Preview(server, games, wheels)
            _report(preview.refresh())
            Thread(target=_keep_up, args=[preview.refresh], daemon=True).start()
        else:
            server.site = build_site(read_additions(wheels=wheels))
        _show_addresses(urls, with_code=host)
        show(f"Live tables use the relay at {site_urls(listen_on, relay_port, 'ws')[0]}")
        server.serve_forever()


def _show_addresses(urls: list[str], with_code: bool) -> None:
    import segno

    if with_code:
        segno.make_qr(urls[0]).terminal(compact=True)
    show(f"Serving on {urls[0]} (Ctrl+C stops it)")
    for other in urls[1:]:
        show(f"Also at {other}")


def _keep_up(refresh: Callable[[], str]) -> None:
    while True:
        time.sleep(LOOK_FOR_SAVES_SECONDS)
        _report(refresh())


def _report(errors: str) -> None:
    if errors:
        show(errors, err=True)
