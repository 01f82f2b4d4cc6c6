"""Both games, played on screen against a real server."""

from tablee_clients.sdk import connect
from tests.clients.terminal.player import playing
from tests.harness.relay import against_bots


async def test_devine_with_every_variant_is_set_up_and_played_in_french(server, tmp_path):
    async with playing(tmp_path, server.url, language="fr") as player:
        await player.choose("Nouvelle table", "Devine")
        await player.click("Revolver :")
        await player.choose("Ouvrir la table")
        await player.sees("Le Revolver se joue avec les vies.")
        for variant in ("Vies :", "Diamants :", "Aide-mémoire :"):
            await player.click(variant)
        await player.click(", 9, 10")
        await player.type("11, 22 33 44 55 9999")
        await player.sees("Vies · Diamants · Revolver · Aide-mémoire")
        await player.press("b", "enter")
        await player.sees("Facile")
        await player.press("c")
        for shown in ("À vous de jouer", "♥♥♥ Gant", "6 diamants restants", "Dans la pioche :"):
            await player.sees(shown)
        await player.press("p")
        await player.sees("Léa passe.")
        await player.finish("Rejouer")
        assert "gagne" in player.screen
        # The history must not do the remembering.
        history = str(player.app.screen.query_one("#history").content)
        assert not any(value in history for value in ("11", "22", "33", "44", "55", "9999"))


async def test_the_minority_plays_a_double_and_its_bonus_cards_in_49_3(server, tmp_path):
    async def on_turn(update):
        view = update.view
        if view["round"] == 1 and view["phase"] == "play" and not view["double_used"]:
            low, high = view["hand"][0], view["hand"][-1]
            await player.choose("Two cards", f"+{low}…", f"−{high}→")
            played.append({"kind": "play", "cards": [-high, low], "bonus": []})
            return True
        if view["round"] == 1 and any(action.get("bonus") for action in update.legal):
            card = view["hand"][0]
            await player.choose("With a bonus", f"+{card}…", f"+{card}−4*+3*→")
            played.append({"kind": "play", "cards": [card], "bonus": [-4, 3]})
            return True
        return False

    played = []
    async with connect(server.url, "Léa", token_file=tmp_path / "tokens.json") as client:
        room = await against_bots(client, "49.3", {"minority": 0, "mixed_signs": True}, bots=2)
        async with playing(tmp_path, room.link) as player:
            await player.sees("You are the minority")
            await player.finish(on_turn=on_turn)
            assert "♚♚♚♚" in player.screen
        actions = [move.action for move in (await room.record()).moves]
    assert len(played) == 2
    assert all(action in actions for action in played)


async def test_the_longest_names_and_the_largest_table_fit_the_screen(server, tmp_path):
    deck = list(range(9960, 10_000))
    options = {"deck": deck, "lives": True, "revolver": True, "diamonds": True, "memory_aid": True}
    async with connect(server.url, "W" * 24) as client:
        room = await against_bots(client, options=options, bots=4)
        async with playing(tmp_path, room.link) as player:
            await player.sees("is to move")
            shown = [seat.name[:10] for seat in room.state.seats] + list(map(str, deck))
            assert [text for text in shown if text not in player.screen] == []


async def test_a_hint_is_given_and_a_match_given_up(server, tmp_path):
    async with playing(tmp_path, server.url) as player:
        await player.choose("New table", "Devine")
        await player.click("Allow hints")
        await player.click("Seconds a turn")
        player.app.screen.query_one("#turn_seconds").value = "3600"
        await player.choose("Open the table", "Start", "More", "Hint")
        await player.until(lambda: any("hard bot’s choice: " in text for text in player.notices))
        await player.sees("Your turn  59:")
        await player.choose("More", "Give up")
        await player.sees("The match was given up.")
        await player.choose("Game and options", "49.3", "Save")
        await player.sees("49.3 · table")
        await player.press("f1")
        await player.sees("four kings")
        await player.press("f2")
        await player.sees("quatre rois")
