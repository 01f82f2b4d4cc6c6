"""The banner in Windows' old code pages, in a file and on a console."""

import re
import subprocess

import pytest

from tests.harness.server import OWN_CONSOLE, at_console, tablee_after
from tests.harness.waiting import blocking_until

# It listens on loopback, and only says that it has this address.
ON_WIFI = """
from ipaddress import IPv4Address
from tablee_server.lan.announcer import Interface, LanAnnouncer

LanAnnouncer._look = lambda _: [Interface("Wi-Fi", IPv4Address("192.0.2.7"))]
"""
READY = r"Tablée is ready at http://192\.0\.2\.7:\d+/"


def has_qr_code(text):
    return len(re.findall("[█▀▄ ]{25}█", text)) > 12


@pytest.mark.parametrize(("page", "drawn"), [("cp437", True), ("cp850", True), ("cp1252", False)])
def test_a_file_gets_the_address_and_the_qr_code_if_its_code_page_has_blocks(serve, page, drawn):
    server = serve(command=tablee_after(ON_WIFI), env={"PYTHONIOENCODING": page})
    assert server.stop() == 0 and "Traceback" not in server.log
    assert re.search(READY, server.output) and "téléphone du même Wi-Fi" in server.output
    assert has_qr_code(server.output) == drawn
    assert ("can't draw the QR code" in server.output) != drawn


@pytest.mark.parametrize("page", [437, 850, 1252])
def test_a_console_gets_both_whatever_its_code_page(tmp_path, page):
    chcp = f"import ctypes; assert ctypes.windll.kernel32.SetConsoleOutputCP({page})"
    flags = "--host=127.0.0.1", "--port=0", "--no-announce", f"--data={tmp_path}"
    process = subprocess.Popen([*tablee_after(ON_WIFI + chcp), "serve", *flags], **OWN_CONSOLE)

    def whole_banner():
        assert process.poll() is None
        return "Ctrl-C" in (screen := at_console(process, "read")) and screen

    try:
        screen = blocking_until(whole_banner)
        assert re.search(READY, screen) and has_qr_code(screen)
        at_console(process, "press")
        assert process.wait(30) == 0
    finally:
        process.kill()
