// A chime and a buzz when the table starts to wait for me, for those who want them.

import { lasting } from "./storage.js";

const choice = document.getElementById("nudge");
let audio;
let wasMyTurn = true;

choice.checked = lasting.read("nudge") === "on";
// No browser on an iPhone can.
document.getElementById("buzz").hidden = !navigator.vibrate;

function chime() {
  navigator.vibrate?.([60, 60, 60]);
  if (audio?.state !== "running") return;
  [660, 880].forEach((frequency, n) => {
    const [tone, level, start] = [new OscillatorNode(audio, { frequency }), new GainNode(audio), audio.currentTime + n * 0.12];
    level.gain.setValueAtTime(0.15, start).exponentialRampToValueAtTime(0.001, start + 0.3);
    tone.connect(level).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.3);
  });
}

// A browser makes no sound until the person has touched the page.
const wake = () => choice.checked && (audio ??= new AudioContext()).resume();
document.addEventListener("click", wake);

choice.addEventListener("change", async () => {
  if (await wake() !== false) chime();
  lasting.write("nudge", choice.checked ? "on" : "off");
});

/** Someone who has just moved is looking already. */
export function nudge(myTurn, hasJustMoved) {
  if (myTurn && !wasMyTurn && !hasJustMoved && choice.checked) chime();
  wasMyTurn = myTurn;
}
