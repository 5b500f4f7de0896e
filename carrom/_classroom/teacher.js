// Keeps the teacher's page up to date, and sends what the teacher asks for.

const EVERY = 1500; // ms

function watchClass(base) {
  const [anonymous, trouble] = ["anonymous", "trouble"].map((id) => document.getElementById(id));
  const shown = {};
  let [home, latest, timer] = [0, 0, null];
  anonymous.checked = location.hash === "#anonymous"; // so that a reload shows no name

  async function update(act = "", on = "") {
    clearTimeout(timer);
    const number = ++latest;
    try {
      const body = JSON.stringify({ act, on, home, anonymous: anonymous.checked });
      const headers = { "Content-Type": "application/json" };
      const answer = await fetch(`${base}teacher/view`, { method: "POST", headers, body, signal: AbortSignal.timeout(10_000) });
      const parts = await answer.json();
      if (!answer.ok) alert(`That was not done: ${parts.why}`);
      if (!answer.ok) home = 0;
      else if (number === latest) show(parts);
      trouble.textContent = "";
    } catch {
      trouble.textContent = "The server is not answering. Start carrom class again, and the period goes on.";
    }
    if (number === latest) timer = setTimeout(update, EVERY);
  }

  function show(parts) {
    for (const [id, html] of Object.entries(parts)) {
      if (shown[id] === html) continue;
      const [part, { dataset, value }] = [document.getElementById(id), document.activeElement];
      const hadFocus = part.contains(document.activeElement);
      part.innerHTML = shown[id] = html;
      const controls = [...part.querySelectorAll("[data-act]")];
      if (hadFocus) controls.find((it) => it.value === value && it.dataset.act === dataset.act)?.focus();
    }
  }

  addEventListener("click", ({ target }) => {
    if (!target.matches("button[data-act]")) return;
    if (!target.dataset.confirm || confirm(target.dataset.confirm)) update(target.dataset.act, target.value);
  });
  addEventListener("change", ({ target }) => {
    if (target.id === "home") home = Number(target.value);
    history.replaceState(null, "", anonymous.checked ? "#anonymous" : location.pathname);
    update(target.dataset.act, target.value);
  });
  update();
}
