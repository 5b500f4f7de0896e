// A page's Python. It downloads and starts Pyodide, and then passes messages to and from kernel.py.

const TRIES = 3; // at each file; a phone that was put away may have dropped the connection
const EMPTY_ZIP = new Uint8Array([80, 75, 5, 6, ...Array(18).fill(0)]);
const fromTheHost = fetch;
const done = {}; // bytes, by address

async function download(url, total, tries = TRIES) {
  try {
    const response = await fromTheHost(url);
    if (!response.ok) throw new Error(`${url.split("/").at(-1)}: ${response.statusText || response.status}`);
    done[url] = 0;
    function transform(piece, stream) {
      done[url] += piece.length;
      postMessage({ share: Math.min(Object.values(done).reduce((sum, size) => sum + size) / total, 1) });
      stream.enqueue(piece);
    }
    return await new Response(response.body.pipeThrough(new TransformStream({ transform }))).arrayBuffer();
  } catch (error) {
    if (tries === 1) throw error;
    await new Promise((resolve) => setTimeout(resolve, 1000));
    return download(url, total, tries - 1);
  }
}

const inflated = (bytes) => new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("deflate"))).arrayBuffer();

// packs.py has the format.
function unpack(FS, pack) {
  const [bytes, folders] = [new Uint8Array(pack), new Set()];
  let at = bytes.indexOf(10) + 1;
  for (const [path, size] of Object.entries(JSON.parse(new TextDecoder().decode(bytes.subarray(0, at))))) {
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (!folders.has(folder)) FS.mkdirTree(folder);
    folders.add(folder);
    FS.writeFile(path, bytes.subarray(at, (at += size)), { canOwn: true });
  }
}

// Gives the function that takes a message.
async function start({ root, sizes, library, imports }) {
  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  const get = (name) => download(root + Object.keys(sizes).find((path) => path.endsWith(`/${name}`)), total);
  const script = async (name) => import(URL.createObjectURL(new Blob([await get(name)], { type: "text/javascript" })));
  const pack = async (name) => inflated(await get(`${name}.pack`));

  // In three rounds, so that on a slow link Python works on each while the next is on its way.
  const first = [script("pyodide.js"), script("pyodide.asm.js"), get("pyodide.asm.wasm"), get("pyodide-lock.json"), pack("python")];
  const [loader, runtime, wasm, lock, python] = await Promise.all(first);
  postMessage({ hasRuntime: true });
  const packages = Promise.all([pack("libraries"), pack("carrom")]);
  const rest = packages.then(() => pack("rest"));
  rest.catch(() => {}); // it is awaited later

  // Pyodide asks for two files: the one that is here already, and a zip of what the packs hold.
  self.fetch = async (url) => new Response(String(url).endsWith(".wasm") ? wasm : EMPTY_ZIP, { headers: { "Content-Type": "application/wasm" } });
  const pyodide = await loader.loadPyodide({
    indexURL: root,
    createPyodideModule: runtime.default,
    lockFileContents: new TextDecoder().decode(lock),
    env: { PYTHONPATH: library },
    fsInit: (FS) => unpack(FS, python),
  });
  self.fetch = fromTheHost;

  // Imports make little garbage, so looking for it would be wasted.
  for (const each of await packages) unpack(pyodide.FS, each);
  pyodide.runPython(`import gc, importlib; gc.disable(); importlib.invalidate_caches(); import carrom._site.kernel, ${imports}`);
  unpack(pyodide.FS, await rest);
  pyodide.runPython("importlib.invalidate_caches(); gc.freeze(); gc.enable()");
  const send = (text, buffers) => postMessage({ text, buffers: buffers.toJs() });
  const receive = pyodide.runPython("carrom._site.kernel.Kernel")(send).receive;
  return ({ text, buffers }) => receive(text, buffers);
}

let started;
onmessage = async ({ data }) => {
  try {
    if (started) return (await started)(data);
    await (started = start(data));
    postMessage({ isReady: true });
  } catch (error) {
    console.error(error);
    postMessage({ error: error.message });
  }
};
