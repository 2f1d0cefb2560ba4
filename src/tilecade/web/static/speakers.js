// Plays samples, as `web/browser.py` describes. A browser allows sound only after a touch or a key.

/** @typedef {import("pyodide/ffi").PyBuffer} PyBuffer */

const FADE_SECONDS = 0.2;
const FULL_SCALE = 32768;
/** @type {AudioContext | undefined} */
let context;
/** @type {AudioBuffer[]} */
const sounds = [];
/** @type {{number: number, gain: number, paused: boolean, offset: number} | undefined} */
let tune;
/** @type {{source: AudioBufferSourceNode, volume: GainNode, zero: number} | undefined} */
let playing;

/** @type {(context: AudioContext, number: number, gain: number, offset?: number) => NonNullable<typeof playing>} */
function start(context, number, gain, offset) {
  const loop = offset !== undefined;
  const source = new AudioBufferSourceNode(context, { buffer: sounds[number], loop });
  const volume = new GainNode(context, { gain });
  source.connect(volume).connect(context.destination);
  source.start(0, offset);
  return { source, volume, zero: context.currentTime - (offset ?? 0) };
}

function followTune() {
  if (!context || !tune) return;
  if (!tune.paused) {
    playing ??= start(context, tune.number, tune.gain, tune.offset);
    playing.volume.gain.value = tune.gain;
  } else if (playing) {
    tune.offset = (context.currentTime - playing.zero) % sounds[tune.number].duration;
    playing.source.stop();
    playing = undefined;
  }
}

export const speakers = {
  /** @type {(number: number, samples: PyBuffer, sampleRate: number) => void} */
  load(number, samples, sampleRate) {
    const view = samples.getBuffer("i16");
    const data = /** @type {Int16Array} */ (view.data);
    sounds[number] = new AudioBuffer({ length: data.length, sampleRate });
    const channel = sounds[number].getChannelData(0);
    for (let at = 0; at < data.length; at++) channel[at] = data[at] / FULL_SCALE;
    view.release();
  },
  /** @type {(number: number, gain: number) => void} */
  play(number, gain) {
    if (context?.state === "running") start(context, number, gain);
  },
  /** @type {(number: number, gain: number) => void} */
  loop(number, gain) {
    tune = { number, gain, paused: false, offset: 0 };
    followTune();
  },
  /** @type {(gain: number, paused: boolean) => void} */
  adjust(gain, paused) {
    if (tune) Object.assign(tune, { gain, paused });
    followTune();
  },
  stop() {
    if (context && playing) {
      playing.volume.gain.setTargetAtTime(0, context.currentTime, FADE_SECONDS / 4);
      playing.source.stop(context.currentTime + FADE_SECONDS);
    }
    tune = playing = undefined;
  },
};

export function watchForLeaveToSound() {
  const wake = () => {
    context ??= new AudioContext({ latencyHint: "interactive" });
    if (context.state !== "running") context.resume();
    followTune();
  };
  for (const kind of ["pointerup", "touchend", "keydown"]) addEventListener(kind, wake, true);
  document.addEventListener("visibilitychange", () =>
    document.hidden ? context?.suspend() : context?.resume(),
  );
}
