// Keeps a lab's record with the pupil's answers. A lesson's page gives each mount a place for one.

const idsIn = (text) => [JSON.parse(text || "{}")?.clips ?? []].flat().map((it) => it?.id).join(" ");

function render({ model, el }) {
  let [place, known, had, sent] = [null, "", "", { turn: 0, at: 0 }];

  function restore(text) {
    if (isHeard()) had = idsIn(known);
    [known, sent] = [text, { turn: sent.turn + 1, at: Date.now() }];
    model.send({ type: "restore", text, had, turn: sent.turn });
  }

  // Until Python has what was kept, its record would take the place of that.
  const isHeard = () => model.get("heard") >= sent.turn;

  function connect(mount) {
    place = mount.carromWork;
    const read = () => (place.read() ?? known) !== known && restore(place.read());
    read();
    mount.addEventListener("carrom-work", read);
    model.on("change:record", () => {
      read(); // in case another tab has just written
      if (!model.get("record") || !isHeard()) return;
      const text = JSON.stringify(JSON.parse(model.get("record"))); // as the page will give it back
      if (text !== known) place.write((known = text));
    });
  }

  // A view is rendered before it is put on the page, and a message may be lost.
  const watch = setInterval(() => {
    const mount = el.closest(".carrom-mount");
    if (!place && mount?.carromWork) connect(mount);
    if (!isHeard() && Date.now() - sent.at > 10_000) restore(known);
  }, 100);
  return () => clearInterval(watch);
}

export default { render };
