// Synthesises an animation's sounds, each [time, kind, loudness]. There are no sound files to fetch.

// A voice is a few decaying partials, each [hertz, level, seconds, delay].
const VOICES = {
  hit: [[1900, 0.5, 0.035], [3100, 0.3, 0.025], [4700, 0.15, 0.015], [820, 0.25, 0.04]],
  cushion: [[190, 0.7, 0.1], [410, 0.4, 0.06], [950, 0.2, 0.03]],
  pocket: [[130, 0.7, 0.2], [260, 0.3, 0.12], [620, 0.25, 0.05, 0.07], [480, 0.15, 0.05, 0.15]],
  place: [[700, 0.4, 0.04], [260, 0.4, 0.06]],
  won: [523, 659, 784, 1047].map((hertz, i) => [hertz, 0.25, 0.7, 0.11 * i]),
  lost: [392, 330, 262].map((hertz, i) => [hertz, 0.22, 0.6, 0.16 * i]),
};

function synthesise(partials, sampleRate) {
  const seconds = Math.max(...partials.map(([, , lasts, delay = 0]) => delay + 2 * lasts));
  const buffer = new AudioBuffer({ length: Math.ceil(seconds * sampleRate), sampleRate });
  const samples = buffer.getChannelData(0);
  for (const [hertz, level, lasts, delay = 0] of partials) {
    const first = Math.ceil(delay * sampleRate);
    for (let i = first; i < samples.length; i++) {
      const time = (i - first) / sampleRate;
      samples[i] += level * Math.exp((-4 * time) / lasts) * Math.sin(2 * Math.PI * hertz * time);
    }
  }
  return buffer;
}

function initialize({ model }) {
  let audio = null;
  let bus = null;
  const voices = {};

  // Browsers allow sound only after a touch or a key.
  function wake() {
    if (model.get("muted") || !window.AudioContext) return;
    audio ??= new AudioContext();
    if (audio.state !== "running") audio.resume();
  }

  function stop() {
    bus?.disconnect();
    bus = null;
  }

  function play(sounds) {
    if (model.get("muted") || audio?.state !== "running" || document.hidden) return;
    if (!bus) {
      bus = new DynamicsCompressorNode(audio); // a break would otherwise clip
      bus.connect(audio.destination);
    }
    const now = audio.currentTime;
    for (const [time, kind, loudness] of sounds) {
      const buffer = (voices[kind] ??= synthesise(VOICES[kind], 22050));
      const playbackRate = kind === "hit" ? 0.94 + 0.12 * Math.random() : 1;
      const source = new AudioBufferSourceNode(audio, { buffer, playbackRate });
      source.connect(new GainNode(audio, { gain: loudness })).connect(bus);
      source.start(now + time);
    }
  }

  const listening = new AbortController();
  // iOS does not count a drag, so any later tap must do as well.
  for (const type of ["pointerdown", "pointerup", "touchend", "click", "keydown"]) {
    const inGame = (event) => event.target.closest?.(".carrom") && wake();
    document.addEventListener(type, inGame, { capture: true, signal: listening.signal });
  }
  model.on("change:muted", () => (model.get("muted") ? stop() : wake()));
  model.on("msg:custom", (message) => (message.type === "play" ? play(message.sounds) : stop()));
  return () => {
    listening.abort();
    audio?.close();
  };
}

export default { initialize };
