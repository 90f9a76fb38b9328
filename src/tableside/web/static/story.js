// The story page, whose forms are plain posts.

import { forgetDrafts } from "./drafts.js";
import { forgetSent } from "./late.js";
import { forThisTab } from "./storage.js";

// A post is answered by a new page, so only that page can tell that a draft has been saved.
const saved = !document.querySelector("main > .error") && forThisTab.read("saving");
forThisTab.write("saving", "");
const editor = saved && document.querySelector(`[data-key="${saved}"]`);
if (editor) {
  forgetDrafts(editor);
  forgetSent(editor.querySelector("textarea").dataset.draft);
  for (const form of editor.querySelectorAll("form")) form.reset();
  editor.open = false;
}

document.addEventListener("submit", (event) => {
  const { confirm: question } = event.target.dataset;
  if (question && !confirm(question)) event.preventDefault();
  else forThisTab.write("saving", event.target.closest("details").dataset.key);
});
