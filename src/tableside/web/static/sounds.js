// Every sound is made here, from tones and noise.

let audio;

/** A browser makes no sound until the person has touched the page. */
export const wake = () => (audio ??= new AudioContext()).resume();
export const isAwake = () => audio?.state === "running";

function fade(source, { at = 0, lasts, loud }) {
  const [level, start] = [new GainNode(audio), audio.currentTime + at];
  level.gain.setValueAtTime(loud, start).exponentialRampToValueAtTime(0.001, start + lasts);
  level.connect(audio.destination);
  source.start(start);
  source.stop(start + lasts);
  return [level, start];
}

function tone(frequency, { to = frequency, type = "sine", ...how }) {
  const source = new OscillatorNode(audio, { type, frequency });
  const [level, start] = fade(source, how);
  source.frequency.setValueAtTime(frequency, start).exponentialRampToValueAtTime(to, start + how.lasts);
  source.connect(level);
}

function noise(frequency, { to = frequency, type = "bandpass", ...how }) {
  const buffer = new AudioBuffer({ length: Math.ceil(audio.sampleRate * how.lasts), sampleRate: audio.sampleRate });
  buffer.copyToChannel(buffer.getChannelData(0).map(() => 2 * Math.random() - 1), 0);
  const [source, filter] = [new AudioBufferSourceNode(audio, { buffer }), new BiquadFilterNode(audio, { type })];
  const [level, start] = fade(source, how);
  filter.frequency.setValueAtTime(frequency, start).exponentialRampToValueAtTime(to, start + how.lasts);
  source.connect(filter).connect(level);
}

const tune = (notes, gap, how) => notes.forEach((note, n) => tone(note, { ...how, at: n * gap, lasts: how.lasts * (n + 1 < notes.length ? 1 : 2.5) }));

function thud(at, loud, lasts) {
  tone(150, { at, to: 40, lasts, loud });
  noise(900, { at, to: 120, type: "lowpass", lasts: lasts / 2, loud });
}

const SOUNDS = {
  tick: () => tone(520, { type: "triangle", lasts: 0.09, loud: 0.15 }),
  card: () => noise(2600, { to: 1100, lasts: 0.09, loud: 0.5 }),
  die: () => [0, 0.07, 0.12].forEach((at, n) => noise(1500 + 400 * n, { at, lasts: 0.04, loud: 0.7 - 0.2 * n })),
  chime: () => tune([660, 880], 0.12, { lasts: 0.25, loud: 0.15 }),
  knock: () => [0, 0.22, 0.44].forEach((at) => thud(at, 0.45, 0.16)),
  slam: () => [thud(0, 0.6, 0.9), [0.14, 0.2, 0.29].forEach((at) => noise(3200, { at, lasts: 0.05, loud: 0.2 }))],
  whoosh: () => noise(300, { to: 3000, lasts: 1.1, loud: 0.6 }),
  toll: () => [1, 2, 2.4, 3, 4.2].forEach((partial) => tone(130 * partial, { lasts: 3.5 / Math.sqrt(partial), loud: 0.22 / partial })),
  win: () => tune([523, 659, 784], 0.09, { type: "triangle", lasts: 0.2, loud: 0.22 }),
  lose: () => tune([311, 294, 277, 247], 0.2, { type: "sawtooth", lasts: 0.24, loud: 0.07 }),
  fanfare: () => tune([392, 523, 659, 784, 659, 784, 1047], 0.12, { type: "square", lasts: 0.3, loud: 0.06 }),
};

export const play = (name) => isAwake() && SOUNDS[name]?.();
