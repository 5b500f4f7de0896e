// A slider's own readout would take "0,12" for 0, so what is typed there goes to Python to be read.

function forwardReadouts(model, el, options) {
  const isOurs = (target) => target.matches?.(".widget-readout") && target.closest(".carrom") === el.closest(".carrom");
  let isEdited = false;

  function forward({ target }) {
    if (!isOurs(target)) return;
    const slider = target.closest(".widget-slider").className.match(/carrom-slider-(\w+)/)[1];
    if (isEdited) model.send({ type: "typed", slider, text: target.textContent });
    isEdited = false;
    target.textContent = ""; // for which ipywidgets puts the slider's value back
  }

  document.addEventListener("input", ({ target }) => (isEdited ||= isOurs(target)), options);
  document.addEventListener("focusout", forward, options);
  document.addEventListener("keydown", (event) => event.key === "Enter" && forward(event), options);
  // ipywidgets cannot ask for a phone's number keys on a field that takes any text.
  document.addEventListener("pointerdown", ({ target }) => {
    target.closest?.(".carrom-unsigned")?.querySelector("input").setAttribute("inputmode", "decimal");
  }, options);
}
