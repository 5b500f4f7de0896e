// Reloads a served page whose start has failed for good. In old syntax, as it runs before any check.

function restartIfStuck(kernelUrl) {
  if (window.carromWatched) return;
  window.carromWatched = true;
  var TICK = 1000; // ms
  var LONG_PAUSE = 60000; // after which downloads have timed out, and the kernel may be gone
  var GRACE = 20; // ticks that a start is given after one
  var last = Date.now();
  var ticksLeft = Infinity;

  // The history keeps this through a reload, even where storage is blocked.
  function noteRetry(isRetry) {
    history.replaceState(Object.assign({}, history.state, { carromRetry: isRetry }), "");
  }

  function reload() {
    clearInterval(clock);
    noteRetry(true);
    location.reload();
  }

  function hasFailed() {
    var outputs = [].slice.call(document.querySelectorAll(".jp-OutputArea-output.jupyter-widgets"));
    return (
      document.querySelector(".jupyter-widgets-error-widget, .jupyter-widgets-disconnected") ||
      outputs.some(function (output) { return !output.firstElementChild; })
    );
  }

  // A failure is retried once. A long pause may be retried again, as each reload needs a new one.
  var clock = setInterval(function () {
    var wasPaused = Date.now() - last > LONG_PAUSE;
    last = Date.now();
    if (hasFailed()) return history.state && history.state.carromRetry && ticksLeft > GRACE ? null : reload();
    if (document.querySelector(".carrom, .carrom-gated") && !document.querySelector(".carrom-starting")) {
      clearInterval(clock);
      return noteRetry(false);
    }
    if (wasPaused) {
      ticksLeft = GRACE;
      if (kernelUrl) fetch(kernelUrl).then(function (answer) { if (answer.status === 404) reload(); }, function () {});
    }
    if (!document.hidden && --ticksLeft <= 0) reload();
  }, TICK);
}
