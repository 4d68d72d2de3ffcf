"""Windows and macOS, with their adapters, routing tables and folders simulated."""

import errno
import os
import sys
from types import SimpleNamespace

import ifaddr
import pytest

from tests.webapp.devices import Device
from webapp import home, network
from webapp.services import services

LINUX = """\
Iface\tDestination\tGateway \tFlags\tRefCnt\tUse\tMetric\tMask\t\tMTU\tWindow\tIRTT
tun0\t00000000\t0100080A\t0003\t0\t0\t50\t00000000\t0\t0\t0
usb0\t00000000\t0102A8C0\t0003\t0\t0\t1000\t00000000\t0\t0\t0
wlan0\t00000000\t0100000A\t0003\t0\t0\t600\t00000000\t0\t0\t0
eth0\t0001A8C0\t00000000\t0001\t0\t0\t100\t00FFFFFF\t0\t0\t0
"""
MAC = """\
Destination        Gateway            Flags               Netif Expire
default            link#22            UCSg                utun4
default            link#20            UCSIg           bridge100      !
default            10.0.0.1           UGScIg                en0
192.168.2          link#20            UC              bridge100      !
"""
WINDOWS = """\
Aktive Routen:
     Netzwerkziel    Netzwerkmaske          Gateway    Schnittstelle Metrik
          0.0.0.0          0.0.0.0      192.168.2.1      192.168.2.2    100
          0.0.0.0          0.0.0.0         10.0.0.1         10.0.0.7     35
Ständige Routen:
          0.0.0.0          0.0.0.0      192.168.1.1  Standard
"""
ADDRESSES = ["192.168.1.5", "192.168.2.2", "10.8.0.2", "10.0.0.7", "127.0.0.1"]


def simulate(monkeypatch, system, names, read_table):
    adapters = [
        ifaddr.Adapter(name, name, [ifaddr.IP(address, 24, name)])
        for name, address in zip(names, ADDRESSES, strict=True)
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(network, "sys", SimpleNamespace(platform=system))
    monkeypatch.setattr(network, "_routing_table", read_table)


@pytest.mark.parametrize(
    ("system", "table", "names"),
    [
        ("linux", LINUX, ["eth0", "usb0", "tun0", "wlan0", "lo"]),
        ("darwin", MAC, ["en5", "bridge100", "utun4", "en0", "lo0"]),
        ("win32", WINDOWS, ["Realtek GbE", "Remote NDIS", "Wintun", "Hyper-V Virtual Ethernet", "Loopback"]),
    ],
)
def test_the_default_route_beats_an_unplugged_adapter_a_bridge_and_a_vpn(monkeypatch, system, table, names):
    simulate(monkeypatch, system, names, lambda _: table)
    first, *others = network.lan_addresses()
    assert first == "10.0.0.7" and set(others) == set(ADDRESSES[:3])


def test_with_no_routing_table_a_real_adapter_comes_first(monkeypatch):
    def absent(_):
        raise FileNotFoundError

    simulate(monkeypatch, "darwin", ["bridge100", "vmnet1", "utun4", "en0", "lo0"], absent)
    assert network.lan_addresses()[0] == "10.0.0.7"


def diverted(version):
    return f"AppData/Local/Packages/{home.STORE_PYTHON}{version}_qbz5n2kfra8p0/LocalCache/Local/zoomin"


USUAL, OWN, OLDER = "AppData/Local/zoomin", diverted("3.12"), diverted("3.11")
STORE = r"C:\Program Files\WindowsApps\PythonSoftwareFoundation.Python.3.12_3.12.1264.0_x64__qbz5n2kfra8p0"


@pytest.mark.parametrize(
    ("python", "existing", "used"),
    [
        (STORE, [], ".zoomin"),
        (STORE, [OWN, OLDER, USUAL], OWN),  # To this Python, what was diverted also shows at the usual path.
        (STORE, [OLDER, USUAL], USUAL),
        (STORE, [OLDER], OLDER),
        (STORE, [".zoomin", OWN], ".zoomin"),
        ("C:/Python312", [], USUAL),
        ("C:/Python312", [OWN, USUAL], USUAL),
        ("C:/Python312", [OWN], OWN),
        ("C:/Python312", [".zoomin"], ".zoomin"),
    ],
)
def test_data_outlives_the_microsoft_stores_python(tmp_path, monkeypatch, python, existing, used):
    for folder in existing:
        (tmp_path / folder).mkdir(parents=True)
    monkeypatch.delenv("ZOOMIN_HOME")
    monkeypatch.setenv("USERPROFILE" if sys.platform == "win32" else "HOME", str(tmp_path))
    monkeypatch.setattr(home.platformdirs, "user_data_dir", lambda *_, **__: str(tmp_path / USUAL))
    monkeypatch.setattr(
        home, "sys", SimpleNamespace(platform="win32", base_prefix=python, version_info=(3, 12))
    )
    assert home.data_directory() == tmp_path / used
    assert bool(home.store_warning(tmp_path / used)) == (used in (OWN, OLDER))


def test_a_full_disk_answers_507_whatever_is_done_to_a_board(app, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    http, library = Device(app).http, services(app).library
    (before,) = library.entries()
    url = f"/api/library/{before.id}"
    assert http.post(f"{url}/rename", json={"name": " "}).status_code == 400
    monkeypatch.setattr(os, "replace", full)
    for reply in (http.post(f"{url}/rename", json={"name": "Ours"}), http.delete(url)):
        assert (reply.status_code, "No space left" in reply.json["error"]) == (507, True)
    assert library.entries() == [before]
