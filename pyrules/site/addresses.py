"""The addresses at which other devices can reach a server."""

from ipaddress import ip_address

import ifaddr

EVERYWHERE = "0.0.0.0"


def site_urls(host: str, port: int, scheme: str = "http") -> list[str]:
    """For a server that listens on `host`, the likeliest address first."""
    hosts = [host]
    if host in (EVERYWHERE, "::"):
        own = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips]
        hosts = sorted((ip for ip in own if isinstance(ip, str)), key=_unlikelihood)
    return [
        f"{scheme}://[{name}]:{port}/" if ":" in name else f"{scheme}://{name}:{port}/"
        for name in hosts
    ]


def _unlikelihood(text: str) -> tuple[bool, ...]:
    """Home routers hand out 192.168 or 10; containers and VPNs tend to take the other ranges."""
    ip = ip_address(text)
    return ip.is_loopback, ip.is_link_local, not text.startswith("192.168."), text[:3] != "10."
