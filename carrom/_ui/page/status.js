// The status. A screen reader needs a live region that stays put while its text changes.

// Where its height is fixed, text that would overflow gives way in this order. Each step is a size
// and the classes that 3-score.css acts on. What the newest ruling brings about is left out only from
// north's copy, as a last resort.
const FITS = [
  [1, ""],
  [0.92, ""],
  [0.92, "run-on"],
  [0.86, "run-on"],
  [0.86, "run-on cut-names"],
  [0.86, "run-on brief"],
  [0.86, "run-on brief cut-names"],
  [0.78, "run-on brief cut-names"],
  [0.78, "run-on brief cut-names newest"],
  [0.7, "run-on brief cut-names newest"],
  [0.78, "run-on brief cut-names newest leads"],
];

function make(tag, ...children) {
  const element = document.createElement(tag);
  element.append(...children);
  return element;
}

// The twin of `markup` in names.py: every second piece of the text is a long name.
function withNames(tag, text) {
  const span = (part) => Object.assign(make("span", part), /^\p{Script=Tamil}/u.test(part) && { lang: "ta" });
  const name = (piece) => make("bdi", ...piece.split("\u2063").map(span));
  return make(tag, ...text.split(/[\u2068\u2069]/).map((piece, n) => (n % 2 ? name(piece) : piece)));
}

function render({ model, el }) {
  el.setAttribute(...(model.get("live") ? ["role", "status"] : ["aria-hidden", "true"]));
  if (model.get("live")) el.setAttribute("aria-live", "polite");
  const body = el.appendChild(make("div"));

  function fit() {
    for (const [scale, steps] of FITS) {
      body.style.fontSize = `${scale}em`;
      body.className = steps.replace(/\S+/g, "carrom-$&");
      if (el.scrollHeight <= el.clientHeight + 1) break;
    }
  }

  function update() {
    const { headline, entries } = model.get("content");
    const lines = entries.map(([label, lead, rest]) => {
      const line = make("p");
      for (const [tag, text] of [["i", label], ["b", lead], ["span", rest]]) {
        if (text) line.append(withNames(tag, text), " ");
      }
      return line;
    });
    const wanted = [withNames("strong", headline), ...lines];
    // Only what has changed is replaced, so that only that is read aloud.
    const shown = [...body.children];
    wanted.forEach((line, n) => {
      if (!shown[n]) body.append(line, " ");
      else if (!shown[n].isEqualNode(line)) shown[n].replaceWith(line);
    });
    for (const line of shown.slice(wanted.length)) line.remove();
    fit();
  }

  model.on("change:content", update);
  update();
  const observer = new ResizeObserver(fit);
  observer.observe(el);
  return () => observer.disconnect();
}

export default { render };
