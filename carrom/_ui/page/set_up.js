// Keeps a lab's set-up through a reload of its lesson's page, which names a place for it.

function keepSetUp(model, el) {
  const key = el.closest("[data-set-up]")?.dataset.setUp;
  if (!key) return;
  try {
    if (sessionStorage[key]) model.send({ type: "restore", text: sessionStorage[key] });
  } catch {
    return; // site data is blocked
  }
  model.on("change:set_up", () => {
    sessionStorage.removeItem(key);
    if (model.get("set_up")) sessionStorage.setItem(key, model.get("set_up"));
  });
}
