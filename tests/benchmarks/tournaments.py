"""Tournaments: how well people are seated, what duplicate gains, and what the largest one costs."""

import asyncio
import itertools
import math
import time
from functools import partial
from random import Random
from statistics import mean

from tablee_engine.catalog import installed_games
from tablee_engine.game import at_random, bot_of
from tablee_engine.shuffle import Shuffler
from tablee_server.features.tournaments.model import Stage, Table
from tablee_server.features.tournaments.scoring import stage_points
from tablee_server.rooms.results import MatchResult
from tests.benchmarks.client import Client
from tests.benchmarks.rig import Meter, tablee
from tests.benchmarks.versions import in_turns
from tests.harness.seatings import repeats, seated_evening

EVENINGS = 20
FIELD, TRIALS = 12, 2000
TABLES = ("devine", 2), ("devine", 4), ("49.3", 3)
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
    """Twelve bots of known strengths are seated at random, and scored as the server does."""
    table = {}
    for (name, size), field, same_deals in itertools.product(TABLES, FIELDS, (False, True)):
        game, rng = installed_games()[name], Random(f"{name} {size} {field} {same_deals}")
        bots_of, count = FIELDS[field]
        bots = bots_of(game)
        stages = [_stage(game, size, bots, same_deals, rng) for _ in range(count)]
        points = [_points(stage, same_deals) for stage in stages]
        right = {length: _ordered(points, len(bots), length, rng) for length in LENGTHS}
        table[f"{name} for {size}, {field}, {'duplicate' if same_deals else 'ordinary'}"] = {
            "same_winners_percent": 100 * mean(map(_alike, stages)),
            "right_after_5_stages_percent": 100 * right[5],
            "matches_for_80": stages[0].matches * _needed(right, 0.8),
            "matches_for_90": stages[0].matches * _needed(right, 0.9),
        }
    return {"pairs of unequal bots that are in the right order": table}


def _careless(game):
    def bot(share, knowledge, legal, rng):
        return (at_random if rng.random() < share else bot_of(game, "normal"))(
            knowledge, legal, rng
        )

    return [partial(bot, share) for share in (0, 0.1, 0.2, 0.4)]


def _built_in(game):
    return [bot_of(game, level) for level in ("hard", "normal", "easy")]


FIELDS = {"careless": (_careless, 5000), "built-in": (_built_in, 400)}
"""For each, its bots from the strongest, and how many stages are played to draw from."""


def _stage(game, size, bots, same_deals, rng):
    order, options = (
        rng.sample(range(FIELD), FIELD),
        game.types.read_options(dict(game.short_options)),
    )
    matches = size if game.sides(game.start(options, size, 0, Shuffler(bytes(32))).state) else 1
    seeds, tables = [rng.randbytes(32) for _ in range(matches)], []
    for start in range(0, FIELD, size):
        seats = order[start : start + size]
        seated = [bots[entrant % len(bots)] for entrant in seats]
        seeds = seeds if same_deals else [rng.randbytes(32) for _ in seeds]
        results = [_match(game, options, seated, n, seed, rng) for n, seed in enumerate(seeds)]
        tables.append(Table("", tuple(seats), 0, tuple(results)))
    return Stage(matches, tuple(tables))


def _match(game, options, bots, number, seed, rng):
    state = game.start(options, len(bots), number, Shuffler(seed)).state
    while (seat := game.turn(state)) is not None:
        action = bots[seat](game.knowledge(state, seat), game.legal(state), rng)
        state = game.apply(state, action).state
    sides = game.sides(state) or (None,) * len(bots)
    return MatchResult(number, "", 0, True, game.winners(state), game.scores(state), sides, ())


def _points(stage, same_deals):
    points = [0.0] * FIELD
    for table, earned in zip(stage.tables, stage_points(stage, same_deals), strict=True):
        for seat, entrant in enumerate(table.seats):
            points[entrant] = sum(match[seat] for match in earned)
    return points


def _alike(stage):
    """How often the same seats win a match at two tables."""
    pairs = itertools.combinations((table.results for table in stage.tables), 2)
    return mean(a.winners == b.winners for pair in pairs for a, b in zip(*pair, strict=True))


def _ordered(stages, kinds, length, rng):
    """Over tournaments of so many of these stages. A tie counts for a half."""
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
    return math.inf


def largest(runs, seconds):
    table = {}
    for game in "devine", "49.3":
        with tablee(bot_delay=1.2) as server:
            table[game] = asyncio.run(_evening(server, game))
    return {"200 people and a screen, from one address, with the default limits": table}


def stage_start(runs, seconds):
    """From `start_stage` until the last of 200 people has been shown their first position."""

    async def start(server, game, shared):
        screen, code, people = await _gather(server, game, shared)
        await asyncio.sleep(2)
        return {"seconds": await _start_stage(screen, code, people, 1)}

    def trial(*arguments):
        with tablee(bot_delay=1.2) as server:
            return asyncio.run(start(server, *arguments))

    trials = {
        f"{game}, {'all from one address' if shared else 'each from their own'}": partial(
            trial, game, shared
        )
        for game, shared in itertools.product(("devine", "49.3"), (False, True))
    }
    return {"a stage of 200 people, with the default limits": in_turns(trials, runs)}


async def _gather(server, game, shared=True):
    screen = await Client.connect(server, "127.0.0.1")
    code = (await screen.do("create_tournament", game=game, stages=3, watch=True))["tournament"]

    async def enter(number):
        person = await Client.connect(server, "127.0.0.1" if shared else f"127.3.0.{number + 1}")
        await person.do("join_tournament", tournament=code)
        return person

    # At once from one address, whose turns then space them out; otherwise one after another.
    if shared:
        return screen, code, await asyncio.gather(*map(enter, range(200)))
    return screen, code, [await enter(number) for number in range(200)]


async def _start_stage(screen, code, people, stage):
    async def sit(person):
        push = await person.hears("tournament", '"status":"playing"', f'"stage":{stage},')
        await person.do("join", room=push["room"])
        await person.hears("update", push["room"])

    started = time.monotonic()
    await asyncio.gather(screen.do("start_stage", tournament=code), *map(sit, people))
    return time.monotonic() - started


async def _evening(server, game):
    meter, moves, rng = Meter(server.process.pid), [], Random(0)

    async def play(person):
        while not person.latest("room")["schedule"]["finished"]:
            if not (update := person.latest("update"))["legal"]:
                await asyncio.sleep(0.2)
                continue
            await asyncio.sleep(rng.uniform(1, 3))
            asked, action = time.monotonic(), rng.choice(update["legal"])
            await person.do("move", room=update["room"], seq=update["seq"], action=action)
            moves.append(time.monotonic() - asked)
            await asyncio.sleep(0.2)

    began = time.monotonic()
    screen, code, people = await _gather(server, game)
    entered, starts, cpu = time.monotonic() - began, [], meter.cpu_seconds()
    for stage in 1, 2, 3:
        starts.append(await _start_stage(screen, code, people, stage))
        if stage < 3:
            await asyncio.gather(*map(play, people))
        else:
            played, cpu = time.monotonic() - began - entered, meter.cpu_seconds() - cpu
            await screen.do("close_stage", tournament=code)
        closed = time.monotonic()
        await screen.hears("tournament", '"status":"finished"' if stage == 3 else "between_stages")
    return {
        "all_entered_s": entered,
        "slowest_start_s": max(starts),
        "move_p99_ms": 1000 * sorted(moves)[len(moves) * 99 // 100],
        "cpu_percent": 100 * cpu / played,
        "closing_s": time.monotonic() - closed,
        "push_kb": len(screen.last["tournament"]) / 1000,
    }
