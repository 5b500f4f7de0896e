// In the head of every page that holds a place on the server, or waits for one.

function watchTab(page) {
  const LEFT = "carrom:left:" + page.base;
  window.carromHome = location.origin + page.base;

  function remembered(kernel) {
    try {
      const was = sessionStorage.getItem(LEFT);
      if (kernel) sessionStorage.setItem(LEFT, kernel);
      else sessionStorage.removeItem(LEFT);
      return was;
    } catch (error) {
      return null; // storage is blocked, and the beacon alone must do
    }
  }

  // The server was asked for this page while the tab's last page still held its place.
  const shutdown = page.base + "voila/api/shutdown/";
  const left = remembered(null);
  const freed = left && fetch(shutdown + left, { method: "POST" });
  if (!page.kernel) {
    if (!freed) return;
    document.documentElement.style.opacity = 0;
    return freed.finally(function () { location.reload(); });
  }

  // Voilà waits for `beforeunload`, which iOS never fires.
  addEventListener("pagehide", function () {
    remembered(page.kernel);
    navigator.sendBeacon(shutdown + page.kernel);
  });
  addEventListener("pageshow", function (event) {
    if (event.persisted) location.reload();
  });

  const probe = new WebSocket(location.origin.replace("http", "ws") + page.base + "probe");
  probe.onopen = function () { probe.close(); };
  probe.onerror = function () { showTrouble(page.socket); };
}
