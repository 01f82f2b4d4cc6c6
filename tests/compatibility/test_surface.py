"""Every name, argument, flag, setting, message and route of the release is still there."""

import json
import re

import pytest

from tablee_server.config.settings import Settings
from tests.compatibility import breaks, surface


@pytest.fixture(scope="module")
def released(release):
    return json.loads(release.python(surface.__file__))


def test_its_python_names_keep_their_arguments(released):
    names = released["names"]
    assert {"state", "play"} <= names["tablee_clients.sdk:Room"]["members"].keys()
    assert "tablee_protocol.games.devine:Guess" in names
    found = [breaks.in_code(old, surface.describe_name(name), name) for name, old in names.items()]
    assert [line for lines in found for line in lines] == []


def test_its_commands_keep_their_flags(released):
    assert "ban" in released["command"]["members"]["admin"]["members"]
    assert list(breaks.in_code(released["command"], surface.command_line(), "tablee")) == []


def test_its_entry_points_are_there(released):
    assert set(released["entry_points"]) <= set(surface.entry_points())


def test_its_settings_take_all_that_they_took(released):
    found = breaks.in_schema(released["settings"], Settings.model_json_schema())
    # The operator's limits are free to change.
    assert [line for line in found if not re.search(r"(_per_|/max_)\w+: default", line)] == []


def test_the_schema_only_grows(release, server):
    old = json.loads(release.tablee("schema"))
    assert list(breaks.in_schema(old, server.get_json("schema.json"))) == []


def test_its_routes_and_metrics_are_served(release, serve):
    def served(server):
        metrics = re.findall(r"# TYPE (tablee_.*)", server.metrics_text())
        routes = ("about", "healthz", "schema.json", "asyncapi.json")
        return {*metrics, *(f"{route} {key}" for route in routes for key in server.get_json(route))}

    old = served(serve(env=release.env, metrics_port=0))
    assert "tablee_rooms gauge" in old
    assert old <= served(serve(metrics_port=0))
