"""The SDK's folder as an npm package."""

import json
import shutil
import subprocess

import pytest

from tests.clients.examples.plug_in import EXAMPLES
from tests.clients.js_sdk.node import SDK
from tests.harness.paths import ROOT
from tests.harness.programs import program

TSC = ROOT / "tests" / "clients" / "web" / "node_modules" / "typescript" / "bin" / "tsc"

TYPED = """
import { connect, Refusal } from "tablee";

declare module "tablee" {
  interface Games {
    tricks: { view: { table: number[] }; action: { kind: "play"; card: number }; event: {} };
  }
}

const room = await (await connect("localhost", "Robot")).join();
await room.play((update) => {
  // @ts-expect-error Only 49.3 has a level.
  update.view.level;
  if (update.game === "49.3") update.view.level satisfies number;
  if (update.game === "tricks") update.legal[0].card satisfies number;
  return update.legal[0];
});
await room.play(({ view }) => ({ kind: view.passes ? "bank" : "pass" }), "devine");
// @ts-expect-error Devine has no kings.
await room.play(() => ({ kind: "take_king", source: "pile" }), "devine");
(await room.request("hint")).seq satisfies number;
const client = await connect("localhost", "Robot");
const tournament = await client.create_tournament("devine", 3, null, { duplicate: true });
(await tournament.play(({ legal }) => legal[0], "devine")).standings[0].rank satisfies number;
(await tournament.request("standings_csv")).text satisfies string;
(await client.request("join_tournament", { tournament: "K7M2QX" })).tournament satisfies string;
await (await client.daily("devine")).play_all(({ legal }) => legal[0]);
new Refusal("no").retry_ms satisfies number | null;
"""


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("project")
    (folder / "package.json").write_text("{}")
    flags = ["--install-links", "--offline", "--silent", "--no-audit"]
    subprocess.run([program("npm"), "install", *flags, SDK], cwd=folder, check=True)
    return folder


def test_typescript_narrows_a_view_by_its_game(project):
    (project / "bot.mts").write_text(TYPED)
    flags = ["--strict", "--noEmit", "--module", "nodenext", "--target", "es2022"]
    subprocess.run([program("node"), TSC, *flags, "bot.mts"], cwd=project, check=True)


async def test_the_example_plays_with_the_installed_package(project, server, connect):
    anna = await connect(server, "Anna")
    room = await anna.create("devine")
    script = shutil.copy(EXAMPLES / "sdk_bot.mjs", project)
    with subprocess.Popen(
        [program("node"), script, f"{server.url}#{room}"], stdout=subprocess.PIPE
    ) as bot:
        await anna.next("room", lambda push: len(push["seats"]) == 2)
        await anna.do("start", room=room)
        result = (await anna.play(room))["result"]
        assert json.loads(bot.communicate(timeout=60)[0]) == result
