"""What `tablee serve` tells the person who ran it."""

import io
import sys

import segno

from tablee_server.lan.announcer import ServerUrls

_WHITE_ON_BLACK = "\x1b[97;40m{}\x1b[0m"


def show_banner(at: ServerUrls, public: bool) -> None:
    encoding = sys.stdout.encoding or "ascii"
    text = "\n".join(_lines(at, public, encoding)).encode(encoding, "replace").decode(encoding)
    print(text, flush=True)


def _lines(at: ServerUrls, public: bool, encoding: str) -> list[str]:
    if public:
        return [f"Tablée is ready at {at.here}"]
    if not at.lan:
        return [
            f"Tablée is ready at {at.here}",
            "Only this machine can reach it: it has no network, or --host keeps it to itself.",
            f"Shared screen: {at.here}#screen",
        ]
    best, *others = at.lan
    return [
        f"Tablée is ready at {best}",
        *_qr_code(best, encoding),
        "Scan the code, or type the address, on any phone on the same Wi-Fi.",
        "Scannez le code, ou tapez l'adresse, sur un téléphone du même Wi-Fi.",
        "",
        f"  On this machine:  {at.here}",
        f"  Shared screen:    {best}#screen  (for a TV or a laptop)",
        *(f"  Also:             {other}" for other in others),
        "",
        "Ctrl-C stops it. Matches carry on at the next start.",
    ]


def _qr_code(url: str, encoding: str) -> list[str]:
    if "█▀▄".encode(encoding, "ignore").decode(encoding) != "█▀▄":
        return ["", "(This terminal can't draw the QR code: the shared screen shows it.)"]
    drawn = io.StringIO()
    segno.make_qr(url).terminal(drawn, compact=True, border=2)
    # The blocks stand for the light squares, so the colours are set whatever the terminal's theme.
    line = _WHITE_ON_BLACK if sys.stdout.isatty() else "{}"
    return ["", *("  " + line.format(row) for row in drawn.getvalue().splitlines()), ""]
