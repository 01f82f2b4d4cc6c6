"""What the page fetches, and what it does when it can't."""

import json
import re
import subprocess

import pytest
from playwright.async_api import expect

from tablee_clients.folders import WEB
from tests.clients.web.device import HOST, in_a_browser
from tests.harness import added_games
from tests.harness.application import WEBSITE
from tests.harness.paths import ROOT
from tests.harness.programs import program

pytestmark = in_a_browser


async def fail(phone, pattern, times=None):
    """The next requests for a file are lost. The browser logs each, which is no fault here."""
    phone.tolerated = "Failed to load resource|Failed to fetch"
    await phone.page.route(re.compile(pattern), lambda route: route.abort(), times=times)


async def test_a_first_match_takes_under_150_kb_and_a_second_visit_is_cached(server, device):
    phone = await device(server)
    network = await phone.page.context.new_cdp_session(phone.page)
    responses, sizes = [], []
    network.on("Network.responseReceived", lambda got: responses.append(got["response"]))
    network.on("Network.loadingFinished", lambda got: sizes.append(got["encodedDataLength"]))
    await network.send("Network.enable")
    await phone.enter("Léa")
    await phone.play_now("Devine")
    await phone.play_out()
    print(f"First load: {sum(sizes)} bytes in {len(sizes)} responses, headers included")
    assert 50_000 < sum(sizes) < 150_000
    assert len({response["connectionId"] for response in responses}) <= 7
    addresses = [response["url"] for response in responses]
    assert all(address.startswith((phone.url, "data:")) for address in addresses)
    unneeded = r"fr\.json|49-3/.*\.js$|screens/(replay|profile|leaderboard)"
    assert [address for address in addresses if re.search(unneeded, address)] == []

    table = phone.page.url
    await phone.page.goto("about:blank")
    sizes.clear()
    await phone.page.goto(table)
    await expect(phone[".result"]).to_be_visible()
    print(f"Second load: {sum(sizes)} bytes")
    assert 0 < sum(sizes) < 5_000


async def test_scripts_are_served_without_comments_and_spaces_and_are_otherwise_the_same():
    scripts = {
        path: [(WEB / path.replace("49-3", "49.3")).read_text("utf-8"), served.decode()]
        for path, served in WEBSITE.versioned.items()
        if path.endswith(".js")
    }
    assert not any("@param" in served for _, served in scripts.values())
    compare = ROOT / "tests/clients/web/same-syntax.js"
    subprocess.run([program("node"), compare], input=json.dumps(scripts).encode(), check=True)


@pytest.mark.parametrize(
    "file",
    ["ui/dom.js", "styles.css", "sdk/socket.js", "room/chat.js", "devine/board.js", "art.svg"],
)
async def test_a_file_that_fails_once_is_fetched_again(server, device, player, file):
    code = await (await player(server, "Papi")).create("devine")
    phone = await device(server)
    await phone.page.add_init_script(
        f"""localStorage["tablee:/:me"] = '{{"token": "{(await player(server, "Léa")).token}"}}'"""
    )
    await fail(phone, file, times=1)
    await phone.visit(code)
    await expect(phone[".chair .name"]).to_have_text(["Papi", "Léa"])
    await expect(phone[".cover"]).to_have_css("height", "136px")
    await expect(phone["#devine_cover"]).to_be_attached()


@pytest.mark.parametrize("file", ["ui/dom.js", "locales/fr.json", "leaderboard/screen.js"])
async def test_a_file_that_never_comes_ends_in_a_message_and_a_way_on(server, device, player, file):
    phone = await device(server, locale="fr-FR")
    await phone.page.add_init_script(
        f"""localStorage["tablee:/:me"] = '{{"token": "{(await player(server, "Léa")).token}"}}'"""
    )
    await fail(phone, file)
    await phone.page.goto(f"{phone.url}#leaderboard", wait_until="commit")
    await expect(phone["[role=alert]"]).to_contain_text("n’a pas pu être chargée")
    await phone.page.unroute_all()
    await phone.tap("Réessayer")
    await phone.sees("Les parties rapides entre personnes")


async def test_a_file_that_fails_while_a_name_is_typed_does_not_cost_the_name(server, device):
    phone = await device(server)
    await fail(phone, "sdk/socket.js", times=1)
    await fail(phone, "49-3/art.svg")
    await phone.enter("Léa")
    await phone.sees("What shall we play, Léa?")
    await phone.play_now("Devine")
    await expect(phone[".live"]).to_be_visible()


async def test_a_login_still_leads_on_once_another_tab_has_logged_in(server, device):
    phone = await device(server)
    await phone.visit()
    tab = await phone.page.context.new_page()
    await tab.goto(phone.url)
    await tab.get_by_label("Your name").fill("Léa")
    await tab.keyboard.press("Enter")
    await expect(tab.locator(".greeting")).to_be_visible()
    await phone.tap("Français", "Réessayer")
    await phone.sees("À quoi joue-t-on, Léa")


async def test_an_upgrade_in_mid_load_leads_to_the_new_page(serve, device, tmp_path):
    server = serve()
    phone = await device(server)
    phone.tolerated = "Failed to load resource|Failed to fetch"
    old = server.get_json("about")["build"]

    async def upgrade(route):
        server.env = added_games.install(tmp_path / "site")
        server.restart()
        await route.continue_()

    await phone.page.route(re.compile("ui/frame.js"), upgrade, times=1)
    await phone.page.goto(phone.url, wait_until="commit")
    await phone[f"script[src]:not([src*='{old}'])"].wait_for(state="attached")
    await phone["input[name=name]"].fill("Léa")
    await phone.page.keyboard.press("Enter")
    await phone.sees("Lowball")


async def test_a_screen_that_is_asked_for_offline_comes_with_the_server(serve, device):
    server = serve()
    phone = await device(server)
    phone.tolerated = "Failed to load resource"
    await phone.enter("Léa")
    await phone.sees("What shall we play")
    server.kill()
    await phone.tap("Leaderboard")
    await phone.sees("The server does not answer.")
    server.start()
    await phone.sees("Quick matches among people are rated.")


async def test_blocked_websockets_are_named_and_not_called_offline(server, device):
    phone = await device(server)
    await phone.page.add_init_script(
        """window.blocked = true;
        WebSocket = class extends WebSocket {
          constructor(url, protocol) { super(blocked ? url + "-is-blocked" : url, protocol) }
        };"""
    )
    await phone.enter("Léa")
    await phone.sees("The server answers, but no live connection opens.")
    await phone.page.evaluate("blocked = false")
    await phone.sees("What shall we play, Léa?")
    await expect(phone[".trouble p"]).to_have_count(0)


async def test_the_page_can_go_on_a_home_screen(server, device):
    phone = await device(server)
    await phone.visit()
    browser = await phone.page.context.new_cdp_session(phone.page)
    found = await browser.send("Page.getAppManifest")
    assert (found["errors"], found["manifest"]["startUrl"]) == ([], phone.url)
    for icon in found["manifest"]["icons"]:
        width = await phone.page.evaluate(
            """async (src) => {
              const image = Object.assign(new Image(), { src });
              return image.decode().then(() => image.width);
            }""",
            icon["url"],
        )
        assert icon["sizes"] == f"{width}x{width}"


async def test_the_sdk_is_served_to_the_page_and_to_allowed_origins(serve, server, device, player):
    play = """async ([sdk, link]) => {
      const { connect } = await import(sdk);
      const room = await (await connect(link, "Robot")).join();
      await room.request("ready");
      return room.state.seat;
    }"""
    phone = await device(server)
    phone.tolerated = "CORS|Failed to load resource"
    other = serve(origins=phone.url.rstrip("/"))
    others = other.url.replace("127.0.0.1", HOST)
    await phone.visit()
    code = await (await player(server, "Papi")).create("devine")
    assert await phone.page.evaluate(play, ["/sdk/index.js", f"{phone.url}#{code}"]) == 1

    # Unlike the page, these have no policy that keeps them to their own origin.
    await phone.page.goto(f"{phone.url}healthz")
    code = await (await player(other, "Papi")).create("devine")
    assert await phone.page.evaluate(play, [f"{others}sdk/index.js", f"{others}#{code}"]) == 1
    await phone.page.goto(f"{others}healthz")
    with pytest.raises(Exception, match="Failed to fetch dynamically imported module"):
        await phone.page.evaluate(play, [f"{phone.url}sdk/index.js", phone.url])
