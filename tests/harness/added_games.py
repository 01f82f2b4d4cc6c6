"""Games as a stranger might add them: with no board, with words alone, and with faulty boards."""

import enum
import json
from typing import Literal, NamedTuple

from pydantic import Field, field_validator

from tablee_engine import Game, IllegalMove, Step
from tablee_protocol.games import GameTypes
from tablee_protocol.model import Input, Many, Model
from tests.harness.paths import ROOT


class Pace(enum.StrEnum):
    SLOW = "slow"
    FAST = "fast"


class Options(Input):
    pace: Pace = Pace.SLOW
    deck_size: int = Field(default=60, ge=30, le=104, title="Size of the deck")
    """From 30 to 104 cards."""
    jokers: Many[int] = ()
    bonus: Literal["none", "double"] | None = None

    @field_validator("jokers")
    @classmethod
    def _odd(cls, jokers):
        if any(joker % 2 == 0 for joker in jokers):
            raise ValueError("must all be odd")
        return jokers


class Pick(Input):
    kind: Literal["pick"] = "pick"
    card: int


class Picked(Model):
    kind: Literal["picked"] = "picked"
    seat: int


class View(Model):
    hand: Many[int] | None
    has_picked: Many[bool]
    penalties: Many[int]
    dealer_seat: int = 0


class State(NamedTuple):
    hands: tuple
    penalties: tuple
    moves: int = 0


class Lowball(Game):
    """Each picks two of three cards, and the lowest total wins."""

    id, title, min_seats, max_seats = "lowball", "Lowball", 3, 8
    types = GameTypes(options=Options, action=Pick, view=View, event=Picked)

    def start(self, options, seats, match, shuffler):
        deck, _ = shuffler.shuffle(range(1, options.deck_size + 1))
        return Step(State(tuple(tuple(deck[s::seats][:3]) for s in range(seats)), (0,) * seats))

    def turn(self, state):
        return state.moves % len(state.hands) if state.moves < 2 * len(state.hands) else None

    def legal(self, state):
        seat = self.turn(state)
        return [] if seat is None else [Pick(card=card) for card in state.hands[seat]]

    def apply(self, state, action):
        if action not in self.legal(state):
            raise IllegalMove("You don't hold that card.")
        seat, penalties = self.turn(state), list(state.penalties)
        penalties[seat] += action.card
        hands = tuple(tuple(c for c in hand if c != action.card) for hand in state.hands)
        return Step(State(hands, tuple(penalties), state.moves + 1), (Picked(seat=seat),))

    def view(self, state, seat):
        seats = len(state.hands)
        return View(
            hand=None if seat is None else state.hands[seat],
            has_picked=tuple(other < state.moves % seats for other in range(seats)),
            penalties=state.penalties,
        )

    def scores(self, state):
        return state.penalties

    def winners(self, state):
        return tuple(s for s, total in enumerate(state.penalties) if total == min(state.penalties))


WORDS = {
    "title": "Petit Poids",
    "rules": {"aim": {"label": "Le but", "help": "Le plus petit total gagne."}},
    "options": {"pace": {"label": "Allure"}, "jokers": {"error": "Un joker est impair."}},
    "values": {"slow": "Lente", "fast": "Rapide"},
    "view": {"has_picked": "A choisi", "hand": "Votre main"},
    "actions": {"pick": "Choisir le {{card}}"},
    "events": {"picked": "{{seat}} a choisi."},
}
FOLDERS = {
    "lowball": {},
    "with words": {"locales/fr.json": json.dumps(WORDS)},
    "throws": {"game.js": "export default { board: (table) => table.view.absent.length };"},
    "garbled": {"game.js": "export default {{"},
    "mistaken": {"game.js": "export default undefined.board;"},
    "unexported": {"game.js": "export const game = {};"},
    "circular": {
        "game.js": 'import { board } from "./board.js"; export const A=1; export default {board};',
        "board.js": 'import { A } from "./game.js"; export const board = () => `Circle ${A}`;',
    },
    "forgetful": {"game.js": "export default { board: ({ view }) => `Hand: ${view.hand}` };"},
}


def install(site):
    """One copy of Lowball for each of `FOLDERS`. Gives the environment in which they are found."""
    module, entries = ["from pathlib import Path", f"from {__name__} import Lowball"], []
    for number, (name, files) in enumerate(FOLDERS.items()):
        (site / f"web{number}" / "locales").mkdir(parents=True)
        for path, text in files.items():
            (site / f"web{number}" / path).write_text(text, "utf-8")
        module += [
            f"Game{number} = type('Game', (Lowball,), dict(id={name!r}, title={name.title()!r}))",
            f"WEB{number} = Path(__file__).with_name('web{number}')",
        ]
        entries.append(f"{name} = added:{{0}}{number}\n")
    (site / "added.py").write_text("\n".join(module))
    info = site / "added-1.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: added\nVersion: 1.0\n")
    games, folders = "".join(entries).format("Game"), "".join(entries[1:]).format("WEB")
    (info / "entry_points.txt").write_text(f"[tablee.games]\n{games}[tablee.web]\n{folders}")
    return {"PYTHONPATH": f"{site}:{ROOT}"}
