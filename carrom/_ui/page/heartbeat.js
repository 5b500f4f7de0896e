// Says so when the kernel stops answering, which only the browser is left to do.

const PATIENCE = 4000; // ms
const WHILE_PLAYING = 4000; // between pings
const PLAYING_FOR = 120_000; // after the last touch
const WHILE_IDLE = 900_000; // longer than Binder waits, so that pings do not keep a kernel alive

function render({ model, el }) {
  const isLesson = document.documentElement.matches(".carrom-lesson"); // which keeps its own work
  const served = isLesson || document.body.dataset.voila !== undefined;
  el.hidden = true;
  el.setAttribute("role", "alert");
  function write() {
    const words = model.get("words");
    const add = (tag, textContent) => el.appendChild(Object.assign(document.createElement(tag), { textContent, dir: "auto" }));
    el.replaceChildren();
    add("strong", words.title);
    add("p", words.text);
    add("p", served ? words.served : words.notebook);
    if (served) Object.assign(add("button", words.reload), { className: "jupyter-button carrom-primary", onclick: () => location.reload() });
    el.closest(".carrom")?.setAttribute("lang", words.language);
  }
  write();
  // A view is rendered before it is put on the page.
  const placing = setInterval(() => {
    if (!el.isConnected) return;
    clearInterval(placing);
    write();
    keepSetUp(model, el);
  }, 50);
  model.on("change:words", write);

  let [touched, pinged, waited] = [Date.now(), Date.now(), null];

  function ping() {
    pinged = Date.now();
    waited ??= 0;
    try {
      model.send({ type: "ping" });
    } catch {
      // No kernel to send to: the wait runs out, and the page says so.
    }
  }

  // Controls that moved while nothing answered would show a result that is not theirs.
  function showLost(isLost) {
    el.hidden = !isLost;
    for (const part of el.parentElement?.children ?? []) part.inert = isLost && part !== el;
  }

  function touch() {
    touched = Date.now();
    if (touched - pinged > 1000) ping();
  }

  // In a room or a lesson nothing is lost by it, and the kernel may have gone with a restart or a long sleep.
  let isAsking = false;
  async function reloadIfServed() {
    if (isAsking) return;
    isAsking = true;
    const answer = await fetch(`${window.carromHome ?? ""}favicon.ico`, { cache: "no-store", signal: AbortSignal.timeout(PATIENCE) }).catch(() => null);
    // A server that has only paused answers the pings next.
    if (answer?.ok) await new Promise((resolve) => setTimeout(resolve, PATIENCE / 2));
    if (answer?.ok && !el.hidden) location.reload();
    else setTimeout(() => (isAsking = false), 1000);
  }

  // Ticks are counted rather than timed, so that a phone waking up gets its full patience.
  const TICK = 500;
  const clock = setInterval(() => {
    if (document.hidden) return;
    const link = model.widget_manager.kernel?.connectionStatus ?? "connected";
    if (waited !== null && (waited += TICK) > (link === "connected" ? PATIENCE : TICK)) showLost(true);
    if ((isLesson || model.get("reloads")) && waited > (link === "connected" ? 4 * PATIENCE : PATIENCE / 2)) reloadIfServed();
    const eager = waited !== null || link !== "connected" || model.get("reloads") || Date.now() - touched < PLAYING_FOR;
    if (Date.now() - pinged > (eager ? WHILE_PLAYING : WHILE_IDLE)) ping();
  }, TICK);

  const busy = Object.assign(document.createElement("div"), { className: "carrom-progress carrom-busy" });
  function showBusy(isBusy) {
    if (!isBusy) return busy.remove();
    if (busy.isConnected) return;
    busy.innerHTML = "<label> <progress></progress></label>";
    busy.firstChild.prepend(model.get("words").busy);
    el.parentElement?.append(busy);
  }

  model.on("msg:custom", ({ type }) => {
    if (!el.hidden) model.send({ type: "back" });
    showLost(false);
    showBusy(type === "busy");
    waited = null;
  });

  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };
  for (const type of ["pointerdown", "keydown"]) {
    document.addEventListener(type, (event) => el.closest(".carrom")?.contains(event.target) && touch(), options);
  }
  forwardReadouts(model, el, options);
  onMended(model.widget_manager, () => model.send({ type: "back" }), options);
  document.addEventListener("visibilitychange", () => document.hidden || touch(), options);
  return () => {
    [clock, placing].forEach(clearInterval);
    listening.abort();
  };
}

export default { render };
