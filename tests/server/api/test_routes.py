"""The route table, and the one reply to each request."""

import pytest

from tablee_protocol.messages import REQUESTS
from tablee_protocol.messages.envelope import RoomRequest
from tablee_protocol.messages.identity import GetQr
from tablee_server.api.router import Route, Scope
from tablee_server.rooms.model.commands import Command
from tests.harness.application import LocalPlayer, quiet


async def test_the_table_has_exactly_the_protocols_requests(app):
    assert app.application.routes.keys() == set(REQUESTS.values())


async def test_a_request_runs_in_a_room_just_if_it_names_one(app):
    for kind, route in app.application.routes.items():
        assert (route.scope is Scope.ROOM) == issubclass(kind, RoomRequest), kind


async def test_no_client_can_give_a_command(app):
    code, anna = await app.table("devine", "Anna")
    tags = {command.model_fields["type"].default for command in Command.__subclasses__()}
    assert "erase" in tags
    for tag in tags - REQUESTS.keys():
        assert await anna.refused(tag, room=code) == "bad_request"


def fail(caller, request):
    raise ZeroDivisionError


async def fail_later(caller, request):
    fail(caller, request)


@pytest.mark.parametrize("handler", [fail, fail_later])
@pytest.mark.parametrize("scope", [Scope.CONNECTION, Scope.PLAYER])
async def test_a_handler_that_raises_still_gets_its_one_reply(app, scope, handler):
    app.application.routes[GetQr] = Route(scope, handler)
    anna = await app.guest("Anna")
    for _ in range(2):
        assert await anna.refused("qr", text="x") == "unavailable"


async def test_what_follows_hello_at_once_waits_for_it_and_keeps_its_order(app):
    anna = LocalPlayer(app, {"name": "Anna"})
    anna.say_hello()
    labels = [anna.request(kind) for kind in ["ping", "lobby"] * 400]
    await quiet()
    assert [message["re"] for message in anna.inbox if message["type"] != "error"] == labels
