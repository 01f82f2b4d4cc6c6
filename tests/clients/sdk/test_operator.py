"""What the operator decides, as the two SDKs and the terminal client show it."""

import pytest

from tablee_clients.sdk import Disconnected, Refusal, connect
from tests.clients.js_sdk.node import node
from tests.clients.terminal.player import playing
from tests.harness.server import Server
from tests.harness.waiting import until
from tests.server.admin.test_admin import SECRET, run


@pytest.fixture(scope="module")
def moderated(tmp_path_factory):
    folder = tmp_path_factory.mktemp("operator")
    with Server(folder, "--no-rate-limits", admin_secret=SECRET) as server:
        yield server


@pytest.fixture
def admin(moderated):
    def order(*words):
        assert run(*words, "--server", moderated.url).exit_code == 0

    order("maintenance", "on", "--message", "Back at 3")
    return order


async def test_python_keeps_what_stands_and_gives_the_terms_of_a_ban(moderated, admin):
    async with connect(moderated.url, "Léa") as client:
        (told,) = await until(lambda: client.announcements)
        assert (told.topic, told.note) == ("maintenance", "Back at 3")
        with pytest.raises(Refusal, match="maintenance"):
            await client.quick_match("devine", bots=True)
        admin("maintenance", "off")
        await until(lambda: not client.announcements)

        room = await client.create("devine")
        for _ in range(51):
            await room.request("start")
            await room.request("give_up")
        assert len((await client.history((await client.history()).next)).matches) == 1
        assert len({match.record.seed for match in (await client.export()).matches}) == 51

        pushes = client.pushes()
        admin("ban", client.welcome.player, "--for", "1h", "--message", "Du calme")
        with pytest.raises(Disconnected) as ended:
            [push async for push in pushes]
    assert ended.value.refusal.note == "Du calme" and ended.value.refusal.retry_ms > 3_500_000


async def test_javascript_does_too(moderated, admin):
    await node(
        """const client = await player(url, "Léa");
        await client.request("ping");
        await client.history();
        assert.deepEqual(client.announcements.map(({ note }) => note), ["Back at 3"]);
        const pushes = client.pushes();
        console.log("maintenance off");
        await next(pushes, (push) => push.topic === "maintenance_over");
        assert.deepEqual(client.announcements, []);

        console.log(`ban ${client.welcome.player} --message Calme`);
        const ended = await next(pushes, () => false).catch((error) => error);
        assert.equal(ended.refusal.note, "Calme");""",
        on_line=lambda line: admin(*line.split()),
        url=moderated.url,
    )


async def test_the_terminal_says_it_in_its_own_language(moderated, admin, tmp_path):
    async with playing(tmp_path, moderated.url, language="fr") as player:
        await player.until(lambda: "Le serveur est en maintenance" in str(player.notices))
        admin("ban", player.app._client.welcome.player, "--for", "7d", "--message", "Du calme")
        await player.sees("Cela prend fin le")
        await player.sees("calme")
