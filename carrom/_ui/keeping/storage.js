// localStorage, for Python. A write says what it expects to find, so that a stale tab cannot
// overwrite what another has saved, and sends only the part of the text that changed.

function checksum(text) {
  if (text === null) return -1;
  let [a, b] = [1, 0]; // Adler-32, which Python has in zlib
  for (const byte of new TextEncoder().encode(text)) b = (b + (a = (a + byte) % 65521)) % 65521;
  return b * 65536 + a;
}

function initialize({ model }) {
  const key = (name) => model.get("prefix") + name;

  function read() {
    try {
      const texts = model.get("names").map((name) => [name, localStorage.getItem(key(name))]);
      model.send({ type: "found", ...Object.fromEntries(texts) });
    } catch {
      model.send({ type: "blocked" });
    }
  }

  function write({ name, serial, expect, keep, tail }) {
    try {
      const text = localStorage.getItem(key(name));
      if (checksum(text) !== expect) return model.send({ type: "refused", name, serial, text });
      localStorage.setItem(key(name), (text ?? "").slice(0, keep) + tail);
      model.send({ type: "written", name, serial });
    } catch (error) {
      model.send({ type: error.name === "QuotaExceededError" ? "full" : "blocked" });
    }
  }

  model.on("msg:custom", (message) => (message.type === "write" ? write(message) : read()));
  read();

  const othersWrite = (event) => event.key?.startsWith(model.get("prefix")) && read();
  addEventListener("storage", othersWrite);
  return () => removeEventListener("storage", othersWrite);
}

export default { initialize };
