// Keeps the screen on by playing a silent video: plain http is not a secure context, so it has no Wake Lock.

import { WAKE_VIDEO_URL } from "./wake_video.js";

const REWIND_SECONDS = 1; // WebKit lets the screen sleep during a video that has `loop`

const video = document.createElement("video");
video.playsInline = true;
video.addEventListener("timeupdate", () => {
  if (video.currentTime > REWIND_SECONDS) video.currentTime = 0;
});

let isRequested = false;

/** A browser may refuse to play outside a tap's handler, so each tap tries again. */
function syncPlayback() {
  if (!isRequested || document.hidden) {
    video.pause();
  } else if (video.paused) {
    if (!video.src) video.src = WAKE_VIDEO_URL;
    video.play().catch(() => {});
  }
}

/** @param {boolean} shouldKeepAwake */
export function setKeepAwake(shouldKeepAwake) {
  isRequested = shouldKeepAwake;
  syncPlayback();
}

document.addEventListener("click", syncPlayback);
document.addEventListener("visibilitychange", syncPlayback);
