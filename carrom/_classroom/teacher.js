// Keeps the teacher's page up to date, and sends what the teacher asks for.

const EVERY = 1500; // ms
const HIDDEN = "carrom:hide-names"; // kept for the tab, so that no reload or Back shows a name
const LOST = "The server is not answering. Start carrom class again, and the period goes on.";

function tabStorage() {
  try {
    return sessionStorage;
  } catch {
    return { getItem() {}, setItem() {} }; // it is blocked
  }
}

function watchClass(page) {
  const byId = (id) => document.getElementById(id);
  const [anonymous, trouble] = [byId("anonymous"), byId("trouble")];
  const view = { class: page.class, period: page.period, home: 0, skip: 0 };
  let [parts, shown, latest, timer, pressedUntil] = [{}, {}, 0, null, 0];

  function hideNames(part) {
    for (const it of part.querySelectorAll("[data-alias]")) it.textContent = it.dataset.alias;
    for (const it of part.querySelectorAll(".private")) it.replaceWith("This is hidden with the names.");
    for (const list of new Set([...part.querySelectorAll("[data-order]")].map((it) => it.parentNode))) {
      list.append(...[...list.querySelectorAll(":scope > [data-order]")].sort((a, b) => a.dataset.order - b.dataset.order));
    }
  }

  // While a button is being pressed, nothing may move or change under it.
  function show(isUrgent = false) {
    if (Date.now() < pressedUntil && !isUrgent) return;
    for (const [id, html] of Object.entries(parts)) {
      if (shown[id] === html + anonymous.checked) continue;
      shown[id] = html + anonymous.checked;
      const { content } = Object.assign(document.createElement("template"), { innerHTML: html });
      if (anonymous.checked) hideNames(content);
      patch(byId(id), content);
    }
    for (const menu of document.querySelectorAll("select[data-act]:not(:focus)")) {
      menu.value = menu.querySelector("[selected]")?.value ?? "";
    }
    document.body.classList.toggle("anonymous", anonymous.checked);
  }

  async function post(path, type, body, seconds) {
    const options = { method: "POST", headers: { "Content-Type": type }, body, signal: AbortSignal.timeout(1000 * seconds) };
    const answer = await fetch(page.base + path, options);
    if (answer.status === 403) return { why: "Open the address that carrom class printed when it started" };
    const reply = await answer.json().catch(() => (answer.status < 502 ? { why: `The server failed (${answer.status})` } : Promise.reject()));
    if (reply.said) tell(reply.said);
    return reply;
  }

  function tell(text) {
    Object.assign(byId("said"), { hidden: false }).querySelector("p").textContent = text;
  }

  async function update(asked = {}) {
    clearTimeout(timer);
    const number = ++latest;
    const unfolded = [...document.querySelectorAll("details[open] > [id]")].map((it) => it.id);
    let reply;
    try {
      reply = await post("teacher/view", "application/json", JSON.stringify({ ...view, unfolded, ...asked }), 8);
    } catch {
      reply = { lost: LOST };
    }
    if (reply.go) return location.assign(reply.go);
    if (number === latest) {
      const unsaved = reply.trouble && `Work is not being saved, as ${reply.trouble}. Leave carrom class running until this line goes.`;
      if (!(asked.act && reply.why)) trouble.textContent = reply.lost ?? reply.why ?? unsaved;
      parts = reply.parts ?? parts;
      show();
      timer = setTimeout(update, EVERY);
    }
    if (asked.act && !reply.parts) alert(reply.why ? `That was not done. ${reply.why}.` : `That may not have been done. ${LOST}`);
    return Boolean(reply.parts);
  }

  async function upload(what, files) {
    if (!files.length) return;
    if (files.reduce((sum, it) => sum + it.size, 0) > page.largest) return alert(`Give up to ${page.largest / 1e6} MB at once.`);
    tell("Reading…");
    const body = new Blob([`${JSON.stringify(files.map((it) => [it.name, it.size]))}\n`, ...files]);
    const unread = { why: "The files could not be sent. Is the server running? A folder must be zipped first" };
    const { why } = await post(`teacher/${what}?class=${page.class}`, "application/octet-stream", body, 600).catch(() => unread);
    if (why) tell(`That was not added. ${why}.`);
    byId(what === "list" ? "list" : "gradebook").parentElement.open = true;
    update();
  }

  async function act(button) {
    const { act, ask, confirm: question, from, also } = button.dataset;
    const menus = (from ?? "").split(" ").filter(Boolean).map(byId); // which give what the button is for
    const names = [...menus.map((it) => it.selectedOptions[0]), button.closest("[data-order]")?.querySelector(".name")];
    const [on, other] = menus.length ? menus.map((it) => it.value) : [button.value];
    if (menus.some((it) => !it.value)) return alert("Choose both pupils first.");
    const named = (text) => text.replace(/\{(\d)\}/g, (blank, n) => names[n]?.textContent ?? blank);
    const text = ask ? prompt(named(ask), button.dataset.text ?? "") : (other ?? byId(also)?.value ?? button.dataset.text ?? "");
    if (text === null || (question && !confirm(named(question)))) return;
    if ((await update({ act, on, text })) && also) byId(also).value = "";
  }

  addEventListener("pointerdown", () => (pressedUntil = Date.now() + 5000));
  for (const event of ["pointerup", "pointercancel"]) addEventListener(event, () => (pressedUntil = Date.now() + 500));
  addEventListener("click", ({ target }) => {
    pressedUntil = 0;
    if (target.matches("#said button")) byId("said").hidden = true;
    if (target.matches("button[data-skip]")) update(Object.assign(view, { skip: Number(target.dataset.skip) }));
    if (target.matches("button[data-act]")) act(target);
  });
  addEventListener("change", ({ target }) => {
    if (target === anonymous) {
      show(true);
      return tabStorage().setItem(HIDDEN, anonymous.checked);
    }
    if (target.dataset.upload) return upload(target.dataset.upload, [...target.files]).then(() => (target.value = ""));
    if (target.id === "home") view.home = Number(target.value);
    update(target.dataset.act ? { act: target.dataset.act, on: target.value } : {});
  });
  addEventListener("toggle", () => update(), true);
  addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
  addEventListener("drop", (event) => {
    const files = [...event.dataTransfer.files];
    if (!files.length) return;
    event.preventDefault();
    if (page.period) return alert("Go back to the class, and drop them there.");
    if (!files.every((it) => /\.(csv|tsv|txt|xlsx)$/i.test(it.name))) upload("homework", files);
    else if (confirm(`Add the pupils in ${files[0].name} to this class?`)) upload("list", files);
  });

  addEventListener("pageshow", () => {
    anonymous.checked = tabStorage().getItem(HIDDEN) === "true";
    show(true);
  });
  anonymous.checked = tabStorage().getItem(HIDDEN) === "true";
  if (!page.period) history.replaceState(null, "", `?class=${page.class}`);
  update();
}
