// localStorage, for Python. A write says what it expects to find, so that a stale tab cannot
// overwrite what another has saved, and sends only the part of the text that changed.

function checksum(text) {
  if (text === null) return -1;
  let [a, b] = [1, 0]; // Adler-32, which Python has in zlib
  for (const byte of new TextEncoder().encode(text)) b = (b + (a = (a + byte) % 65521)) % 65521;
  return b * 65536 + a;
}

function read(model) {
  try {
    const prefix = model.get("prefix");
    const texts = model.get("names").map((name) => [name, localStorage.getItem(prefix + name)]);
    model.send({ type: "found", ...Object.fromEntries(texts) });
  } catch {
    model.send({ type: "blocked" });
  }
}

function write(model, { name, serial, expect, keep, tail }) {
  try {
    const key = model.get("prefix") + name;
    const text = localStorage.getItem(key);
    if (checksum(text) !== expect) return model.send({ type: "refused", name, serial, text });
    localStorage.setItem(key, (text ?? "").slice(0, keep) + tail);
    model.send({ type: "written", name, serial });
  } catch (error) {
    model.send({ type: error.name === "QuotaExceededError" ? "full" : "blocked" });
  }
}

function initialize({ model }) {
  model.on("msg:custom", (message) => (message.type === "write" ? write : read)(model, message));
  const othersWrite = (event) => event.key?.startsWith(model.get("prefix")) && read(model);
  addEventListener("storage", othersWrite);
  return () => removeEventListener("storage", othersWrite);
}

// The first read starts the game. Any sooner, and widgets that are still loading would miss that.
function render({ model }) {
  read(model);
}

export default { initialize, render };
