// The pupils who share a browser outside a class (docs/formats.md): changing pupil, and handing in.

const READERS = { format: "carrom-readers", version: 1 };
const FIRST_PREFIX = "carrom:lesson:";
const ASK_AFTER = 30 * 60_000; // ms unused, after which a shared browser asks who is at it

class Readers {
  constructor() {
    const first = { id: randomId(), name: "", prefix: FIRST_PREFIX };
    this.data = { ...READERS, current: first.id, used: Date.now(), readers: [first] };
    this.change(() => {});
  }

  get stored() {
    try {
      return parsed(localStorage.getItem("carrom:readers"));
    } catch {
      return null;
    }
  }

  // Each change starts from what is stored, as another tab may have changed that.
  change(edit) {
    const stored = this.stored;
    const isOurs = stored?.format === READERS.format && stored.version === READERS.version && stored.readers?.length;
    edit((this.data = isOurs ? stored : this.data));
    try {
      if (isOurs || !stored) localStorage.setItem("carrom:readers", JSON.stringify(this.data));
    } catch {
      // The page says that its work is not being kept.
    }
  }

  get current() {
    return this.data.readers.find((it) => it.id === this.data.current) ?? this.data.readers[0];
  }
}

const isSameName = (one, other) => one.normalize("NFKC").toLowerCase() === other.normalize("NFKC").toLowerCase();
const nameIn = (input) => input.value.trim().replace(/\s+/g, " ");
const hasAny = (work, ...parts) => parts.some((part) => Object.values(work[part]).some(Boolean));

function startAsAReader(page, python) {
  const readers = new Readers();
  const me = { ...readers.current };
  const work = new Work(me.prefix, page.lesson);
  const lesson = startAlone(page, python, work);
  const handIn = document.getElementById("carrom-hand-in");

  function become(reader) {
    readers.change((data) => {
      if (!data.readers.some((it) => it.id === reader.id)) data.readers.push(reader);
      [data.current, data.used] = [reader.id, Date.now()];
    });
    scrollTo(0, 0);
    if (reader.id === me.id) document.querySelector(".carrom-readers").remove();
    else reload();
  }

  function ask() {
    if (document.querySelector(".carrom-readers")) return;
    readers.change(() => {});
    const form = document.getElementById("carrom-readers").content.firstElementChild.cloneNode(true);
    const hasWork = (it) => Object.values(storedWork(it.prefix)).some((each) => hasAny(each, "answers", "predictions", "drafts"));
    for (const reader of readers.data.readers.filter((it) => it.name || it.id === me.id || hasWork(it))) {
      const textContent = reader.name || (hasWork(reader) ? "The first pupil, who gave no name" : "Go back");
      form.querySelector("div").append(made("button", { type: "button", textContent, onclick: () => become(reader) }));
    }
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      const [name, id] = [nameIn(form.querySelector("input")), randomId()];
      const known = readers.data.readers.find((it) => isSameName(it.name, name));
      if (name) become(known ?? { id, name, prefix: `carrom:reader:${id}:` });
    });
    document.getElementById("carrom-page").prepend(form);
    scrollTo(0, 0);
  }

  function askIfLeft() {
    readers.change((data) => {
      if (data.readers.length > 1 && Date.now() - data.used > ASK_AFTER) setTimeout(ask);
      else data.used = Date.now();
    });
  }

  handIn.querySelector("input").value = me.name;
  handIn.addEventListener("submit", (event) => {
    event.preventDefault();
    const name = nameIn(handIn.querySelector("input"));
    if (!name) return;
    if (me.name && !isSameName(me.name, name) && !confirm(`This work is ${me.name}'s. Is ${name} the same pupil?`)) return ask();
    readers.change((data) => Object.assign(data.readers.find((it) => it.id === me.id) ?? {}, { name }));
    lesson.showWho((me.name = name), ask);
    const lessons = work.all();
    saveHandIn(name, me.id, lessons);
    const unchecked = Object.values(lessons).some((it) => hasAny(it, "drafts"));
    say(handIn.lastElementChild, unchecked ? "Saved. Answers that you typed and did not check are in the file too." : "Saved.");
  });

  lesson.showWho(me.name, ask);
  reloadWhen(() => (readers.stored?.version === READERS.version ? readers.stored.current : me.id) !== me.id);
  for (const event of ["click", "visibilitychange"]) addEventListener(event, askIfLeft);
  askIfLeft();
}
