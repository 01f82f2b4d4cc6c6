"""The commands of `tablee admin` that act."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from tablee.admin.call import Server, call, call_all, fail
from tablee.admin.output import counted, date, quoted, say
from tablee.admin.word_file import read_words
from tablee.serve import ConfigOption

app = typer.Typer()

WORDS_AT_ONCE = 20
"""So that a command fits in a frame, whatever its script."""

Player = Annotated[str, Argument(help="A player's id.")]
Target = Annotated[str, Argument(help="A player's id, or an address.")]
For = Annotated[
    str | None,
    Option("--for", metavar="TIME", help="Such as 90s, 10m, 1h or 7d.", show_default="for good"),
]
Reason = Annotated[str | None, Option(help="A note for operators alone.")]
Message = Annotated[str | None, Option(help="What they are told.")]


@app.command()
def dismiss(
    report: Annotated[str, Argument(help="Its id.")],
    server: Server = None,
    config: ConfigOption = None,
) -> None:
    """Delete a report that needs no remedy."""
    say(f"Dismissed {call(server, config, kind='dismiss', report=report)}.")


@app.command()
def rename(
    player: Player,
    name: Annotated[str, Argument(help="The new one.")],
    server: Server = None,
    config: ConfigOption = None,
) -> None:
    """Replace a player's name everywhere, old records included."""
    done = call(server, config, kind="rename", target=player, name=name)
    say(f"Renamed {done['id']} from {quoted(done['before'])} to {quoted(done['name'])}.")
    say("`tablee admin blocked` lists the names that nobody may now take.")


@app.command()
def mute(
    player: Player,
    duration: For = None,
    message: Message = None,
    reason: Reason = None,
    server: Server = None,
    config: ConfigOption = None,
) -> None:
    """Stop a player's free text, and tell them. They can still play and react."""
    terms = {"duration": duration, "message": message or None, "reason": reason or None}
    done = call(server, config, kind="mute", target=player, **terms)
    end = f" until {date(done['until'])}" if done["until"] else ""
    say(f"Muted {done['target']}{end}.")


@app.command()
def unmute(player: Player, server: Server = None, config: ConfigOption = None) -> None:
    """Let a muted player write again."""
    say(f"Unmuted {call(server, config, kind='unmute', target=player)}.")


@app.command()
def ban(
    target: Target,
    duration: For = None,
    message: Message = None,
    reason: Reason = None,
    with_address: Annotated[
        bool, Option("--with-address", help="Ban the player's last address too.")
    ] = False,
    server: Server = None,
    config: ConfigOption = None,
) -> None:
    """Disconnect a player or an address, and keep them out."""
    terms = {"duration": duration, "message": message or None, "reason": reason or None}
    banned = call(server, config, kind="ban", target=target, with_address=with_address, **terms)
    say(f"Banned {' and '.join(banned)}{f' for {duration}' if duration else ''}.")


@app.command()
def unban(target: Target, server: Server = None, config: ConfigOption = None) -> None:
    """Lift a ban."""
    say(f"Unbanned {call(server, config, kind='unban', target=target)}.")


@app.command()
def block(
    words: Annotated[
        list[str] | None, Argument(help="Words or phrases. A * at an end lets a word run on.")
    ] = None,
    file: Annotated[Path | None, Option(help="A text file of more, one on each line.")] = None,
    name: Annotated[
        bool, Option("--name", help="Refuse each only as a whole name, and not in chat.")
    ] = False,
    server: Server = None,
    config: ConfigOption = None,
) -> None:
    """Refuse words in new names, in chat and in tournaments' titles."""
    try:
        every = [*(words or ()), *(read_words(file) if file else ())]
    except ValueError as error:
        fail(str(error))
    if not every:
        fail("Give the words to block, or a --file that has some.")
    parts = (every[start : start + WORDS_AT_ONCE] for start in range(0, len(every), WORDS_AT_ONCE))
    call_all(server, config, [{"kind": "block", "words": one, "whole_name": name} for one in parts])
    # A shell may have taken a * for the names of files.
    shown = f": {', '.join(map(quoted, every))}" if len(every) <= WORDS_AT_ONCE else ""
    say(f"Blocked {counted(len(every), 'name' if name else 'word')}{shown}.")


@app.command()
def unblock(
    word: Annotated[str, Argument(help="As `blocked` lists it.")],
    name: Annotated[bool, Option("--name", help="The name, even if it is a word too.")] = False,
    server: Server = None,
    config: ConfigOption = None,
) -> None:
    """Allow a blocked word, or a blocked or held name, again."""
    say(f"Unblocked {quoted(call(server, config, kind='unblock', target=word, whole_name=name))}.")


@app.command()
def untitle(
    tournament: Annotated[str, Argument(help="Its code.")],
    server: Server = None,
    config: ConfigOption = None,
) -> None:
    """Remove a tournament's title."""
    say(f"Removed the title of {call(server, config, kind='untitle', target=tournament)}.")


@app.command()
def close(
    room: Annotated[str, Argument(help="Its code.")],
    server: Server = None,
    config: ConfigOption = None,
) -> None:
    """Close a room for good, and send everyone in it away."""
    say(f"Closed {call(server, config, kind='close', room=room)}.")


@app.command()
def announce(
    text: Annotated[str, Argument(help="Up to 300 characters.")],
    duration: Annotated[
        str | None,
        Option("--for", metavar="TIME", help="How long newcomers see it.", show_default="5m"),
    ] = None,
    server: Server = None,
    config: ConfigOption = None,
) -> None:
    """Show a line to everyone who is connected, and to those who come soon after."""
    call(server, config, kind="announce", text=text, duration=duration)
    say("Announced.")


@app.command()
def withdraw(server: Server = None, config: ConfigOption = None) -> None:
    """Stop showing the last announcement to newcomers."""
    call(server, config, kind="withdraw")
    say("Withdrawn.")


@app.command()
def maintenance(
    switch: Annotated[str, Argument(metavar="on|off")],
    message: Message = None,
    server: Server = None,
    config: ConfigOption = None,
) -> None:
    """Start no new match while it is on, and say so to everyone. Running matches finish."""
    if switch.lower() not in ("on", "off"):
        fail("Say `maintenance on` or `maintenance off`. `tablee admin status` says which it is.")
    on = switch.lower() == "on"
    status = call(server, config, kind="maintenance", on=on, message=message or None)
    if on:
        playing = sum(node.get("playing", 0) for node in status["nodes"])
        say(f"Maintenance is on, with {counted(playing, 'match', 'matches')} still in play.")
        say("It stays on through a restart, until `tablee admin maintenance off`.")
    else:
        say("Maintenance is off.")
