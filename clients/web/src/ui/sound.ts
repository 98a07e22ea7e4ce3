// Sounds are synthesised, so there is nothing to download.
import { onReturn } from "../lib/lifecycle";
import { options } from "./options";

/** Each sound's pitches in hertz, played one after another, and how many seconds each rings. */
const SOUNDS = {
  move: { pitches: [340], ring: 0.07 },
  pass: { pitches: [587, 440, 587], ring: 0.2 },
  start: { pitches: [440, 659], ring: 0.3 },
  notice: { pitches: [784], ring: 0.2 },
  hurry: { pitches: [988, 988], ring: 0.08 },
  win: { pitches: [523, 659, 784, 1047], ring: 0.4 },
  end: { pitches: [523, 440, 349], ring: 0.4 },
};
const NOTE_GAP_S = 0.12;

type Sound = keyof typeof SOUNDS;

let audio: AudioContext | undefined;

/** iOS interrupts it for a call, an alarm or a locked screen, and does not always start it again. */
function resume(): void {
  if (options.value.sound && audio?.state !== "running") audio?.resume().catch(() => {});
}

/** Browsers keep a page silent until its audio is started from a tap or a key. */
export function enableSoundOnFirstGesture(): void {
  const enable = (event: Event): void => {
    if (!options.value.sound || !event.isTrusted || !window.AudioContext) return;
    if (!audio || audio.state === "closed") {
      audio = new AudioContext();
      audio.addEventListener("statechange", () => document.hidden || resume());
    }
    resume();
  };
  // iOS reports no click on what is not a control.
  for (const type of ["click", "touchend", "keyup"]) addEventListener(type, enable);
  onReturn(resume);
}

export function playSound(sound: Sound): void {
  resume();
  // Notes given to a suspended context would all sound at once when it resumes.
  if (!options.value.sound || audio?.state !== "running") return;
  const { pitches, ring } = SOUNDS[sound];
  for (const [index, frequency] of pitches.entries()) {
    const start = audio.currentTime + index * NOTE_GAP_S;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.22, start).exponentialRampToValueAtTime(0.001, start + ring);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + ring);
  }
}
