from rich.console import Group
from rich.text import Text

from tablee_clients.terminal.boards import FAINT, Board, card, chips, side_by_side
from tablee_tricks.rules import Options


class TricksBoard(Board):
    options = Options

    def draw(self):
        view = self.update.view
        seats = [
            self.people.label(seat, self.update.turn) + Text(f"  {self.say('score', count=won)}")
            for seat, won in enumerate(view["tricks"])
        ]
        table = side_by_side([card(str(value), 6, 3) for value in view["table"]])
        hand = Text(f"{self.say('view.hand')} ", FAINT) + chips(view["hand"] or ())
        return Group(Text(), *seats, Text(), table, Text(), hand if view["hand"] else "")
