// Files and the clipboard. A file's size is checked here, before it could choke the connection.

function initialize({ model }) {
  model.on("msg:custom", ({ type, name, text }) => {
    // Where the clipboard is out of reach, the text is on the page to be selected.
    if (type === "copy") navigator.clipboard?.writeText(text).catch(console.warn);
    if (type !== "save") return;
    const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });
}

function render({ model, el }) {
  el.innerHTML = `<button class="jupyter-button">Open a file…</button>
    <input type="file" accept=".json,application/json" hidden>`;
  const [button, input] = el.children;
  button.addEventListener("click", () => input.click());
  input.addEventListener("change", async () => {
    const [file] = input.files;
    if (!file) return;
    const { name, size } = file;
    try {
      if (size > model.get("limit")) model.send({ type: "too big", name, size });
      else model.send({ type: "file", name }, undefined, [await file.arrayBuffer()]);
    } catch {
      model.send({ type: "unreadable", name });
    }
    input.value = ""; // so that the same file can be opened again
  });
}

export default { initialize, render };
