from tests.clients.terminal.player import playing
from tests.harness.invited import online

NAME = "[red]R&D"


async def test_a_program_is_offered_beside_the_bots_and_marked_at_its_seat(serve, tmp_path):
    server = serve()
    async with online(server.url, NAME), playing(tmp_path, server.url) as player:
        async with online(server.url, "Gone"):
            await player.choose("New table", "Devine", "Open the table", "Add a bot")
            await player.sees("Gone (program)")
        await player.choose("Gone (program)")
        await player.until(lambda: player.notices == ["Gone can’t come right now."])
        await player.choose("Add a bot", f"{NAME} (program)")
        await player.sees(f"{NAME} program")
        await player.choose("Start")
        await player.sees("Higher")
        await player.sees(f"{NAME} program")
