"""Tournaments: how well people are seated, what duplicate gains, and what the largest one costs."""

import asyncio
import itertools
import time
from random import Random
from statistics import mean

from tablee_engine.catalog import installed_games
from tablee_engine.game import bot_of
from tablee_engine.shuffle import Shuffler
from tablee_server.features.tournaments.model import Stage, Table
from tablee_server.features.tournaments.scoring import stage_points
from tablee_server.rooms.results import MatchResult
from tests.benchmarks.client import Client
from tests.benchmarks.rig import Meter, tablee
from tests.harness.seatings import repeats, seated_evening

EVENINGS = 20
BLUNDERS = 0, 0.1, 0.2, 0.4
"""Four strengths: each plays as the normal bot, but at random for this share of its moves."""
FIELD, STAGES, TRIALS = 12, 5000, 2000
LENGTHS = 1, 2, 3, 5, 7, 10, 15, 20, 30, 40, 50, 70, 100, 150, 200, 300, 500


def seating(runs, seconds):
    table = {}
    for people, size in itertools.product((6, 9, 14, 60, 200), (2, 3, 4)):
        row = table[f"{people} people, tables of {size}"] = {}
        began = time.process_time()
        evenings = [seated_evening(people, (size, 1, 5), 5, seed) for seed in range(EVENINGS)]
        row["ms_a_stage"] = 1000 * (time.process_time() - began) / EVENINGS / 5
        for stages in 3, 5:
            row[f"repeats_in_{stages}"] = mean(repeats(evening[:stages]) for evening in evenings)
    return {f"repeated meetings, the mean of {EVENINGS} evenings": table}


def duplicate(runs, seconds):
    """Twelve bots, three of each strength, are seated at random and scored as the server does."""
    table = {}
    for game, size in ("devine", 2), ("devine", 4), ("49.3", 3):
        for same_deals in False, True:
            rng = Random(f"{game} {size} {same_deals}")
            played = [_stage(installed_games()[game], size, same_deals, rng) for _ in range(STAGES)]
            matches, stages = played[0][0], [points for _, points in played]
            right = {length: _ordered(stages, length, rng) for length in LENGTHS}
            table[f"{game}, tables of {size}, {'duplicate' if same_deals else 'ordinary'}"] = {
                "right_after_5_stages_percent": 100 * right[5],
                **{
                    f"matches_for_{goal}": matches * _needed(right, goal / 100) for goal in (80, 90)
                },
            }
    return {"pairs of unequal bots that are in the right order": table}


def _stage(game, size, same_deals, rng):
    """Its number of matches, and each bot's points."""
    order, options = (
        rng.sample(range(FIELD), FIELD),
        game.types.read_options(dict(game.short_options)),
    )
    matches = size if game.sides(game.start(options, size, 0, Shuffler(bytes(32))).state) else 1
    seeds, tables = [rng.randbytes(32) for _ in range(matches)], []
    for start in range(0, FIELD, size):
        seats = order[start : start + size]
        seeds = seeds if same_deals else [rng.randbytes(32) for _ in seeds]
        results = [_match(game, options, seats, n, seed, rng) for n, seed in enumerate(seeds)]
        tables.append(Table("", tuple(seats), 0, tuple(results)))
    points = [0.0] * FIELD
    for table, earned in zip(tables, stage_points(Stage(matches, tables), same_deals), strict=True):
        for seat, bot in enumerate(table.seats):
            points[bot] = sum(match[seat] for match in earned)
    return matches, points


def _match(game, options, seats, number, seed, rng):
    state, normal = (
        game.start(options, len(seats), number, Shuffler(seed)).state,
        bot_of(game, "normal"),
    )
    while (seat := game.turn(state)) is not None:
        legal, blunders = game.legal(state), rng.random() < BLUNDERS[seats[seat] % len(BLUNDERS)]
        action = rng.choice(legal) if blunders else normal(game.knowledge(state, seat), legal, rng)
        state = game.apply(state, action).state
    sides = game.sides(state) or (None,) * len(seats)
    return MatchResult(number, "", 0, True, game.winners(state), game.scores(state), sides, ())


def _ordered(stages, length, rng):
    """Over tournaments of so many of these stages. A tie counts for a half."""
    kinds = len(BLUNDERS)
    pairs = [(a, b) for a in range(FIELD) for b in range(FIELD) if a % kinds < b % kinds]
    right = 0.0
    for _ in range(TRIALS):
        totals = [
            round(sum(column), 6) for column in zip(*rng.choices(stages, k=length), strict=True)
        ]
        right += sum((totals[a] > totals[b]) + (totals[a] == totals[b]) / 2 for a, b in pairs)
    return right / TRIALS / len(pairs)


def _needed(right, goal):
    """The stages, read between the two lengths on either side."""
    for (short, low), (long, high) in itertools.pairwise(right.items()):
        if high >= goal:
            return round(short + (long - short) * max(0, goal - low) / (high - low))
    raise AssertionError(f"{LENGTHS[-1]} stages are too few: {right}")


def largest(runs, seconds):
    table = {}
    for game in "devine", "49.3":
        with tablee(bot_delay=1.2) as server:
            table[game] = asyncio.run(_evening(server, game))
    return {"200 people and a screen, from one address, with the default limits": table}


async def _evening(server, game):
    meter, moves, rng = Meter(server.process.pid), [], Random(0)
    screen = await Client.connect(server, "127.0.0.1")
    code = (await screen.do("create_tournament", game=game, stages=3, watch=True))["tournament"]

    async def enter():
        person = await Client.connect(server, "127.0.0.1")
        await person.do("join_tournament", tournament=code)
        return person

    async def heard(person, type, *marks):
        while not all(mark.encode() in person.last.get(type, b"") for mark in marks):
            await asyncio.sleep(0.02)
        return person.latest(type)

    async def sit(person, stage):
        push = await heard(person, "tournament", '"status":"playing"', f'"stage":{stage},')
        await person.do("join", room=push["room"])
        await heard(person, "update", push["room"])

    async def play(person):
        while not person.latest("room")["schedule"]["finished"]:
            if not (update := person.latest("update"))["legal"]:
                await asyncio.sleep(0.2)
                continue
            await asyncio.sleep(rng.uniform(1, 3))
            asked = time.monotonic()
            await person.do(
                "move", room=update["room"], seq=update["seq"], action=update["legal"][0]
            )
            moves.append(time.monotonic() - asked)
            await asyncio.sleep(0.2)

    began = time.monotonic()
    people = await asyncio.gather(*(enter() for _ in range(200)))
    entered, starts, cpu = time.monotonic() - began, [], meter.cpu_seconds()
    for stage in 1, 2, 3:
        started = time.monotonic()
        await screen.do("start_stage", tournament=code)
        await asyncio.gather(*(sit(person, stage) for person in people))
        starts.append(time.monotonic() - started)
        if stage < 3:
            await asyncio.gather(*map(play, people))
        else:
            played, cpu = time.monotonic() - began - entered, meter.cpu_seconds() - cpu
            await screen.do("close_stage", tournament=code)
        closed = time.monotonic()
        await heard(screen, "tournament", '"status":"finished"' if stage == 3 else "between_stages")
    return {
        "all_entered_s": entered,
        "slowest_start_s": max(starts),
        "move_p99_ms": 1000 * sorted(moves)[len(moves) * 99 // 100],
        "cpu_percent": 100 * cpu / played,
        "closing_s": time.monotonic() - closed,
        "push_kb": len(screen.last["tournament"]) / 1000,
    }
