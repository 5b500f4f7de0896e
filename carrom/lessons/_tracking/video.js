// A video that never leaves the browser: its picture, the marks that Python puts on it, and its
// frames, cut small, for Python to track. Only the browser can decode what its own phone filmed.

const AHEAD = 8; // frames that Python may be behind
const FRAMES_A_SECOND = 30; // at which a video is read, until frames are missed
const PATIENCE = 30; // seconds with no progress
const SVG = "http://www.w3.org/2000/svg";

const element = (tag, values) => Object.assign(document.createElement(tag), values);

// The time of the frame that would be drawn now, or NaN. Unlike a decoder, this works on plain HTTP.
function timeOnShow(video) {
  try {
    const frame = new VideoFrame(video);
    const { timestamp } = frame;
    frame.close();
    return timestamp / 1e6;
  } catch {
    return NaN;
  }
}

// To seek each frame would decode every one before it again, so the video is played, slowly.
function readFrames(video, shownAt, { box, size, gap, as_jpeg: asJpeg }, send) {
  const canvas = element("canvas", { width: size[0], height: size[1] });
  const context = canvas.getContext("2d", { willReadFrequently: true });
  context.imageSmoothingQuality = "high";
  let [last, usual, pace, retried] = [shownAt, Infinity, FRAMES_A_SECOND, null];
  let [behind, idle, isOver, isSeeking, isSlow, sending] = [0, 0, false, false, false, Promise.resolve()];

  // On a busy phone, the video moves on between the news of a frame and its drawing.
  const tellsTheTime = Math.abs(timeOnShow(video) - shownAt) < 0.0005;
  const hasMovedOn = (time) => (tellsTheTime ? timeOnShow(video) !== time : video.currentTime - time > 0.8 * usual);
  const draw = () => context.drawImage(video, box[0], box[1], box[2] - box[0], box[3] - box[1], 0, 0, ...size);

  function take(time) {
    const bytes = asJpeg
      ? new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", 0.9)).then((it) => it.arrayBuffer())
      : context.getImageData(0, 0, ...size).data.buffer;
    sending = sending.then(async () => send("frame", { time }, [await bytes])).catch(() => end("stalled"));
    [last, behind, idle] = [time, behind + 1, 0];
  }

  function playOrWait() {
    if (isOver || isSeeking || document.hidden || behind >= AHEAD) return video.pause();
    video.playbackRate = Math.min(Math.max(pace * (usual === Infinity ? 1 / 100 : usual), 0.1), 2);
    if (video.paused && !video.ended) video.play().catch(({ name }) => name === "AbortError" || end("stalled"));
  }

  function shown(told) {
    const time = tellsTheTime ? timeOnShow(video) : told;
    if (isOver || isSeeking || !(time >= last + gap)) return;
    if (time - last > 1.6 * usual && retried !== last) {
      // The browser has skipped a frame, unless the video has none there.
      [retried, pace, isSeeking] = [last, Math.max(0.85 * pace, 10), true];
      video.addEventListener("seeked", () => ((isSeeking = false), playOrWait()), { once: true });
      video.pause();
      video.currentTime = last + 0.001;
      return;
    }
    if (isSlow) video.pause();
    draw();
    if (hasMovedOn(time)) {
      [isSlow, pace] = [true, Math.max(0.85 * pace, 10)];
      return playOrWait();
    }
    usual = Math.min(time - last, 1.1 * usual);
    take(time);
    playOrWait();
  }

  const listening = new AbortController();
  const watch = setInterval(() => !document.hidden && ++idle > PATIENCE && end("stalled"), 1000);
  function end(how) {
    if (isOver) return;
    isOver = true;
    video.pause();
    listening.abort();
    clearInterval(watch);
    if (how) sending = sending.then(() => send(how));
  }

  const options = { signal: listening.signal };
  document.addEventListener("visibilitychange", playOrWait, options);
  video.addEventListener("ended", () => setTimeout(() => video.ended && end("ended"), 100), options);
  video.addEventListener("error", () => end("broken"), options);
  draw();
  take(shownAt);
  if (video.ended) end("ended");
  playOrWait();
  return { shown, end, took: () => (behind--, (idle = 0), playOrWait()) };
}

function drawMarks(svg, { lines = [] }) {
  svg.replaceChildren(
    ...lines.map(([kind, points]) => {
      const line = document.createElementNS(SVG, "polyline");
      line.setAttribute("class", `carrom-${kind}`);
      line.setAttribute("points", points.join(" "));
      return line;
    }),
  );
}

// A finger hides what it drags, so a lens shows that larger, out of its way.
function showLens(lens, video, x, y) {
  const [context, span] = [lens.getContext("2d"), Math.min(video.videoWidth, video.videoHeight) / 7];
  context.resetTransform();
  context.clearRect(0, 0, lens.width, lens.height);
  context.scale(lens.width / span, lens.width / span);
  context.drawImage(video, span / 2 - x, span / 2 - y);
  context.resetTransform();
  context.fillStyle = "#00e5ff";
  context.fillRect(0, lens.height / 2 - 1, lens.width, 2);
  context.fillRect(lens.width / 2 - 1, 0, 2, lens.height);
  const above = y > video.videoHeight * 0.3 ? -130 : 70;
  Object.assign(lens.style, { left: `${Math.min(Math.max(100 * x / video.videoWidth, 15), 85)}%`, top: `calc(${100 * y / video.videoHeight}% + ${above}px)` });
  lens.hidden = false;
}

export default () => {
  const video = element("video", { muted: true, playsInline: true, preload: "auto", disableRemotePlayback: true });
  const [svg, lens] = [document.createElementNS(SVG, "svg"), element("canvas", { width: 200, height: 200, hidden: true })];
  const [picture, handles] = [element("div", { className: "carrom-picture", tabIndex: 0, role: "group" }), []];
  const hint = element("p", { role: "status", hidden: true });
  picture.append(video, svg, lens);
  let [reading, run, shownAt, isKeyed] = [null, null, 0, false];

  function pixelAt({ clientX, clientY }) {
    const { left, top, width } = picture.getBoundingClientRect();
    return [clientX - left, clientY - top].map((it) => (it * video.videoWidth) / width);
  }

  // On a phone, the coin may be under the edge of the striker's handle.
  function isOnThePicture({ target, clientX, clientY }) {
    const { x, y, width } = target.getBoundingClientRect();
    return target === picture || (target.matches(".carrom-striker") && Math.hypot(clientX - x - width / 2, clientY - y - width / 2) > 13);
  }

  function put(handle, [x, y]) {
    handle.at = [[x, video.videoWidth], [y, video.videoHeight]].map(([it, most]) => Math.min(Math.max(it, -0.1 * most), 1.1 * most));
    Object.assign(handle.style, { left: `${(100 * handle.at[0]) / video.videoWidth}%`, top: `${(100 * handle.at[1]) / video.videoHeight}%` });
  }

  function newHandle(model, number) {
    const handle = picture.appendChild(element("button"));
    const report = () => model.send({ type: "move", handle: number, x: handle.at[0], y: handle.at[1] });
    handle.addEventListener("pointerdown", (event) => {
      handle.held = pixelAt(event).map((it, n) => handle.at[n] - it);
      handle.setPointerCapture(event.pointerId);
      showLens(lens, video, ...handle.at);
    });
    handle.addEventListener("pointermove", (event) => {
      if (!handle.held) return;
      put(handle, pixelAt(event).map((it, n) => it + handle.held[n]));
      showLens(lens, video, ...handle.at);
    });
    handle.addEventListener("lostpointercapture", () => ([handle.held, lens.hidden] = [null, true], report()));
    handle.addEventListener("keydown", (event) => {
      const way = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
      if (!way) return;
      event.preventDefault();
      event.stopPropagation();
      handle.held ??= [0, 0];
      put(handle, handle.at.map((it, n) => it + (way[n] * video.videoWidth) / (event.shiftKey ? 30 : 500)));
    });
    handle.addEventListener("keyup", ({ key }) => key.startsWith("Arrow") && ((handle.held = null), report()));
    return handle;
  }

  function draw(model) {
    const marks = model.get("marks");
    picture.hidden = hint.hidden = !marks.handles;
    hint.textContent = marks.hint ?? "";
    picture.ariaLabel = marks.label ?? "";
    drawMarks(svg, marks);
    for (const extra of handles.splice(marks.handles?.length ?? 0)) extra.remove();
    marks.handles?.forEach(([kind, ariaLabel, ...at], number) => {
      const handle = Object.assign((handles[number] ??= newHandle(model, number)), { className: `carrom-${kind}`, ariaLabel });
      if (!handle.held) put(handle, at);
    });
    if (isKeyed && handles.length > 4) handles.at(-1).focus(); // so that the arrows move the new mark
    isKeyed = false;
    const wanted = marks.time + 0.002; // or rounding might give the frame before
    if (!reading && marks.time >= 0 && Math.abs(video.currentTime - wanted) > 0.001) video.currentTime = wanted;
  }

  function stop() {
    reading?.end();
    [reading, run] = [null, null];
  }

  function open(model, file, name, isTheExample = false) {
    stop();
    URL.revokeObjectURL(video.src);
    const fail = (why) => model.send({ type: "refused", name, why });
    if (!video.requestVideoFrameCallback) return fail("browser");
    video.onerror = () => reading || fail("format");
    video.onloadeddata = () => {
      const [width, height, seconds] = [video.videoWidth, video.videoHeight, isFinite(video.duration) ? video.duration : 0];
      if (!width) return fail("format"); // only its sound can be decoded
      picture.style.setProperty("--shape", width / height);
      svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
      model.send({ type: "opened", name, width, height, seconds, is_the_example: isTheExample });
    };
    video.src = URL.createObjectURL(file);
    // iOS loads no picture until the video has been played.
    video.play().then(() => reading || video.pause(), () => {});
  }

  function watchFrames() {
    video.requestVideoFrameCallback?.((_, { mediaTime }) => {
      watchFrames();
      shownAt = mediaTime;
      reading?.shown(mediaTime);
    });
  }

  async function read(model, asked) {
    stop();
    run = asked.run;
    const send = (type, fields, buffers) => model.send({ type, run: asked.run, ...fields }, undefined, buffers);
    const pause = () => new Promise((resolve) => setTimeout(resolve, 100));
    for (let turns = 10 * PATIENCE; video.seeking && turns; turns--) await pause();
    await pause(); // for the frame to be shown
    if (run !== asked.run) return;
    if (video.seeking) return send("stalled");
    reading = readFrames(video, shownAt, asked, send);
  }

  function initialize({ model }) {
    watchFrames();
    model.on("change:marks", () => draw(model));
    model.on("msg:custom", (message, buffers) => {
      if (message.type === "example") open(model, new Blob(buffers, { type: "video/mp4" }), message.name, true);
      else if (message.type === "read") read(model, message);
      else if (message.type === "took") reading?.took();
      else if (message.type === "stop") stop(), draw(model);
    });
    const tap = ([x, y]) => model.send({ type: "tap", x, y });
    // A browser gives no click for a tap that comes soon after a drag.
    let pressed = null;
    picture.addEventListener("pointerdown", (event) => (pressed = !event.button && isOnThePicture(event) ? event : null));
    picture.addEventListener("pointerup", (event) => {
      if (pressed && Math.hypot(event.clientX - pressed.clientX, event.clientY - pressed.clientY) < 6) tap(pixelAt(pressed));
      pressed = null;
    });
    picture.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.target !== picture) return;
      event.stopPropagation();
      isKeyed = true;
      tap([video.videoWidth / 2, video.videoHeight / 2]);
    });
    if (model.get("marks").handles) model.send({ type: "gone" }); // the page has been loaded again
    return () => (stop(), URL.revokeObjectURL(video.src));
  }

  function render({ model, el }) {
    const button = element("button", { className: "jupyter-button carrom-primary", textContent: model.get("label") });
    const input = element("input", { type: "file", accept: "video/*", hidden: true });
    button.addEventListener("click", () => input.click());
    input.addEventListener("change", () => {
      if (input.files[0]) open(model, input.files[0], input.files[0].name);
      input.value = ""; // so that the same file can be opened again
    });
    el.append(button, input, hint, picture);
    draw(model);
  }

  return { initialize, render };
};
