"""Finding the table. The house is made of network namespaces, so nothing is announced elsewhere."""

import contextlib
import json
import subprocess
import sys
from ipaddress import IPv4Address

import pytest
import segno

from tablee.banner import show_banner
from tablee_server.lan.announcer import ServerUrls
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


def about(machine, port):
    script = (
        f"import http.client as h; c = h.HTTPConnection('127.0.0.1', {port});"
        "c.request('GET', '/about'); print(c.getresponse().read().decode())"
    )
    return json.loads(subprocess.check_output([*machine.run_there, sys.executable, "-c", script]))


def test_a_phone_finds_both_servers_in_the_house_and_plays_a_match(laptop, other, serve_on):
    laptop.plug("docker0", "172.17.0.1", other, "172.17.0.2")
    laptop.plug("wlan0", "10.0.0.20", other, "10.0.0.30")
    laptop.ip("link add eth0 type veth", "address add 192.168.9.9/24 dev eth0")
    blocking_until(
        lambda: (
            b"state UP"
            in subprocess.check_output([*laptop.run_there, "ip", "link", "show", "wlan0"])
        )
    )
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


HOME = ServerUrls("http://localhost:4930/", ("http://192.168.1.20:4930/",))


def test_the_banner_draws_the_code_of_the_best_address(capsys):
    show_banner(HOME, public=False)
    banner = capsys.readouterr().out
    # Each character is two squares, and what is drawn is what is light.
    drawn = [line[2:] for line in banner.splitlines() if "█" in line or "▀" in line]
    dark = [[c not in half for c in line] for line in drawn for half in ("█▀", "█▄")]
    code = [list(map(bool, row)) for row in segno.make_qr(HOME.lan[0]).matrix_iter(border=2)]
    assert dark[: len(code)] == code
    assert "http://192.168.1.20:4930/#screen" in banner


def test_a_terminal_without_blocks_or_accents_still_gets_the_address(monkeypatch, tmp_path):
    with (tmp_path / "out").open("w", encoding="ascii") as terminal:
        monkeypatch.setattr(sys, "stdout", terminal)
        show_banner(HOME, public=False)
    banner = (tmp_path / "out").read_text()
    assert f"ready at {HOME.lan[0]}" in banner and "can't draw the QR code" in banner
