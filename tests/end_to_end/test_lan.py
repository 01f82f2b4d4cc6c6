"""Finding the table. The house is made of network namespaces, so nothing is announced elsewhere."""

import contextlib
import json
import subprocess
import sys
from ipaddress import IPv4Address, ip_address

import pytest

from tablee_server.lan.interfaces import Interface, best_first
from tests.harness.namespaces import Machine
from tests.harness.paths import ROOT
from tests.harness.server import TABLEE
from tests.harness.waiting import blocking_until


@pytest.fixture
def laptop():
    with contextlib.closing(Machine()) as machine:
        yield machine


@pytest.fixture
def other(laptop):
    with contextlib.closing(Machine(beside=laptop)) as machine:
        yield machine


@pytest.fixture
def serve_on(serve):
    def start(machine, *flags, port):
        command = [*machine.run_there, *TABLEE]
        return serve(*flags, command=command, host="0.0.0.0", port=port, announce=True)

    return start


@contextlib.contextmanager
def phone_on(machine):
    command = [*machine.run_there, sys.executable, "-m", "tests.end_to_end.phone"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    with subprocess.Popen(command, cwd=ROOT, **pipes) as phone:
        try:
            yield phone
        finally:
            phone.kill()


def wait_for(phone, **wanted):
    for line in phone.stdout:
        if json.loads(line) == wanted:
            return
    raise AssertionError("The phone has stopped.")


def wait_until_up(machine, *links):
    blocking_until(lambda: all("state UP" in machine.run("ip", "link", "show", x) for x in links))


def about(machine, port, host="127.0.0.1"):
    script = (
        f"import http.client as h; c = h.HTTPConnection({host!r}, {port});"
        "c.request('GET', '/about'); print(c.getresponse().read().decode())"
    )
    return json.loads(machine.run(sys.executable, "-c", script))


def test_a_phone_finds_both_servers_in_the_house_and_plays_a_match(laptop, other, serve_on):
    laptop.plug("docker0", "172.17.0.1", other, "172.17.0.2")
    laptop.plug("wlan0", "10.0.0.20", other, "10.0.0.30")
    laptop.ip("link add eth0 type veth", "address add 192.168.9.9/24 dev eth0")
    wait_until_up(laptop, "wlan0")
    with phone_on(other) as phone:
        serve_on(laptop, "--public", port=4932)
        serve_on(laptop, "--no-announce", port=4933)
        first, second = serve_on(laptop, port=4930), serve_on(laptop, port=4931)
        assert (first.url, second.url) == ("http://10.0.0.20:4930/", "http://10.0.0.20:4931/")
        assert about(laptop, 4930)["addresses"] == [first.url, "http://172.17.0.1:4930/"]
        assert "Also:             http://172.17.0.1:4930/" in first.output

        wait_for(phone, found=[first.url, second.url])
        print(first.url, file=phone.stdin)
        wait_for(phone, ended="played")
        assert second.stop() == 0
        wait_for(phone, found=[first.url])
    assert "warning" not in first.log + second.log


def test_a_server_follows_its_network_as_it_comes_and_changes(laptop, other, serve_on):
    server = serve_on(laptop, port=4930)
    assert server.url == "http://localhost:4930/"
    assert "it has no network" in server.output

    laptop.plug("wlan0", "192.168.1.20", other, "192.168.1.30")
    with phone_on(other) as phone:
        wait_for(phone, found=["http://192.168.1.20:4930/"])
        laptop.ip("address flush dev wlan0", "address add 192.168.1.21/24 dev wlan0")
        wait_for(phone, found=[moved := "http://192.168.1.21:4930/"])
        print(moved, file=phone.stdin)
        wait_for(phone, ended="played")
    assert f"ready at {moved}" in server.output
    assert about(laptop, 4930)["addresses"] == [moved]
    assert server.stop() == 0
    assert "Traceback" not in server.log


@pytest.mark.parametrize(
    "virtual",
    [
        "docker0",
        "br-3f2a9c1d7e5b",
        "virbr0",
        "tun0",
        "wg0",
        "tailscale0",
        "utun3",
        "bridge100",
        "Hyper-V Virtual Ethernet Adapter",
        "VirtualBox Host-Only Ethernet Adapter",
    ],
)
@pytest.mark.parametrize("real", ["en0", "br0", "Intel(R) Wi-Fi 6 AX201 160MHz"])
def test_a_real_address_comes_before_a_bridges_or_a_vpns(virtual, real):
    found = {"lo": "127.0.0.1", "eth1": "169.254.3.4", virtual: "192.168.56.1", real: "172.20.10.2"}
    ranked = best_first(Interface(name, IPv4Address(ip)) for name, ip in found.items())
    assert [interface.name for interface in ranked] == [real, virtual, "eth1"]


@pytest.mark.parametrize(
    ("found", "routed", "shown"),
    [
        ({"Ethernet": "192.168.1.20", "Wi-Fi": "172.20.10.2"}, ["Wi-Fi"], ["Wi-Fi", "Ethernet"]),
        ({"NordLynx": "10.5.0.2", "Wi-Fi": "172.20.10.2"}, ["NordLynx"], ["Wi-Fi", "NordLynx"]),
        ({"v4": "192.0.0.2", "v6": "2001:db8::2", "old": "2001:db8::3"}, ["v4", "v6"], ["v6"]),
        ({"v4": "192.168.1.20", "v6": "2001:db8::2"}, ["v6"], ["v4"]),
        ({"v4": "192.0.0.2", "v6": "fe80::2"}, ["v4", "v6"], []),
    ],
)
def test_the_default_route_decides_among_the_addresses_that_others_can_reach(found, routed, shown):
    found = {name: ip_address(ip) for name, ip in found.items()}
    ranked = best_first(map(Interface._make, found.items()), [found[name] for name in routed])
    assert [interface.name for interface in ranked] == shown


def test_a_hotspot_wins_over_a_cable_that_leads_nowhere_and_nothing_is_sent(laptop, other):
    laptop.plug("eth0", "192.168.1.20", other, "192.168.1.30")
    laptop.plug("wlan0", "172.20.10.2", other, "172.20.10.1")
    laptop.ip("route add default via 172.20.10.1")
    wait_until_up(laptop, "eth0", "wlan0")
    script = "from tablee_server.lan.interfaces import *; print(*(i.ip for i in interfaces()))"
    assert laptop.run(sys.executable, "-c", script) == "172.20.10.2 192.168.1.20\n"
    # Any packet would have had it look for its gateway.
    assert laptop.run("ip", "-4", "neighbour") == ""


def test_on_a_hotspot_with_ipv6_alone_a_phone_is_given_that_address(laptop, other, serve):
    laptop.plug("wlan0", "192.0.0.2", other, "192.0.0.1")
    other.ip("address add 2001:db8:1::1/64 dev wlan0 nodad")
    laptop.ip("address add 2001:db8:1::2/64 dev wlan0 nodad", "route add ::/0 via 2001:db8:1::1")
    laptop.ip("route add default via 192.0.0.1")
    wait_until_up(laptop, "wlan0")
    server = serve(command=[*laptop.run_there, *TABLEE], host="::", port=4930, announce=True)
    assert server.url == "http://[2001:db8:1::2]:4930/"
    assert about(other, 4930, "2001:db8:1::2")["addresses"] == [server.url]
    assert "192.0.0.2" not in server.output and "warning" not in server.log
