"""What `tablee serve` tells the person who ran it."""

import io
import sys

import segno

from tablee_server.lan.announcer import ServerUrls

_WHITE_ON_BLACK = "\x1b[97;40m{}\x1b[0m"


def show_banner(at: ServerUrls, public: bool, opens_screen: bool = False) -> None:
    """`opens_screen` says that Enter opens the shared screen."""
    encoding = sys.stdout.encoding or "ascii"
    lines = [f"Tablée is ready at {at.here}"] if public else _lines(at, encoding, opens_screen)
    print("\n".join(lines).encode(encoding, "replace").decode(encoding), flush=True)


def _lines(at: ServerUrls, encoding: str, opens_screen: bool) -> list[str]:
    offer = ["Press Enter to open the shared screen here. Entrée ouvre l'écran partagé."]
    if not at.lan:
        return [
            f"Tablée is ready at {at.here}",
            "Only this machine can reach it: it has no network, or --host keeps it to itself.",
            f"Shared screen: {at.here}#screen",
            *offer * opens_screen,
        ]
    best, *others = at.lan
    # A browser lets a page keep the screen on only at `localhost`, or over https.
    own_screen = [f"  Shared screen:    {at.here}#screen  (keeps this machine awake)"]
    return [
        f"Tablée is ready at {best}",
        *_qr_code(best, encoding),
        "Scan the code, or type the address, on any phone on the same Wi-Fi.",
        "Scannez le code, ou tapez l'adresse, sur un téléphone du même Wi-Fi.",
        "",
        f"  On this machine:  {at.here}",
        *own_screen * (at.here != best),
        f"  On a TV:          {best}#screen",
        *(f"  Also:             {other}" for other in others),
        "",
        *offer * opens_screen,
        "Ctrl-C stops it. Matches carry on at the next start.",
    ]


def _qr_code(url: str, encoding: str) -> list[str]:
    if "█▀▄".encode(encoding, "ignore").decode(encoding) != "█▀▄":
        return ["", "(This terminal can't draw the QR code: the shared screen shows it.)"]
    drawn = io.StringIO()
    segno.make_qr(url).terminal(drawn, compact=True, border=2)
    # The blocks stand for the light squares, so the colours are set whatever the terminal's theme.
    line = _WHITE_ON_BLACK if _understands_colours() else "{}"
    return ["", *("  " + line.format(row) for row in drawn.getvalue().splitlines()), ""]


def _understands_colours() -> bool:
    """Windows' classic console would print the codes as text. It is light on dark by default."""
    if not sys.stdout.isatty():
        return False
    from rich.console import Console

    console = Console()
    return not (console.legacy_windows or console.is_dumb_terminal or console.no_color)
