// A lesson page: predictions that gate their results, answer boxes, and handing in.
//
// `python` is where the page's Python runs. It has two methods:
//   start(mounts, tell) shows a widget in each mount, and meanwhile tells how that is going.
//   check(work) gives a promise of { verdicts }, by exercise. In a class it has the teacher's news too.
//     It fails with a Refusal if it was answered, and with any other error if the connection is lost.

const RETRY_EVERY = 3000; // ms; in a class, this is also how often the teacher's news is fetched

class Refusal extends Error {}

function startLesson(page, python) {
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const work = new Work(page.pupil ? `carrom:pupil:${page.pupil.id}:` : "carrom:lesson:", page.lesson);
  for (const versions of all(".carrom-versions")) {
    const boxes = all("template", versions).map(({ content }) => content.querySelector(".carrom-answer-box"));
    versions.replaceChildren(work.ownVersion(versions.dataset.id, boxes).parentNode);
  }
  const [predictions, boxes] = [all(".carrom-predict"), all(".carrom-answer-box")];
  const field = (form) => form.elements.typed; // a line of text, or a list of choices
  let news = page.news ?? { results: {} };
  let [section, failure, timer] = [0, null, null];

  function say(element, text) {
    if (element.textContent !== text) element.textContent = text;
  }

  function showPrediction(form) {
    const id = form.dataset.id;
    const [made, state] = [work.data.predictions[id], news.results[id]];
    const choices = form.querySelector("fieldset");
    (choices ?? field(form))[choices ? "disabled" : "readOnly"] = form.querySelector("button").hidden = made !== undefined;
    if (made !== undefined) field(form).value = made;
    say(form.querySelector("button"), state ? "Send" : "See what happens");
    say(form.lastElementChild, made !== undefined && state === "held" ? "Your teacher will show what happens." : "");
    for (const result of all(`[data-gate="${id}"]`)) {
      result.hidden = state === "held" || (made === undefined && state !== "shown");
      result.classList.toggle("carrom-held", state === "held");
    }
  }

  function trouble() {
    if (failure instanceof Refusal) return `Your work is kept here, but it was not checked: ${failure.message}.`;
    return "Not connected. Your work is kept, and will be checked when the connection is back.";
  }

  function showAnswer(form) {
    const answer = answerIn(work.data, form);
    const isCurrent = answer?.typed === field(form).value;
    say(form.lastElementChild, isCurrent ? (answer.verdict ?? (failure ? trouble() : python.checking)) : "");
  }

  function showNews() {
    const lines = [];
    if (page.pupil) lines.push(`You are ${page.pupil.name}. Your teacher sees your predictions, answers and progress.`);
    if (page.pupil && failure) lines.push(trouble());
    if (!work.isKept) lines.push("This browser is not keeping your work, so a reload would lose it.");
    const aside = document.getElementById("carrom-news");
    const text = lines.join(" ") + (news.moved?.title ?? "");
    if (aside.dataset.text === text) return;
    aside.dataset.text = text;
    aside.replaceChildren(lines.join(" "));
    aside.classList.toggle("carrom-urgent", Boolean(news.moved));
    if (news.moved) {
      const link = Object.assign(document.createElement("a"), { href: news.moved.url, textContent: news.moved.title });
      aside.replaceChildren("The class is on ", link);
    }
  }

  function show() {
    predictions.forEach(showPrediction);
    boxes.forEach(showAnswer);
    showNews();
  }

  async function send() {
    clearTimeout(timer);
    const given = boxes.map((box) => [box, answerIn(work.data, box)]).filter(([, it]) => it && (page.pupil || !it.verdict));
    if (!(page.pupil || given.length)) return;
    const each = (part) => Object.fromEntries(given.map(([box, answer]) => [box.dataset.id, part(answer, box)]));
    try {
      const reply = await python.check({
        lesson: page.lesson,
        revision: page.revision,
        section,
        predictions: work.data.predictions,
        answers: each((answer) => answer.typed),
        earlier: each((answer) => answer.earlier ?? []),
        numbers: each((_, box) => numbersOf(box)),
      });
      [news, failure] = [reply.news ?? news, null];
      work.change((data) => Object.assign(data.predictions, reply.predictions));
      for (const box of boxes.filter((it) => it.dataset.id in reply.verdicts)) work.note(box, reply.verdicts[box.dataset.id]);
      boxes.forEach(fill);
    } catch (error) {
      console.error(error);
      failure = error;
    }
    show();
    clearTimeout(timer);
    timer = setTimeout(send, RETRY_EVERY);
  }

  function fill(form) {
    const answer = boxes.includes(form) ? answerIn(work.data, form) : undefined;
    if (!form.contains(document.activeElement)) field(form).value = work.data.drafts[form.dataset.id] ?? answer?.typed ?? "";
  }

  for (const form of [...predictions, ...boxes]) {
    const id = form.dataset.id;
    fill(form);
    form.addEventListener("input", () => {
      work.change((data) => (data.drafts[id] = field(form).value));
      show();
    });
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      const typed = (field(form).value = field(form).value.trim());
      if (!typed) return;
      if (boxes.includes(form)) work.answer(form, typed);
      else work.change((data) => ((data.predictions[id] ??= typed), delete data.drafts[id]));
      show();
      send();
    });
  }

  const headings = all(".carrom-section + h2");
  const reached = new IntersectionObserver((changes) => {
    const seen = changes.filter((it) => it.isIntersecting).map((it) => headings.indexOf(it.target) + 1);
    section = Math.max(section, ...seen);
  }, { rootMargin: "0px 0px -30% 0px" });
  headings.forEach((heading) => reached.observe(heading));

  const handIn = document.getElementById("carrom-hand-in");
  handIn.hidden = Boolean(page.pupil);
  handIn.addEventListener("submit", (event) => {
    event.preventDefault();
    const name = handIn.querySelector("input").value.trim();
    const text = JSON.stringify({ format: "carrom-answers", version: 1, name, lessons: work.all() });
    const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
    Object.assign(document.createElement("a"), { href, download: `${name} carrom-answers.json` }).click();
  });

  document.addEventListener("click", ({ target }) => {
    if (target.matches?.("a.carrom-to-game")) target.href = window.carromHome + target.hash;
  }, true);

  function tell(text, canRetry = false, mount = null) {
    for (const line of all(".carrom-wait", mount?.parentElement ?? document)) {
      line.replaceChildren(text);
      if (canRetry) line.append(" ", Object.assign(document.createElement("button"), { textContent: "Try again", onclick: () => location.reload() }));
    }
  }

  show();
  python.start(all(".carrom-mount"), tell).catch((error) => {
    console.error(error);
    tell(`This could not come alive. ${error.message} Your work is kept.`, true);
  });
  send();
}
