// The status line. A screen reader needs a live region that stays put while its text changes.

function render({ model, el }) {
  el.setAttribute(...(model.get("live") ? ["role", "status"] : ["aria-hidden", "true"]));
  if (model.get("live")) el.setAttribute("aria-live", "polite");
  for (const [name, tag] of [["headline", "strong"], ["detail", "span"]]) {
    const part = document.createElement(tag);
    const update = () => (part.textContent = model.get(name));
    model.on(`change:${name}`, update);
    update();
    el.append(part, " ");
  }
}

export default { render };
