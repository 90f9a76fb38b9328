// The story page, whose forms are plain posts.

import { cueOf, fieldsFor, forgetDrafts } from "./drafts.js";
import { forgetSent, noteSent } from "./late.js";
import "./posts.js";

// A post is answered by a new page, so only that page can tell that a draft has been saved.
const address = new URL(location);
const standsOn = address.searchParams.get("saved");
const key = location.hash.slice(1);
for (const field of standsOn ? fieldsFor(key) : []) {
  forgetDrafts(field.form);
  field.form.reset();
  field.closest("details").open = false;
  if (field.value) noteSent([{ key, text: field.value, cue: cueOf(field) }], Number(standsOn));
  else forgetSent(key);
}
address.searchParams.delete("saved");
history.replaceState(null, "", address);
