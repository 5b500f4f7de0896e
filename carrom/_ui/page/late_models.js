// ipywidgets polls for a widget's model for 2 s, and does not look again after its last sleep. A model
// that comes during that sleep is "not found" for good, so look once more.
// Voilà sets `jupyterapp` after it has run this output, and before it asks for a model.
if (!("jupyterapp" in window)) {
  Object.defineProperty(window, "jupyterapp", {
    configurable: true,
    set(app) {
      Object.defineProperty(window, "jupyterapp", { value: app, writable: true });
      const manager = app.widgetManager;
      if (!manager) return; // the kernel has gone
      const find = manager.get_model.bind(manager);
      manager.get_model = (id) =>
        find(id).catch((error) => (manager.has_model(id) ? find(id) : Promise.reject(error)));
    },
  });
}
