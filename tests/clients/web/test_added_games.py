"""Games from other packages, with a board of their own or with none."""

import re

import pytest
from playwright.async_api import expect

from tests.clients.examples.plug_in import tricks_folder  # noqa: F401
from tests.clients.web.device import in_a_browser
from tests.clients.web.test_accessibility import audit
from tests.harness import added_games
from tests.harness.server import Server

pytestmark = in_a_browser


@pytest.fixture(scope="module")
def server(tmp_path_factory, tricks_folder):  # noqa: F811
    env = added_games.install(tmp_path_factory.mktemp("site"))
    env["PYTHONPATH"] += f":{tricks_folder}"
    with Server(tmp_path_factory.mktemp("server"), "--no-rate-limits", env=env) as started:
        yield started


async def seated(phone, host, game, bots):
    code = await host.create(game, watch=True)
    await phone.enter("Léa", code)
    await host.next("room", where=lambda room: room["seats"])
    for _ in range(bots):
        await host.do("add_bot", room=code, level="easy")
    await host.do("start", room=code)


async def test_tricks_has_its_own_board_rules_and_french_words(server, device):
    phone = await device(server, locale="fr-FR", reduced_motion="no-preference")
    await phone.enter("Léa")
    await phone.choose_game("Plis")
    await phone.tap("Règles de Plis")
    await expect(phone[".rules .picture"]).to_have_count(3)
    await phone.sees("La plus forte remporte le pli")
    await phone.tap("Fermer")
    await phone.open_table("Plis")
    await phone.page.get_by_label("Cartes").select_option(label="2")
    await phone.tap("Commencer avec 1\u00a0robot")
    await expect(phone[".hand .move"]).to_have_count(2)
    await expect(phone[".scene"]).to_have_css("background-color", "rgb(69, 21, 42)")
    assert await phone[".won .art use"].first.evaluate("(use) => use.getBBox().width") > 0
    await phone.move()
    await phone.sees("remporte le pli.")
    await phone.play_out()
    await expect(phone[".step"].first).to_have_attribute("aria-label", re.compile(r"\d plis?"))
    await phone.tap("Revoir et analyser", "Suivant")
    await phone.sees(re.compile(r"Léa\s: Jouer le \d+"))
    await phone.tap("English")
    await phone.sees(re.compile(r"Léa: Play the \d+"))


async def test_eight_seats_with_no_board_and_the_lowest_score_winning(server, device, player):
    phone = await device(server)
    await seated(phone, await player(server, "Papi"), "lowball", bots=7)
    await expect(phone[".move"]).to_have_text([re.compile(r"^Pick \d+$")] * 3)
    await expect(phone[".seat dl"]).to_have_text(["Has pickedNo"] * 8)
    await expect(phone[".scene dt"]).to_have_text(["Hand", "Dealer seat"])
    await expect(phone[".scene dd"].last).to_have_text("Léa")
    await audit(phone, ".live")
    picked = (await phone[".move"].first.inner_text()).split()[1]
    await phone.move()
    await expect(phone[".seat .points"].first).to_have_text(picked)
    await phone.play_out()
    scores = [int(text) for text in await phone[".step"].all_inner_texts()]
    assert len(scores) == 8 and scores == sorted(scores)
    await expect(phone[".podium li"].first).to_have_class("winner")
    await audit(phone, ".podium")

    await phone.tap("Replay and review")
    await phone.sees("The deal, as a watcher saw it.")
    looks = await phone[".portrait"].evaluate_all(
        "(all) => all.map((one) => [getComputedStyle(one).color, one.innerHTML])"
    )
    assert [len(set(column)) for column in zip(*looks, strict=True)] == [8, 2], (
        "A colour each, and a robot's face for the bots."
    )


async def test_the_options_form_follows_the_schema_and_gives_the_servers_reason(server, device):
    phone = await device(server)
    await phone.enter("Léa")
    await phone.open_table("Lowball")
    page = phone.page
    await expect(page.get_by_label("Pace").locator("option")).to_have_text(["slow", "fast"])
    await expect(page.get_by_label("Bonus").locator("option")).to_have_count(3)
    await phone.sees("From 30 to 104 cards.")
    for label, text, reason in [
        ("Size of the deck", "7", "greater than or equal to 30"),
        ("Size of the deck", "many", "valid integer"),
        ("Jokers", "1, 2", "must all be odd"),
    ]:
        await page.get_by_label(label).fill(text)
        await page.keyboard.press("Enter")
        await phone.sees(reason)
    await page.get_by_label("Jokers").fill("1 3; 5")
    await page.keyboard.press("Tab")
    await expect(page.get_by_label("Jokers")).to_have_value("1, 3, 5")
    await page.get_by_label("Pace").select_option(label="fast")
    guest = await device(server)
    await guest.enter("Tom", await phone[".code b"].inner_text())
    await expect(guest[".setup .explained"]).to_have_text(
        ["Pacefast", "Size of the deck60", "Jokers1, 3, 5"]
    )


async def test_a_game_can_bring_words_alone(server, device):
    phone = await device(server, locale="fr-FR")
    await phone.enter("Léa")
    await phone.open_table("Petit Poids")
    await phone.page.get_by_label("Allure").select_option(label="Rapide")
    await phone.page.get_by_label("Jokers").fill("2")
    await phone.page.keyboard.press("Enter")
    await phone.sees("Un joker est impair.")
    await phone.page.get_by_label("Jokers").fill("1 001, 3")
    await phone.tap("Commencer avec 2\u00a0robots")
    await expect(phone[".live"]).to_be_visible()
    await phone.tap("Règles")
    await phone.sees("Le plus petit total gagne.")
    await phone.tap("Fermer")
    await expect(phone[".seat dl"]).to_have_text(["A choisiNon"] * 3)
    await expect(phone[".move"].first).to_contain_text("Choisir le ")
    await phone.move()
    await expect(phone[".story"]).to_contain_text(" a choisi.")


@pytest.mark.parametrize(
    ("game", "fault"),
    [
        ("throws", "TypeError"),
        ("garbled", "SyntaxError"),
        ("mistaken", "TypeError"),
        ("unexported", "no default export"),
    ],
)
async def test_a_faulty_board_gives_way_to_the_generic_one(server, device, player, game, fault):
    phone = await device(server)
    await seated(phone, await player(server, "Papi"), game, bots=2)
    await phone.sees("This game’s board is faulty")
    await expect(phone[".seat .points"]).to_have_count(3)
    await phone.play_out()
    assert fault in phone.faults.pop()
    assert (
        await phone.page.evaluate("performance.getEntriesByType('navigation')[0].type")
        == "navigate"
    )


async def test_a_games_modules_may_import_each_other(server, device, player):
    phone = await device(server)
    await seated(phone, await player(server, "Papi"), "circular", bots=2)
    await phone.sees("Circle 1")


async def test_a_board_that_hides_no_secrets_is_given_none_between_two_players(server, device):
    phone = await device(server)
    await phone.enter("Léa")
    await phone.open_table("Forgetful")
    await phone.share_with("Zoé")
    await phone.tap("Start with 1\u00a0bot")
    await phone.sees("Pass the device to Léa.")
    await expect(phone[".board"]).not_to_contain_text(re.compile(r"Hand|\d"))
    await phone.tap("Show my hand")
    await expect(phone[".board"]).to_have_text(re.compile(r"Hand: \d+,\d+,\d+"))
