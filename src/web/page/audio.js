import { byId, data } from "./dom.js";
/** @import { View } from "./types.js" */

const silenceKey = "faden/silent";
const musicPlayer = Object.assign(new Audio(), { loop: true });
let musicPath = "";
let soundCue = 0;
let isSilent = false;
let mayBeHeard = false;

/**
 * A browser may refuse, or lack the format. The story is told in words either way.
 * @param {HTMLAudioElement} audio
 */
const tryToPlay = (audio) => audio.play().catch(() => {});

/** @param {View} view */
export function playAudio({ audio: { music, sounds, cue } }) {
  if (!mayBeHeard || !data.sounds) return;
  const wanted = isSilent ? "" : music;
  if (wanted !== musicPath) {
    musicPath = wanted;
    musicPlayer.pause();
    if (wanted) tryToPlay(Object.assign(musicPlayer, { src: data.sounds[wanted] }));
  }
  if (sounds.length === 0 || cue === soundCue) return;
  soundCue = cue;
  for (const path of isSilent ? [] : sounds) tryToPlay(new Audio(data.sounds[path]));
}

export function switchSound() {
  isSilent = !isSilent;
  byId("sound").ariaPressed = String(!isSilent);
  try {
    localStorage.setItem(silenceKey, String(isSilent));
  } catch {
    // It then holds until the page is left.
  }
}

/** @param {() => View} current */
export function listenForSound(current) {
  if (Object.keys(data.sounds ?? {}).length === 0) return;
  try {
    isSilent = localStorage.getItem(silenceKey) === "true";
  } catch {
    // Forbidden storage has kept nothing.
  }
  Object.assign(byId("sound"), { hidden: false, ariaPressed: String(!isSilent) });
  // These come after the game has dealt with the input, the switch included.
  for (const type of ["click", "keyup"]) {
    addEventListener(type, () => {
      mayBeHeard = true;
      playAudio(current());
    });
  }
}
