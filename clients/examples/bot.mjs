// Play any game at random, with no library (Node 22 or later):
//   node bot.mjs http://localhost:4930/#CODE

const link = new URL(process.argv[2]);
const room = link.hash.match(/^#(?:watch\/|screen\/)?(?!screen|replay)(\w{6})\b/)?.[1];
if (!room) stop("Give a link that ends in a room's code.");
const address = new URL("ws", link).href.replace(/^http/, "ws");
let token = null;
let seated = false;

function connect() {
  const socket = new WebSocket(address, "tablee.v1.json");
  const sent = new Map();
  let lastId = 0;

  function send(request) {
    sent.set(++lastId, request);
    socket.send(JSON.stringify({ ...request, id: lastId }));
  }

  function refused(error, request) {
    // The clock moved first: the next update is on its way.
    if (error.code === "stale_move") return;
    // Every request that this bot makes is safe to repeat.
    if (error.code === "rate_limited" || error.code === "unavailable") {
      if (request) setTimeout(send, error.retry_ms ?? 1000, request);
      return;
    }
    stop(error.message);
  }

  socket.onopen = () => send({ type: "hello", name: "Robot JS", token });

  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    const request = sent.get(message.re);
    sent.delete(message.re);
    if (message.type === "welcome") {
      token = message.token;
      // Unlike `join`, `resume` takes no new seat if ours was taken away meanwhile.
      send({ type: seated && message.features.includes("resume") ? "resume" : "join", room });
    } else if (message.type === "joined") {
      seated = true;
    } else if (message.type === "update" && message.result) {
      console.log(JSON.stringify(message.result));
      process.exit(0);
    } else if (message.type === "update" && message.legal.length > 0) {
      const action = message.legal[Math.floor(Math.random() * message.legal.length)];
      send({ type: "move", room, seq: message.seq, action });
    } else if (message.type === "removed") {
      stop(`No longer in the room: ${message.reason}.`);
    } else if (message.type === "error") {
      refused(message, request);
    }
  };

  // `hello` with the token, then `resume`, brings the current position.
  socket.onerror = socket.onclose = () => {
    socket.onerror = socket.onclose = null;
    if (token === null) stop(`No server answers at ${address}.`);
    setTimeout(connect, 500 + Math.random() * 500);
  };
}

function stop(why) {
  console.error(why);
  process.exit(1);
}

connect();
