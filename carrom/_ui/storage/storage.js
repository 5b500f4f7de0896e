// localStorage, for Python: browser.py describes the exchange, and saved_game.py the owner.

const HEADROOM = 250_000; // characters, or about 300 strokes
const PROBE_EVERY = 25_000; // characters of growth

const today = () => new Date(Date.now() - new Date().getTimezoneOffset() * 60_000).toISOString().slice(0, 10);

// Our own server and site name their front page. Under plain Voilà it is this one.
function pageInfo() {
  const served = document.body.dataset.voila === undefined ? "" : location.origin + location.pathname;
  return { url: location.href.slice(0, 20_000), home: window.carromHome ?? served, date: today(), languages: navigator.languages.join(" ") };
}

export default () => {
  const views = new Set();
  let read;

  function initialize({ model }) {
    const [prefix, names] = [model.get("prefix"), model.get("names")];
    const me = () => model.get("page_id");
    const channel = new BroadcastChannel(prefix);
    const listening = new AbortController();
    const { signal } = listening;
    const alive = new Map(window.carromOwners?.splice(0));
    let [known, epoch, last] = [{}, "", 0];
    let wasAlive = false; // the owner, as last reported
    let [probedAt, nearlyFull] = [Infinity, false];
    const get = (name) => localStorage.getItem(prefix + name);

    function isAlive(owner) {
      if (!owner || owner === OPEN + me() || !owner.startsWith(OPEN)) return false;
      if (!alive.has(owner)) alive.set(owner, answers(prefix, owner));
      return alive.get(owner);
    }

    read = async (full = false) => {
      try {
        const owner = get("owner");
        const ownerIsAlive = await isAlive(owner);
        if (get("owner") !== owner) return read(full);
        wasAlive = ownerIsAlive;
        known = Object.fromEntries(names.map((name) => [name, get(name)]));
        [epoch, last] = [String(Math.random()), 0];
        const texts = Object.fromEntries(Object.entries(known).filter(([, text]) => text !== null));
        model.send({ type: "found", epoch, texts, ownerIsAlive, full, ...pageInfo() });
      } catch {
        model.send({ type: "blocked", ...pageInfo() });
      }
    };

    function put(texts) {
      for (const [name, text] of Object.entries(texts)) {
        if (text === null) localStorage.removeItem(prefix + name);
        else localStorage.setItem(prefix + name, text);
      }
    }

    // Browsers differ in their quota and do not tell it, so try whether there is room to spare.
    function probe() {
      const size = known.game?.length ?? 0;
      if (Math.abs(size - probedAt) < PROBE_EVERY && !nearlyFull) return;
      probedAt = size;
      try {
        put({ probe: " ".repeat(HEADROOM) });
        nearlyFull = false;
      } catch {
        nearlyFull = true;
      }
      put({ probe: null });
    }

    function write(message) {
      if (message.epoch !== epoch) return model.send({ type: "ignored", epoch });
      const changed = Object.keys(message.changes);
      const isOwners = changed.includes("owner") || changed.includes("game");
      const needed = isOwners ? [...changed, "owner", "game"] : changed;
      if (message.follows !== last || needed.some((name) => get(name) !== known[name])) return read();

      const before = Object.fromEntries(changed.map((name) => [name, known[name]]));
      const patched = (name, [keep, tail]) => (known[name] ?? "").slice(0, keep) + tail;
      const after = changed.map((name) => [name, patched(name, message.changes[name])]);
      // What shrinks goes first, to make room for the rest.
      const growth = ([name, text]) => text.length - (known[name]?.length ?? 0);
      const done = [];
      try {
        for (const [name, text] of after.sort((a, b) => growth(a) - growth(b))) {
          put({ [name]: text });
          done.unshift(name);
        }
      } catch (error) {
        if (error.name !== "QuotaExceededError") return model.send({ type: "blocked", ...pageInfo() });
        for (const name of done) put({ [name]: before[name] });
        epoch = "";
        return read(true);
      }
      Object.assign(known, Object.fromEntries(after));
      last = message.serial;
      probe();
      model.send({ type: "written", serial: last, nearlyFull });
      changed.forEach(announce);
    }

    // The browser tells only other tabs, and a notebook may have several games in this one.
    function announce(name) {
      dispatchEvent(new StorageEvent("storage", { key: prefix + name, url: me() }));
    }

    function leave() {
      if (known.owner !== OPEN + me() || get("owner") !== known.owner) return;
      put({ owner: CLOSED + me() });
      announce("owner");
    }

    // Another tab's strokes are no news until this one takes over.
    const watched = names.filter((name) => !["game", "practice"].includes(name));
    addEventListener("storage", ({ key, url }) => {
      const isNews = key === null || watched.some((name) => key === prefix + name);
      if (isNews && url !== me() && views.size) read();
    }, { signal });
    addEventListener("pagehide", leave, { signal });
    addEventListener("pageshow", (event) => event.persisted && read(), { signal });
    channel.addEventListener("message", ({ data }) => {
      if (data.to !== me()) return;
      channel.postMessage({ from: me(), alive: [...views].some((view) => view.isConnected) });
    });
    addEventListener("hashchange", () => views.size && read(), { signal });
    let day = today();
    // Midnight sends no event, and nor does a tab that crashes or is discarded.
    const calendar = setInterval(async () => {
      if (!views.size || document.hidden) return;
      alive.clear();
      if (day !== today() || wasAlive !== (await isAlive(known.owner))) read();
      day = today();
    }, 5000);
    model.on("msg:custom", (message) => {
      if (message.type === "write") write(message);
      else if (message.type === "read") read();
      else history.replaceState(history.state, "", location.pathname + location.search.replace(/%23.*/, ""));
    });
    return () => {
      clearInterval(calendar);
      listening.abort();
      channel.close();
      leave();
    };
  }

  // The first read starts the game. Any sooner, and widgets that are still loading would miss that.
  function render({ el }) {
    views.add(el);
    read();
    return () => views.delete(el);
  }

  return { initialize, render };
};
