// Plays Python's samples. There is one voice: a new sound cuts the last one short.

let audio;
let voice;

export function play(samples, rate) {
  // Browsers allow sound only after a tap or a key. Until then it is dropped, not queued.
  if (navigator.userActivation?.hasBeenActive === false || !samples.length) return;
  const wave = Float32Array.from(samples.toJs(), (sample) => sample / 32768);
  try {
    audio ??= new AudioContext();
    audio.resume().catch(() => {});
    const buffer = audio.createBuffer(1, wave.length, rate);
    buffer.copyToChannel(wave, 0);
    voice?.stop();
    voice = new AudioBufferSourceNode(audio, { buffer });
    voice.connect(audio.destination);
    voice.start();
  } catch (error) {
    console.warn(error); // No audio: play on, quietly.
  }
}
