"""Runs a few lines of JavaScript in Node, with the SDK and `assert` at hand."""

import asyncio
import json

from tests.harness.paths import ROOT
from tests.harness.programs import program

SDK = ROOT / "clients" / "tablee_clients" / "web" / "sdk"

PRELUDE = f"""
import assert from "node:assert/strict";
import {{ connect, Disconnected, preconnect, Refusal }} from "{(SDK / "index.js").as_uri()}";
const first = (update) => update.legal[0];
const clients = [];
async function player(...how) {{
  clients.push(await connect(...how));
  return clients.at(-1);
}}
async function againstBots(client, game = "devine", bots = 1) {{
  const room = await client.create(game);
  for (let bot = 0; bot < bots; bot++) await room.add_bot("easy");
  await room.start();
  return room;
}}
async function next(pushes, wanted) {{
  for (;;) {{
    const {{ value }} = await pushes.next();
    if (wanted(value)) return value;
  }}
}}
"""


async def node(script, on_line=None, **constants):
    """Gives the lines that it printed. It must end by itself once its clients are closed."""
    given = "".join(f"const {name} = {json.dumps(value)};\n" for name, value in constants.items())
    source = f"{PRELUDE}{given}{script}\nfor (const client of clients) client.close();"
    process = await asyncio.create_subprocess_exec(
        program("node"), "--input-type=module", "--eval", source, stdout=-1, stderr=-1
    )
    lines = []
    try:
        async with asyncio.timeout(90):
            async for line in process.stdout:
                lines.append(line.decode().strip())
                if on_line:
                    on_line(lines[-1])
            assert await process.wait() == 0, (await process.stderr.read()).decode()
    finally:
        if process.returncode is None:
            process.kill()
    return lines
