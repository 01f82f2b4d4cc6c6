"""Acts on another process's console as its user would: `python console.py PID press|read`.

It is a program, since a process can be attached to only one console at a time.
"""

import ctypes
import msvcrt
import os
import signal
import sys
from ctypes import byref, wintypes

kernel = ctypes.WinDLL("kernel32", use_last_error=True)


def check(succeeded):
    if not succeeded:
        raise ctypes.WinError(ctypes.get_last_error())


def press():
    """Ctrl-C, which reaches every process of that console."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    check(kernel.GenerateConsoleCtrlEvent(signal.CTRL_C_EVENT, 0))


def read():
    """Print what is on its screen, in UTF-8."""
    text, count = ctypes.create_unicode_buffer(20_000), wintypes.DWORD()
    screen = wintypes.HANDLE(msvcrt.get_osfhandle(os.open("CONOUT$", os.O_RDWR)))
    check(kernel.ReadConsoleOutputCharacterW(screen, text, len(text), 0, byref(count)))
    sys.stdout.buffer.write(text[: count.value].encode())


if __name__ == "__main__":
    kernel.FreeConsole()
    check(kernel.AttachConsole(int(sys.argv[1])))
    {"press": press, "read": read}[sys.argv[2]]()
