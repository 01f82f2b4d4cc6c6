// Play any game at random: node sdk_bot.mjs "http://localhost:4930/#CODE"

import { connect } from "tablee";

const client = await connect(process.argv[2], "Robot");
try {
  const room = await client.join();
  const result = await room.play(({ legal }) => legal[Math.floor(Math.random() * legal.length)]);
  console.log(JSON.stringify(result));
} finally {
  client.close();
}
