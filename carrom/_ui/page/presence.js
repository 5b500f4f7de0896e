// In a room: a reload must come back to it, and the others must know who has gone.

const EVERY = 4000; // ms

function initialize({ model }) {
  function report() {
    try {
      if (model.get("code")) model.send({ type: "presence", present: !document.hidden });
    } catch {
      // No kernel to send to, which the heartbeat reports.
    }
  }

  function showCode() {
    const [url, code] = [new URL(location), model.get("code")];
    if (code === null || code === (url.searchParams.get("room") ?? "")) return;
    url.search = code ? `room=${code}` : ""; // and no token, as people will pass this address on
    history.replaceState(null, "", url);
  }

  const clock = setInterval(report, EVERY);
  document.addEventListener("visibilitychange", report);
  model.on("change:code", showCode);
  return () => {
    clearInterval(clock);
    document.removeEventListener("visibilitychange", report);
  };
}

export default { initialize };
