// Reports to the console any hand that is drawn for the wrong eyes, however briefly. It goes by
// what the sockets carry and by what is tapped, and uses nothing of the page's own state.
(() => {
  if (!location.protocol.startsWith("http")) return;
  const sockets = [];
  const holders = () => JSON.parse(localStorage.watchedPlayers ?? "[]");
  let revealed = null;
  window.openSockets = [];

  window.WebSocket = class extends WebSocket {
    constructor(...given) {
      super(...given);
      const heard = { hands: [] };
      sockets.push(heard);
      openSockets.push(this);
      this.addEventListener("message", ({ data }) => {
        const message = JSON.parse(data);
        heard[message.type] = { ...message, at: performance.now() };
        if (message.type === "welcome")
          localStorage.watchedPlayers = JSON.stringify([...holders(), message.player]);
        if (message.view?.hand) heard.hands.push(message.view.hand.join());
      });
    }
  };

  const latest = (type, wanted = () => true) =>
    sockets
      .map((heard) => heard[type])
      .filter((message) => message && wanted(message))
      .sort((a, b) => b.at - a.at)[0];

  addEventListener(
    "click",
    ({ target }) => {
      if (target.closest?.("#reveal")) revealed = latest("update", ({ legal }) => legal.length);
    },
    true,
  );

  new MutationObserver(() => {
    const cards = [...document.querySelectorAll(".dock .hand .card")];
    const shown = cards.map((card) => card.textContent).join();
    if (!shown) return;
    const here = latest("room").seats.filter(
      ({ player, state }) => holders().includes(player) && !["barred", "expelled"].includes(state),
    );
    const allowed = location.hash.startsWith("#screen")
      ? []
      : here.length > 1
        ? [revealed?.view.hand.join()]
        : sockets.flatMap(({ hands }) => hands);
    if (!allowed.some((hand) => hand !== undefined && shown.includes(hand)))
      console.error(`A wrong hand is shown: ${shown}`);
  }).observe(document, { childList: true, subtree: true, characterData: true });
})();
