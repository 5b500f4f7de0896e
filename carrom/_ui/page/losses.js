// Notices a message to or from Python that was lost, and puts the page's widgets right.
//
// A control sends no change until Python has said that it is done with the last one, so one lost
// message would silence it for good. Python answers in order: when it is done with a message, any
// earlier one that is still open is lost.

function watchForLosses(manager) {
  const [{ kernel }, mended] = [manager, new EventTarget()];
  let open = [];

  // The manager fetches every widget's state again by itself, when the connection comes back.
  manager.restored.connect(() => mended.dispatchEvent(new Event("mended")));
  const mend = () => manager._kernelRestoreInProgress || manager.restoreWidgets(manager.context?.model);

  function release({ content }) {
    if (content.data?.method !== "update" || !manager.has_model(content.comm_id)) return;
    manager.get_model(content.comm_id).then((model) => model._handle_status({ content: { execution_state: "idle" } }));
  }

  kernel.anyMessage.connect((_, { msg, direction }) => {
    if (direction === "send" && msg.header.msg_type === "comm_msg") open.push(msg);
    const at = msg.content.execution_state === "idle" ? open.findIndex((it) => it.header.msg_id === msg.parent_header.msg_id) : -1;
    if (at < 0) return;
    // A kernel's subshells each keep an order of their own.
    const done = open.slice(0, at + 1).filter((it) => it.header.subshell_id === open[at].header.subshell_id);
    open = open.filter((it) => !done.includes(it));
    done.slice(0, -1).forEach(release);
    if (done.length > 1) mend();
  });
  return mended;
}

// All the widgets of one kernel share the watch.
function onMended(manager, listener, options) {
  if (!manager.kernel?.anyMessage) return;
  (manager.kernel.carromLosses ??= watchForLosses(manager)).addEventListener("mended", listener, options);
}
