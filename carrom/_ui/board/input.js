// A transparent layer over the canvases. It captures the pointer, hands it and the keys to
// ipycanvas as ordinary events, and echoes the striker and the pull without waiting for Python.
// Points are metres from the board's centre, y up. Every distance comes from Python's `InputSpec`.

const MOVE_EVERY = 12; // ms: one move a frame at 60 Hz; many more would queue up in the kernel
const BESIDE = ".carrom-status, .carrom-note, .carrom-north, .carrom-table-top, .carrom-screen, .carrom";

// Letters go by their place on the keyboard, whatever its layout.
function keyOf(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return null;
  if (event.key === "Enter" && event.shiftKey) return null;
  if (/^(Arrow(Left|Right|Up|Down)|Enter|Escape| )$/.test(event.key)) return event.key;
  return /^Key[ADQEWS]$/.test(event.code) ? event.code.at(-1).toLowerCase() : null;
}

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

const distance = (a, b) => size(minus(a, b));

function setAttributes(element, values) {
  for (const [name, value] of Object.entries(values)) element.setAttribute(name, value);
}

// The twin of `AimGesture.press` and `drag` in turns/aiming.py, which has the last word.
function kindOfPress(spec, at, pixel, offset) {
  const [x, y] = turned(at, -spec.side);
  const onStriker = spec.free.length > 0 &&
    distance([x, y], [offset, -spec.baseline]) <= Math.max(spec.radius, spec.thumb * pixel);
  if (onStriker) return "striker";
  const reach = Math.max(spec.handle_radius, spec.fingertip * pixel);
  if (spec.handles.some((handle) => distance(at, handle) <= reach)) return "carry";
  if (spec.free.length === 0) return "nothing";
  const away = Math.abs(x) <= spec.end + spec.thumb * pixel ? Math.abs(y + spec.baseline) : Infinity;
  if (away <= Math.max(spec.radius, spec.thumb * pixel)) return "baseline";
  return away <= spec.near * pixel ? "near" : "pull";
}

function nearestOffset(spec, x) {
  const places = spec.free.map(([low, high]) => Math.min(Math.max(x, low), high));
  return places.reduce((best, place) => (Math.abs(place - x) < Math.abs(best - x) ? place : best));
}

function render({ model, el }) {
  const extent = model.get("extent");
  el.innerHTML = ECHO;
  setAttributes(el, {
    tabindex: 0,
    role: "application",
    "aria-label": model.get("label"),
  });
  if (model.get("scrolls")) el.style.touchAction = "manipulation";
  const [striker, echo] = el.children;
  const pull = echo.firstElementChild;
  striker.setAttribute("aria-hidden", "true");
  echo.setAttribute("viewBox", [-extent, -extent, 2 * extent, 2 * extent].join(" "));

  let offset = 0;
  let gesture = null; // its `origin` is what was pressed, and its `kind` what the drag does
  let unsent = null;
  let throttle = null;

  const canvas = () => el.parentElement.querySelector(".carrom-guide");

  function measure(clientX, clientY) {
    const box = el.getBoundingClientRect();
    const pixel = (2 * extent) / box.width;
    return [[(clientX - box.left) * pixel - extent, extent - (clientY - box.top) * pixel], pixel];
  }

  // If this changes in mid-pull, as when a phone is turned, the pull's start means nothing.
  function layout() {
    const box = el.getBoundingClientRect();
    return [box.left, box.top, box.width, innerWidth, screen.orientation?.angle].map(Math.round).join();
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
    const spec = model.get("spec");
    striker.hidden = !(spec && spec.free.length);
    pull.setAttribute("visibility", gesture?.kind === "pull" ? "visible" : "hidden");
    if (striker.hidden) return;
    const [x, y] = turned([offset, -spec.baseline], spec.side);
    striker.style.transform = `translate(${(50 * x) / extent}%, ${(-50 * y) / extent}%)`;
    if (gesture?.kind !== "pull") return;

    const { start, at, pixel } = gesture;
    const [halo, band, anchor, finger, pointer] = pull.children;
    const ends = { x1: start[0], y1: -start[1], x2: at[0], y2: -at[1] };
    setAttributes(halo, ends);
    setAttributes(band, ends);
    setAttributes(anchor, { cx: start[0], cy: -start[1], r: spec.slack * pixel });
    setAttributes(finger, { cx: at[0], cy: -at[1], r: 4 * pixel });
    const length = distance(start, at);
    const out = length > spec.slack * pixel ? spec.radius / length : 0;
    const [dx, dy] = [(start[0] - at[0]) * out, (start[1] - at[1]) * out];
    setAttributes(pointer, { x1: x + dx, y1: -y - dy, x2: x + 2.4 * dx, y2: -y - 2.4 * dy });
  }

  // Gives the point that Python is told of. For a pull, that is its end and not the finger.
  function track({ clientX, clientY, timeStamp }) {
    const finger = minus([clientX, clientY], gesture.pressed);
    return onScreen(gesture.pull.move(finger, timeStamp, gesture.kind === "pull"));
  }

  function onScreen([x, y]) {
    return { clientX: gesture.pressed[0] + x, clientY: gesture.pressed[1] + y };
  }

  // Returns whether this move settled what kind of gesture it is.
  function follow({ clientX, clientY }) {
    const spec = model.get("spec");
    [gesture.at] = measure(clientX, clientY);
    const [x, y] = turned(gesture.at, -spec.side);
    const [x0, y0] = turned(gesture.start, -spec.side);
    const wasSettled = gesture.isSettled;
    if (!wasSettled) {
      const pixels = distance(gesture.start, gesture.at) / gesture.pixel;
      gesture.isSettled = pixels > spec.settle;
      const isForTheAim = gesture.refines && gesture.origin === "baseline" && !gesture.isSettled;
      const slides = gesture.maySlide && !isForTheAim && Math.abs(y - y0) < spec.slope * Math.abs(x - x0);
      const isSlow = gesture.pull.quickness < 0.5;
      if (gesture.isSettled && gesture.kind === "refine" && isSlow) forwardKey("Shift"); // it stays fine
      else if (slides && pixels > spec.slack) gesture.kind = "place";
      else if (gesture.refines && !gesture.isSettled) gesture.kind = slides || !pixels ? null : "refine";
      else gesture.kind = pixels > spec.slack ? "pull" : null;
      offset = gesture.before;
    }
    if (gesture.kind === "place") offset = nearestOffset(spec, x + gesture.grasp);
    draw();
    return gesture.isSettled !== wasSettled;
  }

  function drop() {
    gesture = unsent = null;
    draw();
  }

  function cancel() {
    if (!gesture) return;
    offset = model.get("spec").offset;
    drop();
    forwardKey("Escape");
  }

  function takeSpec() {
    const spec = model.get("spec");
    if (!spec || spec.generation !== gesture?.generation) gesture = unsent = null;
    if (spec && gesture?.kind !== "place") offset = spec.offset;
    draw();
  }

  function takeStriker() {
    striker.innerHTML = model.get("striker");
  }

  function press(event) {
    if (gesture || !event.isPrimary || event.button !== 0) return;
    el.classList.add("carrom-pointed");
    const spec = model.get("spec");
    if (spec) {
      const [at, pixel] = measure(event.clientX, event.clientY);
      const kind = kindOfPress(spec, at, pixel, offset);
      const grasp = kind === "striker" ? offset - turned(at, -spec.side)[0] : 0;
      const refines = spec.refines && !["carry", "nothing"].includes(kind);
      const maySlide = ["striker", "baseline"].includes(kind) || (kind === "near" && !refines);
      gesture = {
        pointer: event.pointerId,
        generation: spec.generation,
        layout: layout(),
        origin: kind,
        kind: kind === "pull" && !refines ? kind : null,
        isSettled: !(maySlide || refines),
        maySlide,
        refines,
        pressed: [event.clientX, event.clientY],
        pull: new Pull(event.timeStamp, spec.gear),
        start: at,
        before: offset,
        at,
        pixel,
        grasp,
      };
      el.setPointerCapture(event.pointerId);
      const [[left, top]] = measure(0, 0);
      const [[right, bottom]] = measure(innerWidth, innerHeight);
      model.send({ type: "viewport", pixel, left, bottom, right, top });
      canvas().focus = () => {}; // ipycanvas would take the focus, and scroll
      forward("mousedown", event);
      follow(event);
    }
    el.focus({ preventScroll: true });
  }

  // The empty space about the board, where a thumb rests. In a lesson, that scrolls the page.
  function isBeside(target) {
    const part = target.closest?.(BESIDE);
    if (!part || !model.get("spec")?.free?.length || el.closest(".carrom-in-a-page")) return false;
    const isEmpty = part === target || !part.contains(el);
    const scrolls = part.matches(".carrom-status") && part.scrollHeight > part.clientHeight + 1;
    return isEmpty && !scrolls && part.closest(".carrom") === el.closest(".carrom");
  }

  const listening = new AbortController();
  const anywhere = { capture: true, passive: false, signal: listening.signal };
  el.addEventListener("pointerdown", press);
  if (!model.get("scrolls")) {
    addEventListener("pointerdown", (event) => isBeside(event.target) && press(event), anywhere);
    for (const type of ["mousedown", "touchstart", "contextmenu"]) {
      addEventListener(type, (event) => gesture && isBeside(event.target) && event.preventDefault(), anywhere);
    }
  }
  // A second finger makes a pinch, and not a shot.
  addEventListener("pointerdown", (event) => event.isPrimary || cancel(), anywhere);

  // A raw update comes at once, where a move waits for the next frame.
  el.addEventListener("onpointerrawupdate" in el ? "pointerrawupdate" : "pointermove", (event) => {
    if (event.pointerId !== gesture?.pointer) return;
    if (gesture.layout !== layout()) return cancel();
    unsent = track(event);
    if (follow(unsent) || !throttle) sendMove();
  });

  el.addEventListener("pointermove", (event) => {
    const spec = model.get("spec");
    if (!gesture) {
      const kind = spec ? kindOfPress(spec, ...measure(event.clientX, event.clientY), offset) : "nothing";
      const cursors = { striker: "grab", carry: "grab", baseline: "pointer", nothing: "default" };
      el.style.cursor = cursors[kind] ?? "crosshair";
    }
  });

  el.addEventListener("pointerup", (event) => {
    if (event.pointerId !== gesture?.pointer) return;
    if (gesture.layout !== layout()) return cancel();
    let end = track(event);
    if (gesture.origin !== "carry") end = onScreen(gesture.pull.beforeLifting(event.timeStamp));
    follow(end);
    if (gesture.origin === "baseline" && !gesture.kind) {
      const spec = model.get("spec");
      offset = nearestOffset(spec, turned(gesture.at, -spec.side)[0]);
    }
    drop();
    forward("mouseup", end);
  });

  for (const type of ["pointercancel", "lostpointercapture"]) {
    el.addEventListener(type, (event) => event.pointerId === gesture?.pointer && cancel());
  }

  el.addEventListener("keydown", (event) => {
    const key = keyOf(event);
    if (!key) return;
    event.preventDefault();
    event.stopPropagation();
    if (key === "Escape" && gesture) cancel();
    else if (!gesture && !(event.repeat && /^(Enter| )$/.test(key))) forwardKey(key, event.shiftKey);
  });
  el.addEventListener("blur", () => el.classList.remove("carrom-pointed"));

  // JupyterLab would move the focus or open its menu, and a phone would select, magnify or fling.
  for (const type of ["mousedown", "touchstart", "contextmenu", "dragstart", "selectstart"]) {
    el.addEventListener(type, (event) => {
      if (type === "touchstart" && model.get("scrolls") && gesture?.origin !== "carry") return;
      event.preventDefault();
      event.stopPropagation();
    });
  }

  model.on("change:spec", takeSpec);
  model.on("change:striker", takeStriker);
  model.on("msg:custom", (message) => {
    if (message.type === "rotate" && !matchMedia("(prefers-reduced-motion: reduce)").matches) {
      const from = -90 * (((message.quarters + 5) % 4) - 1);
      el.parentElement.animate(
        { transform: [`rotate(${from}deg)`, `rotate(${from / 2}deg) scale(.72)`, "none"] },
        { duration: 600, easing: "ease-in-out" },
      );
    }
  });
  takeSpec();
  takeStriker();

  let reported = 0;
  let settling = null;
  function reportSize() {
    // The game starts on the first report, so that waits for the canvases.
    if (el.parentElement?.querySelectorAll("canvas").length < 3) return (settling = setTimeout(reportSize, 50));
    for (const layer of el.parentElement?.querySelectorAll("canvas") ?? []) {
      setAttributes(layer, { tabindex: -1, "aria-hidden": "true" });
    }
    const pixels = Math.round(el.offsetWidth * devicePixelRatio);
    if (pixels > reported) model.send({ type: "view", pixels: (reported = pixels) });
  }
  function resized() {
    if (gesture && gesture.layout !== layout()) cancel();
    clearTimeout(settling);
    settling = setTimeout(reportSize, reported ? 150 : 0);
  }
  const observer = new ResizeObserver(resized);
  observer.observe(el);
  addEventListener("resize", resized); // zooming changes the density, and perhaps not the width
  // JupyterLab keeps its shortcuts, such as Ctrl+S, but not the bare letters that edit cells.
  function shareKey(event) {
    const isLabs = event.ctrlKey || event.metaKey || event.altKey || (event.shiftKey && event.key === "Enter");
    el.toggleAttribute("data-lm-suppress-shortcuts", !isLabs);
  }
  addEventListener("keydown", shareKey, true);
  return () => {
    listening.abort();
    removeEventListener("keydown", shareKey, true);
    observer.disconnect();
    clearTimeout(settling);
    removeEventListener("resize", resized);
  };
}

export default { render };
