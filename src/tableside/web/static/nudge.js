// A chime and a buzz when the table starts to wait for me, for those who want them.

import { play, wake } from "./sounds.js";
import { lasting } from "./storage.js";

const choice = document.getElementById("nudge");
let wasMyTurn = true;

choice.checked = lasting.read("nudge") === "on";
// No browser on an iPhone can.
document.getElementById("buzz").hidden = !navigator.vibrate;

function chime() {
  navigator.vibrate?.([60, 60, 60]);
  play("chime");
}

document.addEventListener("click", () => choice.checked && wake());

choice.addEventListener("change", async () => {
  lasting.write("nudge", choice.checked ? "on" : "off");
  if (choice.checked) await wake().then(chime);
});

/** Someone who has just moved is looking already. */
export function nudge(myTurn, hasJustMoved) {
  if (myTurn && !wasMyTurn && !hasJustMoved && choice.checked) chime();
  wasMyTurn = myTurn;
}
