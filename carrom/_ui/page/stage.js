// Shows Python's pictures of a recording, and reports the drags of its handles.

const MOVE_EVERY = 30; // ms
const FINGER = 22; // pixels

function render({ model, el }) {
  el.innerHTML = `<div aria-hidden="true"></div><div></div>`;
  for (const [n, name] of ["behind", "picture"].entries()) {
    const update = () => (el.children[n].innerHTML = model.get(name));
    model.on(`change:${name}`, update);
    update();
  }
  let [held, sent] = [null, 0];

  function locate({ clientX, clientY }) {
    const box = el.getBoundingClientRect();
    const unit = (2 * model.get("half")) / box.width;
    const x = (clientX - box.left - box.width / 2) * unit;
    const y = (box.top + box.height / 2 - clientY) * unit;
    const reach = ([hx, hy, radius]) => Math.hypot(hx - x, hy - y) / Math.max(radius, FINGER * unit);
    const handles = model.get("handles");
    const nearest = handles.reduce((best, it) => (reach(it) < reach(best) ? it : best), handles[0]);
    return { x, y, handle: nearest && reach(nearest) <= 1 ? nearest : null };
  }

  function report(event, done) {
    const { x, y } = locate(event);
    model.send({ type: "drag", handle: held.index, x: x + held.dx, y: y + held.dy, done });
    sent = event.timeStamp;
  }

  el.addEventListener("pointerdown", (event) => {
    const { x, y, handle } = locate(event);
    if (!handle || held || event.button !== 0) return;
    held = { pointer: event.pointerId, index: model.get("handles").indexOf(handle), dx: handle[0] - x, dy: handle[1] - y };
    el.setPointerCapture(event.pointerId);
  });
  el.addEventListener("pointermove", (event) => {
    if (!held) el.style.cursor = locate(event).handle ? "grab" : "";
    else if (event.pointerId === held.pointer && event.timeStamp - sent > MOVE_EVERY) report(event, false);
  });
  for (const type of ["pointerup", "pointercancel"]) {
    el.addEventListener(type, (event) => {
      if (event.pointerId !== held?.pointer) return;
      if (type === "pointerup") report(event, true);
      else model.send({ type: "drop" });
      held = null;
    });
  }
  // A swipe anywhere but on a handle scrolls the page.
  for (const type of ["touchstart", "mousedown"]) {
    el.addEventListener(type, (event) => held && event.preventDefault(), { passive: false });
  }
}

export default { render };
