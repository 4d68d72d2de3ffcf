"""Finds the addresses at which other devices can reach the app."""

import ipaddress
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import ifaddr

TUNNELS = ("tun", "tap", "tailscale", "vpn", "wireguard", "wg")
VIRTUAL_ADAPTERS = ("bridge", "docker", "br-", "veth", "virbr", "vmnet", "vbox", "virtual", "wsl")
# A default route through a gateway, as each system lists it. Windows names the adapter by its address.
DEFAULT_ROUTE = {
    "linux": r"^(?P<adapter>\S+)\s+0{8}\s+(?!0{8})(?:\w+\s+){4}(?P<metric>\d+)\s+0{8}\s",
    "darwin": r"^default +[\d.]+ +\w+ +(?:\d+ +)*(?P<adapter>[a-z]\w*)(?P<metric>)",
    "win32": r"^ *0\.0\.0\.0 +0\.0\.0\.0 +[\d.]+ +(?P<adapter>[\d.]+) +(?P<metric>\d+)",
}


@dataclass
class Network:
    """The app's network addresses, set once the server listens. They stay empty without `--lan`."""

    lan_url: str | None = None
    secure_url: str | None = None
    other_addresses: tuple[str, ...] = ()


def lan_addresses() -> list[str]:
    """Return this computer's IPv4 addresses, with the one that a phone can most likely reach first."""
    ranked, routes = [], _default_routes(sys.platform)
    for adapter in ifaddr.get_adapters():
        name = adapter.nice_name.lower()
        tunnel, virtual = (any(word in name for word in words) for words in (TUNNELS, VIRTUAL_ADAPTERS))
        for text in (ip.ip for ip in adapter.ips if isinstance(ip.ip, str)):
            address = ipaddress.IPv4Address(text)
            route = next((n for n, way in enumerate(routes) if way in (adapter.name, text)), len(routes))
            if not address.is_loopback:
                at_home = text.startswith("192.168.")
                ranked.append((address.is_link_local, tunnel, route, virtual, not at_home, text))
    return [text for *_, text in sorted(ranked)]


def _default_routes(system: str) -> list[str]:
    """Return the adapters that have a default route, the preferred one first.

    An unplugged adapter may keep its address, but it loses its route.
    """
    if system not in DEFAULT_ROUTE:
        return []
    try:
        routes = re.finditer(DEFAULT_ROUTE[system], _routing_table(system), re.MULTILINE)
    except (OSError, subprocess.SubprocessError):
        return []
    return [route["adapter"] for route in sorted(routes, key=lambda route: int(route["metric"] or 0))]


def _routing_table(system: str) -> str:
    """Return the system's routing table as text.

    The usual trick of connecting a socket would give a VPN's address.
    """
    if system == "linux":
        return Path("/proc/net/route").read_text(errors="replace")
    return subprocess.run(["netstat", "-rn"], capture_output=True, errors="replace", timeout=5).stdout
