// In every page that holds a place on the server, or waits for one.

const SETTLING = 8000; // ms, in which the server may still hold a place for a load that was cut short

function rememberLeft(base, left) {
  try {
    const was = JSON.parse(sessionStorage.getItem("carrom:left:" + base));
    sessionStorage.setItem("carrom:left:" + base, JSON.stringify(left));
    return was;
  } catch (error) {
    return null; // storage is blocked, and the beacon alone must do
  }
}

// The server was asked for this page while the tab's last page still held its place.
function freeLastPlace(base) {
  const left = rememberLeft(base, null);
  return { left: left, freed: left && fetch(base + "voila/api/shutdown/" + left.kernel, { method: "POST" }) };
}

function holdPlace(base, kernel, onRefusedSocket) {
  restartIfStuck(base + "api/kernels/" + kernel);
  // Voilà waits for `beforeunload`, which iOS never fires.
  addEventListener("pagehide", function () {
    rememberLeft(base, { kernel: kernel, time: Date.now() });
    navigator.sendBeacon(base + "voila/api/shutdown/" + kernel);
  });
  addEventListener("pageshow", function (event) {
    if (event.persisted) location.reload();
  });
  const probe = new WebSocket(location.origin.replace("http", "ws") + base + "probe");
  probe.onopen = function () { probe.close(); };
  probe.onerror = onRefusedSocket;
}

// A reload would lose the place, so none is offered meanwhile.
function showQueue(text) {
  Object.assign(document.getElementById("carrom-queue"), { textContent: text, hidden: !text });
  document.getElementById("carrom-slow").hidden = Boolean(text);
}

// The game's page, or the one that says that the server is full.
function watchTab(page) {
  window.carromHome = location.origin + page.base;
  const last = freeLastPlace(page.base);
  if (page.kernel) return holdPlace(page.base, page.kernel, function () { showTrouble(page.socket); });
  if (!last.left) return;
  if (Date.now() < last.left.time + SETTLING) rememberLeft(page.base, last.left);
  document.documentElement.style.opacity = 0;
  last.freed.finally(function () { setTimeout(function () { location.reload(); }, 250); });
}
