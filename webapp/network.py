"""Where other devices can reach the app."""

import ipaddress
from dataclasses import dataclass

import ifaddr

VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "virtual", "tun", "tailscale", "wsl")


@dataclass
class Network:
    """Filled in by the server once it listens. Both stay `None` without `--lan`."""

    lan_url: str | None = None
    secure_url: str | None = None


def lan_addresses() -> list[str]:
    """This computer's IPv4 addresses, the one that a phone most likely shares first."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        virtual = any(word in adapter.nice_name.lower() for word in VIRTUAL_ADAPTERS)
        for text in (ip.ip for ip in adapter.ips if isinstance(ip.ip, str)):
            address = ipaddress.IPv4Address(text)
            if not address.is_loopback:
                ranked.append((address.is_link_local, virtual, not text.startswith("192.168."), text))
    return [text for *_, text in sorted(ranked)]
