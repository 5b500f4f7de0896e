// Runs one cell, and shows its widget as the whole page.

async function start(site) {
  if (document.getElementById("carrom-trouble")) return;

  function tell(text, share) {
    document.querySelector("#carrom-loading p").textContent = text;
    const bar = document.querySelector("#carrom-loading progress");
    if (share === undefined) bar.removeAttribute("value");
    else bar.value = share;
    // It shows after a delay, and never stands in the way of a board that comes late.
    document.getElementById("carrom-slow").hidden = text !== site.words.starting;
  }

  askEarly("carrom:");
  try {
    await runCell(await startPython(site, tell), site.code, document.getElementById("carrom-game"));
  } catch (error) {
    showTrouble(site.words.failed.replace("{why}", error.message));
  }
}
