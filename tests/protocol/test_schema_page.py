"""The protocol's page is complete, and its examples and real traffic agree with the schema."""

import asyncio
import json
import re
import urllib.request
from contextlib import AsyncExitStack

import pytest
import websockets
from jsonschema import Draft202012Validator

from tablee_clients.sdk import connect
from tablee_protocol import limits
from tablee_protocol.asyncapi import reply_type
from tablee_protocol.errors import CloseCode, ErrorCode
from tablee_protocol.messages import PUSHES, REPLIES, REQUESTS
from tablee_server.api.session import UNANSWERED
from tablee_server.transport.connection import OUTBOX_BYTES
from tests.harness.paths import ROOT
from tests.harness.relay import against_bots, first, relay  # noqa: F401
from tests.harness.waiting import until

PAGE = (ROOT / "docs" / "protocol.md").read_text("utf-8")
SCHEMA = json.loads((ROOT / "protocol" / "schema.json").read_bytes())
DEFS = SCHEMA["$defs"]
CHOSEN_BY_THE_SERVER = ("K7M2QX", "R4TW8N", "SECRET", "3f9c2a71d04be856")


def section(title):
    marks = re.search(rf"^(#+) {re.escape(title)}$", PAGE, re.MULTILINE)
    return re.split(rf"\n#{{2,{len(marks[1])}}} ", PAGE[marks.end() :])[0]


def rows(title, heading):
    """The rows of a section's tables of this kind, by their first cell."""
    tables = re.findall(rf"^\| {heading} \|.*\n.*\n((?:\|.*\n)+)", section(title), re.MULTILINE)
    return {line.split("`")[1]: line for table in tables for line in table.splitlines()}


def fields(schema):
    """Every field's name, at any depth, but for what is described in a place of its own."""
    if isinstance(schema, list):
        return set().union(*map(fields, schema))
    if not isinstance(schema, dict):
        return set()
    name = str(schema.get("$ref")).rpartition("/")[2]
    if name in DEFS:
        apart = re.fullmatch(
            "Game(Options|Action|View|Event)|Record|Result|Said|MatchSummary|.*Kings", name
        )
        return set() if apart else fields(DEFS[name])
    own = schema.get("properties", {}).keys() - {"type", "kind", "id", "re"}
    return own | fields(list(schema.values()))


def missing(schema, text):
    return fields(schema) - set(re.findall(r"`(\w+)\??`", text))


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)


def test_every_request_is_there_with_exactly_its_fields_and_its_reply():
    listed = rows("Requests", "request")
    assert listed.keys() == REQUESTS.keys()
    for kind, model in REQUESTS.items():
        _, _, shown, reply, *_ = listed[kind].split("|")
        expected = [
            name + "?" * (not field.is_required())
            for name, field in model.model_fields.items()
            if name not in ("type", "id")
        ]
        assert (re.findall("`(.*?)`", shown), reply) == (expected, f" `{reply_type(kind)}` ")


@pytest.mark.parametrize(
    ("title", "heading", "models"), [("Replies", "reply", REPLIES), ("Pushes", "push", PUSHES)]
)
def test_every_reply_and_push_is_there_with_all_its_fields(title, heading, models):
    listed = rows(title, heading)
    assert listed.keys() == models.keys()
    for kind, model in models.items():
        text = section(f"`{kind}`") if "[below]" in listed[kind] else listed[kind]
        text += rows("Replies", "reply")["lobby"] if kind == "lobby_changed" else ""
        assert missing(DEFS[model.__name__], text) == set(), kind


@pytest.mark.parametrize(("title", "prefix"), [("Devine", "Devine"), ("49.3", "FortyNineThree")])
def test_every_option_action_view_and_event_of_a_game_is_there(title, prefix):
    for part, heading in (("Options", "option"), ("OpenView", "view")):
        assert missing(DEFS[prefix + part], "".join(rows(title, heading).values())) == set()
    for part in ("Action", "Event"):
        members = [DEFS[one["$ref"].rpartition("/")[2]] for one in DEFS[prefix + part]["oneOf"]]
        by_kind = {member["properties"]["kind"]["const"]: member for member in members}
        listed = rows(title, part.lower())
        assert listed.keys() == by_kind.keys()
        assert [kind for kind in listed if missing(by_kind[kind], listed[kind])] == []


def test_every_field_of_a_summary_is_there():
    assert missing(DEFS["MatchSummary"], section("A match's summary")) == set()


def test_every_code_and_limit_is_there():
    assert rows("Error codes", "code").keys() == set(ErrorCode)
    assert set(map(int, rows("Close codes", "code"))) == {*CloseCode, 1006}
    numbers = {value for name, value in vars(limits).items() if name.isupper()}
    numbers = numbers - {limits.SAFE_INTEGER} | {OUTBOX_BYTES, UNANSWERED}
    assert {f"{number:,}" for number in numbers} <= set(
        re.findall(r"\d(?:,?\d)*", section("Limits"))
    )
    assert missing(DEFS["About"], section("HTTP")) == set()


def test_the_messages_shown_whole_are_valid():
    assert len(blocks("json")) == 2
    for block in blocks("json"):
        Draft202012Validator(SCHEMA).validate(json.loads(block))


def assert_shown(shown, real, chosen):
    if isinstance(shown, dict):
        assert shown.pop("…", False) or shown.keys() == real.keys()
        for name in shown:
            assert_shown(shown[name], real[name], chosen)
    elif isinstance(shown, list):
        for pair in zip(shown, real, strict=True):
            assert_shown(*pair, chosen)
    else:
        assert real == (chosen.setdefault(shown, real) if shown in CHOSEN_BY_THE_SERVER else shown)


async def test_the_conversations_go_as_shown(server):
    chosen = {}
    async with AsyncExitStack() as stack:
        for line in ["(", *"".join(blocks("conversation")).splitlines()]:
            if line.startswith("("):
                address = server.url.replace("http", "ws", 1) + "ws"
                socket = await stack.enter_async_context(websockets.connect(address, proxy=None))
            elif line.startswith(">"):
                for shown, real in chosen.items():
                    line = line.replace(shown, real)
                await socket.send(line[2:])
            else:
                shown = json.loads(line[2:].replace("…", '"…":true'))
                assert_shown(shown, json.loads(await socket.recv()), chosen)
    assert chosen.keys() == set(CHOSEN_BY_THE_SERVER)


async def test_real_traffic_is_valid_under_the_schema_that_the_server_gives(server, relay):  # noqa: F811
    async with connect(relay.url, "Léa") as client, connect(relay.url, "Tom") as guest:
        await client.request("lobby", follow=True)
        variants = dict.fromkeys(["lives", "diamonds", "revolver", "memory_aid"], True)
        room = await client.create("devine", {"deck": [1, 2, 3, 4, 5], **variants}, listed=True)
        await room.request("configure", hints=True, turn_seconds=3600)
        await guest.join(room.code, watch=True)
        await room.say("Salut")
        await room.request("chat")
        await room.request("remove", player=guest.welcome.player)
        await room.start()
        await room.request("hint")
        await room.play(first)
        match_id = (await room.request("record"))["match_id"]
        await client.request("review", match_id=match_id)
        room = await against_bots(client, "49.3", {"minority": 0}, bots=2)
        await room.request("skip")
        async with connect(relay.url, "Deep", program=True) as program:
            await program.request("take_invitations", games=["devine"])
            await client.programs("devine")
            table = await client.create("devine")
            await asyncio.gather(
                table.invite(program.welcome.player), anext(program.invitations("devine"))
            )
        async for update in room.updates():
            if update.view["round"] == 2:
                break
            if update.legal:
                await room.move(update, update.legal[-1])
        await room.request("give_up")
        for played in (match_id, room.state.match_id):
            await client.request("replay", match_id=played)
        async with connect(relay.url, "Tim", token=guest.welcome.token):
            pass
        await client.replace_token()
        await client.request("qr", text=room.link)
        await client.leaderboard("devine")
        await client.export()
        tournament = await client.create_tournament("devine", 1, duplicate=True)
        await guest.join_tournament(tournament.code)
        await tournament.start_stage()
        await tournament.request("close_stage")
        await tournament.until(lambda state: state.status == "finished")
        await tournament.request("stage_results", stage=1)
        await tournament.request("standings_csv")
        await client.daily("49.3")
        await client.daily_results("49.3")
        pushes = guest.pushes()
        waiting = asyncio.create_task(guest.quick_match("devine"))
        await anext(push async for push in pushes if push.type == "queue")
        await client.quick_match("devine")
        await waiting
        await asyncio.gather(client.join("ZZZZZZ"), return_exceptions=True)
        await until(lambda: any(message["type"] == "lobby_changed" for message in relay.answers))
    assert {m["type"] for m in relay.answers} == {*REPLIES, *PUSHES} - {
        "announcement",
        "chat_changed",
        "claim_ended",
    }

    def get(path):
        return json.load(urllib.request.build_opener(urllib.request.ProxyHandler({})).open(path))

    served = get(server.url + "schema.json")
    assert served == SCHEMA
    assert get(server.url + "asyncapi.json")["components"]["schemas"].keys() == DEFS.keys()
    for message in relay.requests + relay.answers:
        Draft202012Validator(served).validate(message)
    Draft202012Validator({"$defs": DEFS, **DEFS["About"]}).validate(get(server.url + "about"))
