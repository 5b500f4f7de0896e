// After a reload of its page, JupyterLab no longer knows which output a kernel's update is for, and
// drops it. So the record is also put in the notebook from here.

function render({ model }) {
  function record() {
    const output = model.get("output");
    for (const { outputs } of model.widget_manager.context?.model.cells ?? []) {
      for (let n = 0; n < (outputs?.length ?? 0); n++) {
        const { metadata, data } = outputs.get(n);
        const isStale = metadata.carrom_box === model.get("own_id") && data["text/html"] !== output.data["text/html"];
        if (isStale) outputs.set(n, output);
      }
    }
  }
  model.on("change:output", record);
  record();
}

export default { render };
