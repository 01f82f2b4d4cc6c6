"""The deal of the day, played on screen against a real server."""

from tablee_clients.sdk import connect
from tests.clients.terminal.player import playing


async def test_the_set_is_played_resumed_ranked_and_shared(server, tmp_path):
    async with playing(tmp_path, server.url) as player:
        await player.choose("Deal of the day", "49.3")
        await player.sees("hard bot")
        await player.press("enter")
        await player.sees("Match 1 of 3")
        await player.finish("Match 2 of 3")
        await player.sees("Your turn")
        await player.choose("More", "Standings")
        await player.sees("You are at match 2 of 3.")
        await player.choose("Resume")
        await player.sees("Match 2 of 3")
    async with playing(tmp_path, None) as player:
        await player.sees("Match 2 of 3")
        await player.finish("Match 3 of 3")
        await player.finish("That was the last match.")
        await player.choose("Standings", "Copy")
        async with connect(server.url, token_file=tmp_path / "tokens.json") as lea:
            attempt = (await lea.daily_results("49.3")).today.attempt
        place = ["1st", "2nd", "3rd", "4th"][attempt.rank - 1] + " of 4"
        await player.sees(place)
        heading, *rest = player.app.clipboard.replace("\u00a0", " ").split(" · ")
        marks = "".join("✅" if match.won else "❌" for match in attempt.matches)
        assert heading.startswith("Tablée, 49.3, ")
        assert rest == [marks, place, "Streak: 1 day", f"{server.url}#daily/49.3"]


async def test_its_link_shows_yesterday_too_and_uses_up_no_attempt(relay, tmp_path):
    def a_day_later(message, _):
        if message["type"] == "daily_results":
            line = {
                "player": "p",
                "name": "[b]Papi",
                "bot": None,
                "wins": 2,
                "margin": 7,
                "rank": 1,
            }
            message["yesterday"] = message["today"] | {"standings": [line]}
        return [message]

    relay.tamper = a_day_later
    async with playing(tmp_path, f"{relay.url}#daily/49.3", language="fr") as player:
        for text in "Aujourd’hui", "robot fort", "Hier", "[b]Papi", "+7":
            await player.sees(text)
    assert relay.sent("daily") == []
