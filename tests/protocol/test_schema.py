"""The JSON Schema and the AsyncAPI document, also as other people's tools read them."""

import json
import re
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator
from typer.testing import CliRunner

from tablee.command import app
from tablee_protocol.asyncapi import reply_type
from tablee_protocol.games import devine
from tablee_protocol.messages import REQUESTS
from tablee_protocol.model import Model
from tablee_protocol.schema import json_schema
from tests.harness.programs import program

HERE = Path(__file__).parent
COMMITTED = HERE.parents[1] / "protocol" / "schema.json"
SCHEMA = json.loads(COMMITTED.read_bytes())

PARSE = """
const { Parser } = require("@asyncapi/parser");
new Parser().parse(require("fs").readFileSync(0, "utf8")).then(({ document, diagnostics }) => {
  const faults = diagnostics.filter((d) => d.severity < 2).map((d) => `${d.path}: ${d.message}`);
  console.log(JSON.stringify({ faults, operations: document?.operations().length }));
});
"""

USAGE = """
import type { About, AnyPush, AnyRequest, Games } from "./protocol";

export function answer(push: AnyPush): AnyRequest | null {
  if (push.type !== "update") return null;
  const level: number = (push.view as Games["49.3"]["view"]).level;
  for (const event of push.events) if (event.kind === "guessed") event.card satisfies number;
  return level ? { type: "move", room: push.room, seq: push.seq, action: push.legal[0] } : null;
}
export const locked = (about: About): boolean => about.password;
// @ts-expect-error
export const noSeq: AnyRequest = { type: "move", room: "ABCDEF", action: { kind: "pass" } };
// @ts-expect-error
export const noSuchCall: Games["devine"]["action"] = { kind: "guess", call: "same" };
"""


def printed(*flags):
    result = CliRunner().invoke(app, ["schema", *flags])
    assert result.exit_code == 0
    return result.stdout


def node(*arguments, text=""):
    done = subprocess.run(
        [program("node"), *arguments], input=text, cwd=HERE, capture_output=True, encoding="utf-8"
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_the_committed_schema_is_current():
    assert json.loads(printed()) == SCHEMA, "Run: tablee schema > protocol/schema.json"


def test_the_schema_is_a_valid_one_and_describes_every_definition():
    Draft202012Validator.check_schema(SCHEMA)
    assert [name for name, entry in SCHEMA["$defs"].items() if "description" not in entry] == []


@pytest.mark.parametrize(
    ("message", "valid"),
    [
        ({"type": "hello", "name": "Léa"}, True),
        ({"type": "ok", "re": None, "from_a_newer_server": 1}, True),
        ({"type": "create", "game": "devine", "options": {"lives": True}}, True),
        ({"type": "move", "room": "A", "seq": 1, "action": {"kind": "play", "cards": [3]}}, True),
        ({"name": "Léa"}, False),
        ({"type": "hello", "nom": "Léa"}, False),
        ({"type": "ok"}, False),
        ({"type": "create", "game": "devine", "options": {"lives": 3}}, False),
        ({"type": "move", "room": "A", "seq": 1, "action": {"kind": "fold"}}, False),
    ],
)
def test_the_root_accepts_messages_of_both_directions_and_nothing_else(message, valid):
    assert Draft202012Validator(SCHEMA).is_valid(message) is valid


def test_games_whose_names_would_collide_keep_their_own_definitions():
    schema = json_schema(dict.fromkeys(["my-game", "my_game", "game", "7"], devine.TYPES))
    games = schema["$defs"]["Games"]["properties"]
    views = [game["properties"]["view"]["$ref"].removeprefix("#/$defs/") for game in games.values()]
    assert views == ["MyGameView", "MyGame2View", "Game2View", "DevineView"]
    assert set(re.findall(r'"#/\$defs/([^"]+)"', json.dumps(schema))) <= set(schema["$defs"])


def test_a_game_that_cannot_be_described_is_reported_and_harms_no_other(caplog):
    class Odd(Model):
        module: type(json)

    games = {"odd": replace(devine.TYPES, view=Odd), "devine": devine.TYPES}
    definitions = json_schema(games)["$defs"]
    assert definitions["OddView"]["type"] == "object"
    assert definitions["DevineView"] == SCHEMA["$defs"]["DevineView"]
    assert "'odd' has no schema" in caplog.text


@pytest.mark.parametrize("request_type", REQUESTS)
def test_asyncapi_pairs_a_request_with_the_reply_that_its_description_names(request_type):
    description = " ".join(REQUESTS[request_type].__doc__.split())
    assert f"Answered by `{reply_type(request_type)}`" in description


def test_the_asyncapi_projects_own_parser_accepts_the_document():
    document = printed("--asyncapi")
    verdict = json.loads(node("-e", PARSE, text=document))
    assert verdict == {"faults": [], "operations": len(json.loads(document)["operations"])}


def test_generated_typescript_types_accept_right_code_and_refuse_wrong_code(tmp_path):
    generator = "node_modules/json-schema-to-typescript/dist/src/cli.js"
    flags = ["--unreachableDefinitions", "--additionalProperties", "false"]
    node(generator, "-i", COMMITTED, "-o", tmp_path / "protocol.d.ts", *flags)
    (tmp_path / "usage.ts").write_text(USAGE)
    options = {"strict": True, "noEmit": True, "lib": ["es2020"], "types": []}
    (tmp_path / "tsconfig.json").write_text(json.dumps({"compilerOptions": options}))
    assert node("node_modules/typescript/bin/tsc", "--project", tmp_path) == ""
