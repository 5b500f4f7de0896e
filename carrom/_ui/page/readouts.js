// A slider's own readout would take "0,12" for 0, so what is typed there goes to Python to be read.

function forwardReadouts(model, el, options) {
  const isOurs = (target) => target.matches?.(".widget-readout") && target.closest(".carrom") === el.closest(".carrom");
  let before = null; // the readout's text, while it is being edited

  function forward(event) {
    const { target } = event;
    if (!isOurs(target)) return;
    if (event.type === "keydown") (event.preventDefault(), event.stopPropagation());
    if (before === null) return;
    const slider = target.closest(".widget-slider").className.match(/carrom-slider-(\w+)/)[1];
    model.send({ type: "typed", slider, text: target.textContent });
    [target.textContent, before] = [before, null];
  }

  document.addEventListener("beforeinput", ({ target }) => isOurs(target) && (before ??= target.textContent), options);
  document.addEventListener("focusout", forward, options);
  document.addEventListener("keydown", (event) => event.key === "Enter" && forward(event), options);
  // ipywidgets cannot ask for a phone's number keys on a field that takes any text.
  document.addEventListener("pointerdown", ({ target }) => {
    target.closest?.(".carrom-unsigned")?.querySelector("input").setAttribute("inputmode", "decimal");
  }, options);
}
