// The status. A screen reader needs a live region that stays put while its text changes.

// Where its height is fixed, text that would overflow gets smaller, and drops its last detail.
const FITS = [[1, false], [0.92, false], [0.86, false], [0.86, true], [0.78, true]];

// Every second piece of the text is a long name.
function make(tag, text) {
  const element = document.createElement(tag);
  element.append(...text.split(/[\u2068\u2069]/).map((piece, n) => (n % 2 ? make("bdi", piece) : piece)));
  return element;
}

function render({ model, el }) {
  el.setAttribute(...(model.get("live") ? ["role", "status"] : ["aria-hidden", "true"]));
  if (model.get("live")) el.setAttribute("aria-live", "polite");
  const body = el.appendChild(make("div", ""));

  function fit() {
    for (const [scale, isBrief] of FITS) {
      body.style.fontSize = `${scale}em`;
      body.classList.toggle("carrom-brief", isBrief);
      if (el.scrollHeight <= el.clientHeight + 1) break;
    }
  }

  function update() {
    const { headline, entries } = model.get("content");
    const lines = entries.map(([label, lead, rest]) => {
      const line = make("p", "");
      for (const [tag, text] of [["i", label], ["b", lead], ["span", rest]]) {
        if (text) line.append(make(tag, text), " ");
      }
      return line;
    });
    const wanted = [make("strong", headline), ...lines];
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
