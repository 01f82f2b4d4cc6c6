// Written into the page itself, and in the JavaScript of old browsers, so that it runs when nothing
// else does. It chooses the language, and sees that a failure to load never leaves a blank page.

(function () {
  var RELOADS = 3;
  var FORGET_RELOADS_MS = 300000;
  var POLL_MS = 3000;
  var SLOW_MS = 10000;

  /** @param {string} id */
  function element(id) {
    return /** @type {HTMLElement} */ (document.getElementById(id));
  }

  /** @type {import("./app/platform/loader.js").Contents} */
  var contents = JSON.parse(element("contents").textContent || "");

  function chooseLanguage() {
    /** @type {string[]} */
    var wished = [].slice.call(navigator.languages || [navigator.language]);
    try {
      var key = "tablee:" + location.pathname.replace(/[^/]*$/, "") + ":preferences";
      wished = [JSON.parse(localStorage.getItem(key) || "").language || ""].concat(wished);
    } catch (_) {
      // Nothing is stored, or storage is blocked.
    }
    var offered = Object.keys(contents.languages);
    for (var wish = 0; wish < wished.length; wish++) {
      var tag = String(wished[wish]).toLowerCase();
      var related = offered.filter(function (code) {
        return code.toLowerCase().split("-")[0] === tag.split("-")[0];
      });
      var exact = related.filter(function (code) {
        return code.toLowerCase() === tag;
      });
      if (related.length) return exact[0] || related[0];
    }
    return "en";
  }

  /**
   * A browser never asks again for a module that has failed, so the only retry is to reload. That
   * waits until the server answers, or the browser would show an error page of its own.
   * @type {Window["recover"]}
   */
  function recover(tell, until) {
    /** @param {Response | null} response */
    function decide(response) {
      if (until && until.aborted) return;
      if (!response || response.status >= 500) {
        tell("unreachable");
        setTimeout(recover, POLL_MS, tell, until);
        return;
      }
      var state = history.state || {};
      var reloads = Date.now() - state.failedAt < FORGET_RELOADS_MS ? state.reloads : 0;
      if (reloads >= RELOADS) return tell("broken");
      history.replaceState({ reloads: reloads + 1, failedAt: Date.now(), name: state.name }, "");
      setTimeout(location.reload.bind(location), 200 * Math.pow(3, reloads));
    }
    fetch("about", { cache: "no-store" }).then(decide, decide.bind(null, null));
  }

  var language = (document.documentElement.lang = chooseLanguage());
  var words = contents.languages[language].boot;
  var failing = false;

  /** @param {string} cause @param {string} [detail] */
  function say(cause, detail) {
    element("failure-cause").textContent = words[cause];
    element("failure-detail").textContent = detail || "";
    element("failure-retry").textContent = words.retry;
    element("failure").hidden = false;
    element("failure").setAttribute("role", "alert");
  }

  /** @param {string} detail */
  function fail(detail) {
    if (failing) return;
    failing = true;
    recover(function (cause) {
      say(cause, cause === "broken" ? detail : "");
    });
  }

  addEventListener(
    "error",
    function (event) {
      var tag = /** @type {any} */ (event.target);
      var ours = tag !== window && tag.hasAttribute("data-needed");
      if (ours) fail(tag.src || tag.href);
      else if (tag === window && element("splash") && /\/app\//.test(event.filename))
        fail(event.message);
    },
    true,
  );
  var slow = setTimeout(say, SLOW_MS, "slow");

  window.recover = recover;
  window.started = function (error) {
    if (error) return fail(String(error));
    clearTimeout(slow);
    element("splash").remove();
    element("failure").hidden = !failing || element("failure").hidden;
  };

  // The stylesheet may be what is missing.
  element("splash").style.cssText = "margin-top:20vh;text-align:center";
  element("failure").style.cssText =
    "margin:2em auto;padding:0 1em;max-width:26em;text-align:center";
  element("failure-retry").onclick = location.reload.bind(location);

  var preload = document.createElement("link");
  preload.rel = "preload";
  preload.as = "fetch";
  preload.crossOrigin = "";
  preload.href = "app/" + contents.build + "/locales/" + language + ".json";
  document.head.appendChild(preload);
})();
