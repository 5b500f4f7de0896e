// Starts JupyterLite unseen, and runs cells in it.

const TRIES = 3; // at each file; a phone that was put away may have dropped the connection

// The kernel would fetch these out of sight. Fetched here first, their progress can be shown.
async function download(root, sizes, tell) {
  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  const done = {};
  async function fetchOne(path, tries) {
    try {
      const response = await fetch(root + path);
      if (!response.ok) throw new Error(`${path}: ${response.statusText || response.status}`);
      const reader = response.body.getReader();
      done[path] = 0;
      for (let piece; !(piece = await reader.read()).done; ) {
        done[path] += piece.value.length;
        tell(Math.min(Object.values(done).reduce((sum, size) => sum + size) / total, 1));
      }
    } catch (error) {
      if (tries === 1) throw error;
      await pause(1000);
      await fetchOne(path, tries - 1);
    }
  }
  await Promise.all(Object.keys(sizes).map((path) => fetchOne(path, TRIES)));
}

// `tell` is given a sentence, and during the download the share that is done. Gives the console.
async function startPython(site, tell, hasWidgets = true) {
  const [{ words }, root] = [site, new URL(site.root, location).pathname];
  await keepOffline(root, { onUpdate: () => tell(words.updating) });
  await download(root, site.downloads, (share) => tell(words.downloading.replace("{share}", `${Math.floor(100 * share)}%`), share));
  tell(words.starting);
  if (hasWidgets) restartIfStuck();
  const rooted = (key, value) => (key.endsWith("Url") && value.startsWith("./") ? root + value.slice(2) : value);
  const settings = { ...JSON.parse(JSON.stringify(site.config), rooted), themesUrl: "./build/themes" };
  document.getElementById("jupyter-config-data").textContent = JSON.stringify(settings);
  await new Promise((onload, reject) => {
    const onerror = () => reject(new Error(site.bundle));
    document.head.append(Object.assign(document.createElement("script"), { src: root + site.bundle, onload, onerror }));
  });
  while (!window.jupyterapp) await pause(20);
  await jupyterapp.started;
  const panel = await jupyterapp.commands.execute("console:create", { kernelPreference: { name: "python" }, activate: false });
  await panel.sessionContext.ready;
  return panel.console;
}

// Its output goes in `place`, if one is given. Gives what it printed.
async function runCell(python, code, place) {
  const running = python.inject(code);
  const { outputArea } = python.cells.get(python.cells.length - 1);
  place?.append(outputArea.node);
  await running;
  const outputs = outputArea.model.toJSON();
  const error = outputs.find((output) => output.output_type === "error");
  if (error) throw new Error(`${error.ename}: ${error.evalue}`);
  return outputs.filter((output) => output.name === "stdout").flatMap((output) => output.text).join("");
}
