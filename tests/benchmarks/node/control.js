// The link with the benchmark: one JSON command a line in, and one JSON answer a line out.
import { createInterface } from "node:readline";

console.log = console.info = console.error; // Standard output is for answers alone.

export async function obey(commands) {
  for await (const line of createInterface({ input: process.stdin })) {
    const [name, ...args] = JSON.parse(line);
    process.stdout.write(`${JSON.stringify((await commands[name](...args)) ?? null)}\n`);
  }
  process.exit();
}

export function ready(httpServer) {
  obey({
    port: () => httpServer.address().port,
    collect: () => gc({ type: "major", execution: "sync", flavor: "last-resort" }),
  });
}
