// Ends each of our widgets' modules, whose own export has been renamed `widget`.
//
// If a module has not loaded within 2 s, anywidget still runs and shows it, but drops every message
// to it from then on. One pause of a slow phone is enough. So a late widget takes its messages
// past anywidget, and asks Python for what it missed.

async function repairIfLate(proxy) {
  const model = await proxy.widget_manager.get_model(proxy.get("own_id"));
  try {
    await model._handle_comm_msg({ content: { data: {} } }); // means nothing, and fails only if late
  } catch {
    const { _handle_comm_msg } = Object.getPrototypeOf(Object.getPrototypeOf(model));
    model.comm.on_msg(_handle_comm_msg.bind(model));
    proxy.send({ type: "late" });
  }
}

export default () => {
  const { initialize, render } = typeof widget === "function" ? widget() : widget;
  return {
    render(context) {
      // Its classes may be among what it missed, and anywidget does not follow changes to those.
      const addClasses = () => context.el.classList.add(...context.model.get("_dom_classes"));
      context.model.on("change:_dom_classes", addClasses);
      addClasses();
      return render?.(context);
    },
    async initialize(context) {
      const cleanUp = await initialize?.(context);
      repairIfLate(context.model); // not awaited, as it waits for this function to end
      return cleanUp;
    },
  };
};
