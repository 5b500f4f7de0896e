// Plays Python's films on the pieces' canvas, by the browser's clock: a slow device drops frames,
// and the stroke keeps its length. A track is a sprite and its keys, [time, x, y, scale, opacity].

function keyAt(keys, time) {
  const next = keys.findIndex((key) => key[0] > time);
  if (next <= 0) return keys.at(next);
  const [before, after] = [keys[next - 1], keys[next]];
  const share = (time - before[0]) / (after[0] - before[0]);
  return before.map((value, i) => value + (after[i] - value) * share);
}

async function initialize({ model }) {
  const find = (id) => model.widget_manager.get_model(id);
  const layer = await find(model.get("canvas"));
  const sprites = {};
  for (const [kind, id] of Object.entries(model.get("sprites"))) sprites[kind] = await find(id);
  let frame, alarm;

  function draw(film, time) {
    const { ctx, canvas } = layer;
    const scale = canvas.width / (2 * model.get("extent"));
    ctx.save();
    ctx.resetTransform();
    ctx.clearRect(0, 0, canvas.width, canvas.height);
    for (const [kind, keys] of film.tracks) {
      const [, x, y, size, opacity] = keyAt(keys, time);
      const reach = film.reach[kind] * size * scale;
      const [left, top] = [canvas.width / 2 + x * scale - reach, canvas.width / 2 - y * scale - reach];
      ctx.globalAlpha = opacity;
      ctx.drawImage(sprites[kind].canvas, left, top, 2 * reach, 2 * reach);
    }
    ctx.restore();
    layer.syncViews();
  }

  function stop() {
    cancelAnimationFrame(frame);
    clearTimeout(alarm);
  }

  function play(film) {
    const start = performance.now();
    const still = film.decorative && matchMedia("(prefers-reduced-motion: reduce)").matches;
    function tick() {
      draw(film, still ? film.seconds : (performance.now() - start) / 1000);
      frame = requestAnimationFrame(tick);
    }
    tick();
    // A hidden tab gets no frames, but its timers still run.
    alarm = setTimeout(() => {
      stop();
      draw(film, film.seconds);
      model.send({ type: "ended", film: film.film });
    }, film.seconds * 1000);
  }

  model.on("msg:custom", (message) => {
    stop();
    if (message.type === "play") play(message);
  });
  return stop;
}

export default { initialize };
