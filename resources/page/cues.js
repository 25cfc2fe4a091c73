// Runs one-off effects: a sound, text for a screen reader, a shake, sparks.

import { getAssetPath } from "./assets.js";
import { shakeCard } from "./cards.js";
import { createElement, findElement } from "./dom.js";

const PRELOADED_SOUNDS = ["shuffle", "deal", "play", "sweep", "call", "your_turn"];
const MAX_SOUND_DELAY_MS = 400; // a sound that takes longer to load is stale, and is dropped
const MAX_ANNOUNCEMENTS = 8;
const SPARK_COUNT = 28;

/** @type {AudioContext | null} */
let audio = null;
/** @type {Map<string, Promise<AudioBuffer>>} */
const sounds = new Map();

/** After a lock, an iPhone's context can stay silent while its `state` is "running". */
let isAudioStale = false;

function resumeAudio() {
  if (audio && audio.state !== "running") audio.resume().catch(() => {});
}

/** Browsers start audio only in a tap's handler. Replaces a stale context; decoded sounds stay valid. */
export function unlockAudio() {
  if (isAudioStale || !audio) {
    audio?.close().catch(() => {});
    audio = new AudioContext();
    isAudioStale = false;
  }
  resumeAudio();
}

document.addEventListener("visibilitychange", () => {
  if (document.hidden) isAudioStale = true;
  else resumeAudio(); // may succeed without a tap
});

/**
 * An iPhone's silent switch mutes every session type but "playback". That type also stops other audio, so a
 * muted page does not use it.
 * @param {number} volume
 */
function setAudioSessionType(volume) {
  const { audioSession } = /** @type {{ audioSession?: { type: string } }} */ (navigator);
  if (audioSession) audioSession.type = volume ? "playback" : "auto";
}

/** @param {AudioContext} context @param {string} name */
function loadSound(context, name) {
  const sound =
    sounds.get(name) ??
    fetch(getAssetPath(`sounds/${name}.wav`))
      .then((response) => response.arrayBuffer())
      .then((bytes) => context.decodeAudioData(bytes));
  sounds.set(name, sound);
  sound.catch(() => sounds.delete(name));
  return sound;
}

export function preloadSounds() {
  for (const name of PRELOADED_SOUNDS) if (audio && !sounds.has(name)) loadSound(audio, name);
}

/** @param {string} name @param {number} volume */
async function playSound(name, volume) {
  if (!volume || audio?.state !== "running") return;
  const requestedAt = performance.now();
  const buffer = await loadSound(audio, name).catch(() => null);
  if (!buffer || performance.now() - requestedAt > MAX_SOUND_DELAY_MS) return;
  const source = new AudioBufferSourceNode(audio, { buffer });
  source.connect(new GainNode(audio, { gain: volume })).connect(audio.destination);
  source.start();
}

/** @param {string} text */
function announceText(text) {
  const log = findElement("#announcements");
  log.append(createElement("p", {}, text));
  if (log.children.length > MAX_ANNOUNCEMENTS) log.firstChild?.remove();
}

/** @param {boolean} ours @param {number} seconds */
function showSparks(ours, seconds) {
  const { left, top, width, height } = findElement("#centre").getBoundingClientRect();
  const style = `left: ${left + width / 2}px; top: ${top + height / 2}px`;
  for (let count = 0; count < SPARK_COUNT; count++) {
    const spark = findElement("#sparks").appendChild(createElement(ours ? "i.us" : "i.them", { style }));
    const rotation = `rotate(${Math.random()}turn)`;
    const keyframes = {
      transform: [rotation, `${rotation} translateX(${6 + 9 * Math.random()}rem)`],
      opacity: [1, 1, 0],
    };
    spark.animate(keyframes, { duration: 1000 * seconds, easing: "ease-out" }).onfinish = () =>
      spark.remove();
  }
}

/** @param {import("./connection.js").Cue} cue @param {number} volume */
export function runCue(cue, volume) {
  setAudioSessionType(volume);
  if (cue.kind === "Sound") playSound(cue.name, volume);
  else if (cue.kind === "Announce") announceText(cue.text);
  else if (cue.kind === "ShakeCard") shakeCard(cue.card);
  else if (cue.kind === "Celebrate") showSparks(cue.ours, cue.seconds);
  else if (audio && volume) navigator.vibrate?.(60);
}
