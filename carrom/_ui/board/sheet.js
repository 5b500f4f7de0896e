// A transparent sheet over the canvases. It captures the pointer, hands it and the keys to
// ipycanvas as ordinary events, and echoes the striker and the pull without waiting for Python.
// Points are metres from the board's centre, y up. Every distance comes from Python's `Grip`.

const MOVE_EVERY = 12; // ms: one move a frame at 60 Hz; many more would queue up in the kernel
const KEYS = /^(Arrow(Left|Right|Up|Down)|Enter|Escape| |[adqews])$/i;

const ECHO = `
  <div></div>
  <svg class="carrom-echo" aria-hidden="true"><g visibility="hidden">
    <line stroke="#fff" stroke-opacity=".3" stroke-width="9"/>
    <line stroke="#5a3a1a" stroke-opacity=".55" stroke-width="1.5"/>
    <circle stroke="#5a3a1a" stroke-opacity=".7" stroke-width="1.5"/>
    <circle fill="#5a3a1a"/>
    <line stroke="#17436b" stroke-width="3"/>
  </g></svg>`;

function turned([x, y], quarters) {
  return [[x, y], [-y, x], [-x, -y], [y, -x]][(quarters + 4) % 4];
}

const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

function setAttributes(element, values) {
  for (const [name, value] of Object.entries(values)) element.setAttribute(name, value);
}

// The twin of `Hand.press` and `Hand.drag` in flow/hand.py, which has the last word.
function kindOfPress(grip, at, pixel, offset) {
  const [x, y] = turned(at, -grip.side);
  const onStriker = grip.free.length > 0 &&
    distance([x, y], [offset, -grip.baseline]) <= Math.max(grip.radius, grip.thumb * pixel);
  if (onStriker) return "striker";
  const reach = Math.max(grip.handle_radius, grip.fingertip * pixel);
  if (grip.handles.some((handle) => distance(at, handle) <= reach)) return "carry";
  if (grip.free.length === 0) return "nothing";
  const away = Math.abs(x) <= grip.end + grip.thumb * pixel ? Math.abs(y + grip.baseline) : Infinity;
  if (away <= Math.max(grip.radius, grip.thumb * pixel)) return "place";
  return away <= grip.near * pixel ? "near" : "pull";
}

function nearestOffset(grip, x) {
  const places = grip.free.map(([low, high]) => Math.min(Math.max(x, low), high));
  return places.reduce((best, place) => (Math.abs(place - x) < Math.abs(best - x) ? place : best));
}

function render({ model, el }) {
  const extent = model.get("extent");
  el.innerHTML = ECHO;
  setAttributes(el, {
    tabindex: 0,
    role: "application",
    "aria-label": model.get("label"),
    "data-lm-suppress-shortcuts": "true",
  });
  const [striker, echo] = el.children;
  const pull = echo.firstElementChild;
  striker.setAttribute("aria-hidden", "true");
  echo.setAttribute("viewBox", [-extent, -extent, 2 * extent, 2 * extent].join(" "));

  let offset = 0;
  let gesture = null; // {pointer, kind, start, at, pixel, grasp}
  let unsent = null;
  let throttle = null;

  const canvas = () => el.parentElement.querySelector(".carrom-guide");

  function measure(clientX, clientY) {
    const box = el.getBoundingClientRect();
    const pixel = (2 * extent) / box.width;
    return [[(clientX - box.left) * pixel - extent, extent - (clientY - box.top) * pixel], pixel];
  }

  function forward(type, { clientX, clientY }) {
    const event = new MouseEvent(type);
    // The constructor would round these to whole pixels.
    Object.defineProperties(event, { clientX: { value: clientX }, clientY: { value: clientY } });
    canvas().dispatchEvent(event);
  }

  function forwardKey(key, shiftKey = false) {
    canvas().dispatchEvent(new KeyboardEvent("keydown", { key, shiftKey }));
  }

  function sendMove() {
    clearTimeout(throttle);
    throttle = unsent && setTimeout(sendMove, MOVE_EVERY);
    if (unsent) forward("mousemove", unsent);
    unsent = null;
  }

  function draw() {
    const grip = model.get("grip");
    striker.hidden = !grip?.free.length;
    pull.setAttribute("visibility", gesture?.kind === "pull" ? "visible" : "hidden");
    if (striker.hidden) return;
    const [x, y] = turned([offset, -grip.baseline], grip.side);
    striker.style.transform = `translate(${(50 * x) / extent}%, ${(-50 * y) / extent}%)`;
    if (gesture?.kind !== "pull") return;

    const { start, at, pixel } = gesture;
    const [halo, band, anchor, finger, pointer] = pull.children;
    const ends = { x1: start[0], y1: -start[1], x2: at[0], y2: -at[1] };
    setAttributes(halo, ends);
    setAttributes(band, ends);
    setAttributes(anchor, { cx: start[0], cy: -start[1], r: grip.slack * pixel });
    setAttributes(finger, { cx: at[0], cy: -at[1], r: 4 * pixel });
    const length = distance(start, at);
    const out = length > grip.slack * pixel ? grip.radius / length : 0;
    const [dx, dy] = [(start[0] - at[0]) * out, (start[1] - at[1]) * out];
    setAttributes(pointer, { x1: x + dx, y1: -y - dy, x2: x + 2.4 * dx, y2: -y - 2.4 * dy });
  }

  // Returns whether this move settled what kind of gesture it is.
  function follow(event) {
    const grip = model.get("grip");
    [gesture.at] = measure(event.clientX, event.clientY);
    const [x, y] = turned(gesture.at, -grip.side);
    const [x0, y0] = turned(gesture.start, -grip.side);
    const settles = ["striker", "near"].includes(gesture.kind) &&
      distance(gesture.start, gesture.at) > grip.slack * gesture.pixel;
    if (settles) gesture.kind = Math.abs(y - y0) < grip.slope * Math.abs(x - x0) ? "place" : "pull";
    if (gesture.kind === "place") offset = nearestOffset(grip, x + gesture.grasp);
    draw();
    return settles;
  }

  function drop() {
    gesture = unsent = null;
    draw();
  }

  function cancel() {
    if (!gesture) return;
    offset = model.get("grip").offset;
    drop();
    forwardKey("Escape");
  }

  function takeGrip() {
    const grip = model.get("grip");
    if (!grip || grip.turn !== gesture?.turn) gesture = unsent = null;
    if (grip && gesture?.kind !== "place") offset = grip.offset;
    draw();
  }

  function takeStriker() {
    striker.innerHTML = model.get("striker");
  }

  el.addEventListener("pointerdown", (event) => {
    if (gesture || !event.isPrimary || event.button !== 0) return;
    el.classList.add("carrom-pointed");
    const grip = model.get("grip");
    if (grip) {
      const [at, pixel] = measure(event.clientX, event.clientY);
      const kind = kindOfPress(grip, at, pixel, offset);
      const grasp = kind === "striker" ? offset - turned(at, -grip.side)[0] : 0;
      gesture = { pointer: event.pointerId, turn: grip.turn, kind, start: at, at, pixel, grasp };
      el.setPointerCapture(event.pointerId);
      const [[left, top]] = measure(0, 0);
      const [[right, bottom]] = measure(innerWidth, innerHeight);
      model.send({ type: "screen", pixel, left, bottom, right, top });
      canvas().focus = () => {}; // ipycanvas would take the focus, and scroll
      forward("mousedown", event);
      follow(event);
    }
    el.focus({ preventScroll: true });
  });

  // A raw update comes at once, where a move waits for the next frame.
  el.addEventListener("onpointerrawupdate" in el ? "pointerrawupdate" : "pointermove", (event) => {
    if (event.pointerId !== gesture?.pointer) return;
    unsent = event;
    if (follow(event) || !throttle) sendMove();
  });

  el.addEventListener("pointermove", (event) => {
    const grip = model.get("grip");
    if (!gesture) {
      const kind = grip ? kindOfPress(grip, ...measure(event.clientX, event.clientY), offset) : "nothing";
      const cursors = { striker: "grab", carry: "grab", place: "pointer", nothing: "default" };
      el.style.cursor = cursors[kind] ?? "crosshair";
    }
  });

  el.addEventListener("pointerup", (event) => {
    if (event.pointerId !== gesture?.pointer) return;
    follow(event);
    drop();
    forward("mouseup", event);
  });

  for (const type of ["pointercancel", "lostpointercapture"]) {
    el.addEventListener(type, (event) => event.pointerId === gesture?.pointer && cancel());
  }

  el.addEventListener("keydown", (event) => {
    if (!KEYS.test(event.key) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.key === "Escape" && gesture) cancel();
    else if (!gesture && !(event.repeat && /^(Enter| )$/.test(event.key))) {
      forwardKey(event.key, event.shiftKey);
    }
  });
  el.addEventListener("blur", () => el.classList.remove("carrom-pointed"));

  // JupyterLab would move the focus or open its menu, and a phone would select, magnify or fling.
  for (const type of ["mousedown", "touchstart", "contextmenu", "dragstart", "selectstart"]) {
    el.addEventListener(type, (event) => {
      event.preventDefault();
      event.stopPropagation();
    });
  }

  model.on("change:grip", takeGrip);
  model.on("change:striker", takeStriker);
  model.on("msg:custom", (message) => {
    if (message.type === "focus") {
      el.focus({ preventScroll: true });
      el.scrollIntoView({ block: "nearest" });
    }
    if (message.type === "turn" && !matchMedia("(prefers-reduced-motion: reduce)").matches) {
      const from = -90 * (((message.quarters + 5) % 4) - 1);
      el.parentElement.animate(
        { transform: [`rotate(${from}deg)`, `rotate(${from / 2}deg) scale(.72)`, "none"] },
        { duration: 600, easing: "ease-in-out" },
      );
    }
  });
  takeGrip();
  takeStriker();

  let reported = 0;
  let settling = null;
  function reportSize() {
    for (const layer of el.parentElement?.querySelectorAll("canvas") ?? []) {
      setAttributes(layer, { tabindex: -1, "aria-hidden": "true" });
    }
    const pixels = Math.round(el.offsetWidth * devicePixelRatio);
    if (pixels > reported) model.send({ type: "view", pixels: (reported = pixels) });
  }
  function resized() {
    clearTimeout(settling);
    settling = setTimeout(reportSize, reported ? 150 : 0);
  }
  const observer = new ResizeObserver(resized);
  observer.observe(el);
  addEventListener("resize", resized); // zooming changes the density, and perhaps not the width
  return () => {
    observer.disconnect();
    removeEventListener("resize", resized);
  };
}

export default { render };
