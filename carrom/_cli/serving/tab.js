// In the head of every page that holds a place on the server, or waits for one.
// It is in old syntax, so that a browser that is too old can be told so.

function watchTab(page) {
  var LEFT = "carrom:left:" + page.base;

  function remembered(kernel) {
    try {
      var was = sessionStorage.getItem(LEFT);
      if (kernel) sessionStorage.setItem(LEFT, kernel);
      else sessionStorage.removeItem(LEFT);
      return was;
    } catch (error) {
      return null; // storage is blocked, and the beacon alone must do
    }
  }

  function trouble(text) {
    if (!document.body) return setTimeout(trouble, 50, text);
    var notice = document.createElement("p");
    notice.id = "carrom-trouble";
    notice.setAttribute("role", "alert");
    notice.textContent = text;
    document.body.appendChild(notice);
  }

  var needs = ["container-type: inline-size", "height: 1svh", "selector(:has(a))"];
  if (!window.CSS || !needs.every(function (need) { return CSS.supports(need); })) trouble(page.old);

  // The server was asked for this page while the tab's last page still held its place.
  var shutdown = page.base + "voila/api/shutdown/";
  var left = remembered(null);
  var freed = left && fetch(shutdown + left, { method: "POST" });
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

  var probe = new WebSocket(location.origin.replace("http", "ws") + page.base + "probe");
  probe.onopen = function () { probe.close(); };
  probe.onerror = function () { trouble(page.socket); };
}
