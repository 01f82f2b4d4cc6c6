"""Opens a page in this machine's browser whenever Enter is pressed in the server's terminal."""

import errno
import os
import signal
import sys
import threading
import time
import webbrowser

BACKGROUND_SECONDS = 1


class OpenOnEnter:
    def __init__(self) -> None:
        self._url = ""

    def offer(self, url: str) -> bool:
        """Whether there is a keyboard and a desktop to do it with. Call it in the main thread."""
        if not (os.isatty(0) and sys.stdout.isatty() and _has_desktop()):
            return False
        started, self._url = bool(self._url), url
        if not started:
            if sys.platform != "win32":
                # A job in the background would be stopped for reading, and its tables with it.
                signal.signal(signal.SIGTTIN, signal.SIG_IGN)
            threading.Thread(target=self._listen, name="keyboard", daemon=True).start()
        return True

    def _listen(self) -> None:
        while True:
            try:
                # Not `sys.stdin`, whose lock Python would wait for when it exits.
                if not os.read(0, 4096):
                    return
            except OSError as error:
                if error.errno != errno.EIO:
                    return
                time.sleep(BACKGROUND_SECONDS)
                continue
            if not webbrowser.open(self._url):
                print(f"No browser could be started. Open {self._url} in yours.", flush=True)


def _has_desktop() -> bool:
    """Without one, `webbrowser` would start a text browser in this same terminal."""
    if os.environ.get("BROWSER"):
        return True
    if sys.platform in ("win32", "darwin"):
        return "SSH_CONNECTION" not in os.environ
    return bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))
