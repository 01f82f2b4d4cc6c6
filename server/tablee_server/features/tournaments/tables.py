"""The rooms that a stage or a day's set is played in."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from msgspec.structs import replace

from tablee_engine.game import AnyGame
from tablee_engine.shuffle import SEED_BYTES, Shuffler
from tablee_server.features.tournaments.model import Stage, Table, Tournament
from tablee_server.features.tournaments.scoring import points_of
from tablee_server.features.tournaments.seating import seat, table_sizes
from tablee_server.rooms.model import hosting, match, seating, seats
from tablee_server.rooms.model.room import Room, RoomConfig, Schedule, Seat
from tablee_server.rooms.service import Draft

PART_OF = "tournament/"
BOT_LEVEL = "normal"


class NextStage(NamedTuple):
    stage: Stage
    """Its tables have no room yet."""
    drafts: Sequence[Draft]

    def in_rooms(self, codes: Sequence[str]) -> Stage:
        tables = zip(self.stage.tables, codes, strict=True)
        return replace(self.stage, tables=tuple(replace(t, room=code) for t, code in tables))


async def next_stage(
    tournament: Tournament, game: AnyGame, random_bytes: Callable[[int], bytes]
) -> NextStage:
    plan, earned = tournament.plan, points_of(tournament)
    points = {player: earned.get(player, 0.0) for player in tournament.to_seat}
    sizes = table_sizes(
        len(points), plan.table_size, game.min_seats, game.max_seats, plan.duplicate
    )
    options, any_deal = game.types.read_options(plan.options), Shuffler(bytes(SEED_BYTES))
    samples = {n: game.start(options, n, 0, any_deal).state for n in {size.seats for size in sizes}}
    first = {count: game.turn(state) or 0 for count, state in samples.items()}
    # Roles go round with a match's number, so one match for each seat gives everyone each role.
    matches = max(count if game.sides(state) else 1 for count, state in samples.items())
    past = [table for stage in tournament.stages for table in stage.tables]
    seated = await seat(points, sizes, first, past, f"{tournament.code} {len(tournament.stages)}")
    secret = random_bytes(SEED_BYTES).hex() if plan.duplicate else None
    schedule = Schedule(PART_OF + tournament.code, matches, secret, never_pauses=True)

    def draft(players: Sequence[str | None]) -> Draft:
        people = [Seat(p, tournament.entrants[p].name) if p else None for p in players]
        return partial(dealt_room, game.id, plan.options, people, schedule, plan.turn_seconds)

    tables = tuple(Table("", players, first[len(players)]) for players in seated)
    return NextStage(Stage(matches, tables), list(map(draft, seated)))


def dealt_room(
    game: str,
    options: Mapping[str, Any],
    people: Sequence[Seat | None],
    schedule: Schedule,
    turn_seconds: int | None,
    config: RoomConfig,
) -> Room:
    """With a bot in each seat that is None."""
    room = hosting.new_room(config, game, options, schedule=schedule, turn_seconds=turn_seconds)
    for person in people:
        room = seats.sit_down(room, person) if person else seating.with_bot(room, BOT_LEVEL)
    return match.deal(room).room
