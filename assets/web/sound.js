// Plays Python's samples. There is one voice: a new sound cuts the last one short.

const LINGER_MILLISECONDS = 10_000; // An open device is fed silence, which costs power.

let audio;
let voice;
let resting;

export function connect() {
  try {
    audio = new AudioContext(); // Now, since it is slow enough to delay a tap.
  } catch (error) {
    console.warn(error); // No audio: play on, quietly.
    return;
  }
  // Some browsers let sound start only during a tap or a key.
  for (const kind of ["pointerup", "keydown"]) addEventListener(kind, wake, true);
}

function wake() {
  if (audio.state !== "running") audio.resume().catch(() => {});
  clearTimeout(resting);
  resting = setTimeout(() => (voice ? wake() : audio.suspend()), LINGER_MILLISECONDS);
}

export function play(samples, rate) {
  // Before the first tap a sound would be kept waiting, and come out of turn.
  if (!audio || navigator.userActivation?.hasBeenActive === false || !samples.length) return;
  const buffer = audio.createBuffer(1, samples.length, rate);
  buffer.copyToChannel(new Float32Array(samples.toJs()).map((sample) => sample / 32768), 0);
  voice?.stop();
  const source = (voice = new AudioBufferSourceNode(audio, { buffer }));
  source.onended = () => {
    if (voice === source) voice = null;
  };
  source.connect(audio.destination);
  source.start();
  wake();
}
