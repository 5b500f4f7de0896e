// Starts Python in a worker, and beside it the parts of Jupyter that show widgets.

// Gives it, with two promises: that Pyodide itself has come, and that Python is ready.
function startWorker(site, root, tell) {
  const worker = new Worker(root + site.worker, { type: "module" });
  worker.postMessage({ ...site.python, root: location.origin + root });
  worker.addEventListener("message", ({ data: { share } }) => {
    if (share < 1) tell(site.words.downloading.replace("{share}", `${Math.floor(100 * share)}%`), share);
    else if (share) tell(site.words.starting);
  });
  const told = (news) =>
    new Promise((resolve, reject) => {
      worker.addEventListener("message", ({ data }) => (data.error ? reject(new Error(data.error)) : data[news] && resolve()));
      worker.addEventListener("error", () => reject(new Error(site.worker)));
    });
  return { worker, hasRuntime: told("hasRuntime"), isReady: told("isReady") };
}

// Gives a function that imports one of Jupyter's libraries, and the plugins that bring widgets.
async function loadJupyter(site, root) {
  const add = (tag, values, path) =>
    new Promise((onload, reject) => {
      const onerror = () => reject(new Error(path));
      document.head.append(Object.assign(document.createElement(tag), values, { [tag === "link" ? "href" : "src"]: root + path, onload, onerror }));
    });
  const config = { fullStaticUrl: `${root}build`, fullLabextensionsUrl: `${root}extensions`, federated_extensions: [site.taker] };
  document.getElementById("jupyter-config-data").textContent = JSON.stringify(config);
  const [libraries] = await Promise.all([
    new Promise((resolve, reject) => {
      window.carromTakes = resolve;
      // JupyterLite adds this script, and would go on without it.
      addEventListener("error", ({ target }) => target.src?.endsWith(site.taker.load) && reject(new Error(site.taker.load)), true);
    }),
    add("script", {}, "build/repl/bundle.js"),
    add("link", { rel: "stylesheet" }, "build/themes/@jupyterlab/theme-light-extension/index.css"),
    ...site.extensions.map(({ name, load }) => add("script", {}, `extensions/${name}/${load}`)),
  ]);
  const extensions = site.extensions.map(({ name }) => window._JUPYTERLAB[name]);
  await Promise.all(extensions.map((it) => it.init(libraries)));
  const modules = await Promise.all(extensions.map(async (it) => (await it.get("./extension"))()));
  const plugins = modules.flatMap((it) => it.default ?? it).filter((it) => !it.provides);
  return { plugins, library: async (name) => (await Object.values(libraries[name])[0].get())() };
}

// To Jupyter, the worker is a kernel's socket.
function socketTo(worker) {
  const bytesOf = (it) => new Uint8Array(it.buffer ?? it, it.byteOffset, it.byteLength);
  class WebSocket {
    protocol = "";
    constructor() {
      worker.addEventListener("message", (event) => event.data.text && this.onmessage(event));
      setTimeout(() => this.onopen());
    }
    send = (message) => worker.postMessage(message);
    close() {}
  }
  const serializer = {
    serialize: ({ buffers = [], ...message }) => ({ text: JSON.stringify(message), buffers: buffers.map(bytesOf) }),
    deserialize: ({ text, buffers }) => ({ ...JSON.parse(text), buffers }),
  };
  return { WebSocket, serializer };
}

// `tell` is given a sentence, and during the download the share that is done. Gives what `runCell` needs.
async function startPython(site, tell, hasWidgets = true) {
  const root = new URL(site.root, location).pathname;
  keepSaves();
  await keepOffline(root, { onUpdate: () => tell(site.words.updating), ifLate: Object.keys(site.python.sizes) });
  const { worker, hasRuntime, isReady } = startWorker(site, root, tell);
  async function loadWidgets() {
    const { plugins, library } = await loadJupyter(site, root);
    const names = ["@jupyterlab/services", "@lumino/widgets", "@jupyter-widgets/jupyterlab-manager", "@jupyter-widgets/controls"];
    return [plugins, Object.assign({}, ...(await Promise.all(names.map(library))))];
  }
  const [[plugins, jupyter]] = await Promise.all([hasRuntime.then(loadWidgets), isReady]);
  if (hasWidgets) restartIfStuck();
  const serverSettings = jupyter.ServerConnection.makeSettings(socketTo(worker));
  const kernel = new jupyter.KernelConnection({ model: { id: "page", name: "python" }, serverSettings });
  const manager = new jupyter.KernelWidgetManager(kernel, null);
  for (const plugin of plugins) plugin.activate(null, { registerWidget: (it) => manager.register(it) });
  const show = async (id, place) => jupyter.Widget.attach((await manager.create_view(await manager.get_model(id))).luminoWidget, place);
  return { kernel, show };
}

// The widget that it ends with goes in `place`. Gives what it printed.
async function runCell(python, code, place) {
  const [running, outputs] = [python.kernel.requestExecute({ code }), {}];
  running.onIOPub = ({ header, content }) => void (outputs[header.msg_type] = content);
  await running.done;
  if (outputs.error) throw new Error(`${outputs.error.ename}: ${outputs.error.evalue}`);
  if (outputs.display_data) await python.show(outputs.display_data.data["application/vnd.jupyter.widget-view+json"].model_id, place);
  return outputs.stream?.text ?? "";
}
