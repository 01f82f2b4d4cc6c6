"""Checking a record: its commitment, then every move, then its result."""

import re
from typing import Any

from tablee_engine.catalog import installed_games
from tablee_engine.game import AnyGame, IllegalMove
from tablee_engine.records.file import FalseRecord, quoted
from tablee_engine.records.replay import result_of
from tablee_engine.shuffle import SEED_BYTES, Shuffler, commitment
from tablee_protocol.errors import Refusal
from tablee_protocol.record import Record, RecordedMove, Result

_HEX = re.compile(f"[0-9a-fA-F]{{{2 * SEED_BYTES}}}")


def verify(record: Record, seen: str | None = None) -> None:
    """Raises `FalseRecord` at the first thing that fails.

    `seen` is the commitment that a player noted at the start, if the record must match one.
    """
    game = _game(record)
    shuffler = Shuffler(_seed(record, seen))
    try:
        options = game.types.read_options(record.options)
    except Refusal as refusal:
        raise FalseRecord(refusal.message) from None
    state = game.start(options, len(record.players), record.match, shuffler).state
    for index, move in enumerate(record.moves):
        try:
            state = _play(game, state, move)
        except (IllegalMove, Refusal) as error:
            why = error.message if isinstance(error, Refusal) else error
            raise FalseRecord(f"move {index + 1} of {len(record.moves)}: {why}") from None
    _check_result(record.result, result_of(game, state))


def _game(record: Record) -> AnyGame:
    games = installed_games()
    if (game := games.get(record.game)) is None:
        raise FalseRecord(
            f"game: {quoted(record.game)} is not installed here, only {', '.join(games)}. "
            "Install the package that adds it."
        )
    if record.rules != game.rules:
        advice = "Upgrade" if record.rules > game.rules else "Use the release that played it"
        raise FalseRecord(
            f"rules: the record follows version {record.rules} of {game.title}'s rules, "
            f"and version {game.rules} is installed. {advice} to check it."
        )
    if not game.min_seats <= len(record.players) <= game.max_seats:
        raise FalseRecord(f"players: {game.title} is not for {len(record.players)}.")
    return game


def _seed(record: Record, seen: str | None) -> bytes:
    for field, value in (("seed", record.seed), ("commitment", record.commitment)):
        if not _HEX.fullmatch(value):
            raise FalseRecord(f"{field}: should be {2 * SEED_BYTES} hexadecimal digits.")
    seed = bytes.fromhex(record.seed)
    if commitment(seed) != record.commitment.lower():
        raise FalseRecord("commitment: it is not the SHA-256 of the seed.")
    if seen is not None and "".join(seen.split()).lower() != record.commitment.lower():
        raise FalseRecord(f"commitment: the record has {record.commitment}, not the one given.")
    return seed


def _play(game: AnyGame, state: Any, move: RecordedMove) -> Any:
    turn = game.turn(state)
    if turn is None:
        raise IllegalMove("The match was already over.")
    if move.seat != turn:
        raise IllegalMove(f"It is given to seat {move.seat}, but it was the turn of seat {turn}.")
    return game.apply(state, game.types.read_action(move.action)).state


def _check_result(claimed: Result, replayed: Result) -> None:
    if claimed.ended != replayed.ended:
        truth = "reach the end" if replayed.ended == "played" else "stop before the end"
        raise FalseRecord(f"result.ended: the record says {claimed.ended}, but its moves {truth}.")
    for field in ("scores", "winners"):
        said, true = list(getattr(claimed, field)), list(getattr(replayed, field))
        if said != true:
            raise FalseRecord(
                f"result.{field}: the record says {quoted(said)}, but its moves give {true}."
            )
