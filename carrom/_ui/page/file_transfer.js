// Files and the clipboard. A file's size is checked here, before it could choke the connection.

const PIECE = 1_000_000; // bytes; a server takes no message of over ten times this

async function copy(text) {
  if (navigator.clipboard) return navigator.clipboard.writeText(text).then(() => true, () => false);
  // A class is on plain HTTP, where there is only the old way.
  const fill = (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", fill);
  const done = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  return done;
}

function initialize({ model }) {
  model.on("msg:custom", async ({ type, name, text }) => {
    if (type === "copy") {
      model.send({ type: "copied", name, done: await copy(text) });
    } else if (type === "save") {
      const href = URL.createObjectURL(new Blob([text]));
      Object.assign(document.createElement("a"), { href, download: name }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    }
  });
}

async function upload(model, file) {
  const { name, size } = file;
  if (size > model.get("limit")) return model.send({ type: "too big", name, size });
  for (let start = 0; start === 0 || start < size; start += PIECE) {
    const bytes = await file.slice(start, start + PIECE).arrayBuffer();
    model.send({ type: "piece", name, start, size }, undefined, [bytes]);
  }
}

function render({ model, el }) {
  el.innerHTML = `<button class="jupyter-button"></button>
    <input type="file" hidden>`;
  const [button, input] = el.children;
  input.accept = model.get("accept");
  const write = () => (button.textContent = model.get("label"));
  write();
  model.on("change:label", write);
  button.addEventListener("click", () => input.click());
  input.addEventListener("change", async () => {
    const [file] = input.files;
    if (!file) return;
    await upload(model, file).catch(() => model.send({ type: "unreadable", name: file.name }));
    input.value = ""; // so that the same file can be opened again
  });
}

export default { initialize, render };
