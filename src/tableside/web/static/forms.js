// Sends the table's forms as moves.

import { cueOf, draftOf, fieldsFor, fieldsIn, fill, forgetDrafts, isOvertaken, keepDraft, restoreChoices } from "./drafts.js";
import { forgetSent, noteSent } from "./late.js";
import { isOff, narrow } from "./narrowing.js";
import { toast } from "./news.js";
import { DOUBLE_TAP_MS, hold } from "./thumb.js";

// Far above any field's own limit, and below the size at which the server would hang up.
const LARGEST_MOVE = 90_000;
// Arabic, Persian and full-width, as some phones' number pads type them.
const OTHER_DIGITS = /[\u0660-\u0669\u06f0-\u06f9\uff10-\uff19]/g;

const pickedCards = () => [...document.querySelectorAll("[data-card]:checked")];

function moveOf(form, submitter) {
  const { move, prompt, late, args = "{}" } = form.dataset;
  const sent = move && !form.closest(".late") ? { move, prompt, args: JSON.parse(args) } : JSON.parse(late);
  for (const field of form.elements) {
    if (isOff(field)) continue;
    if ("nonePicked" in field.dataset || (field.type === "checkbox" && field.checked && field.name)) {
      const [name, part] = field.name.split(".");
      const picked = ((part ? (sent.args[name] ??= {}) : sent.args)[part ?? name] ??= []);
      if (field.checked) picked.push(field.value);
      continue;
    }
    if ("picked" in field.dataset) {
      const cards = pickedCards().map((card) => card.value);
      if (cards.length || "needed" in field.dataset) sent.args[field.name] = cards;
      continue;
    }
    const chosen = field.type === "submit" ? field === submitter : !["radio", "checkbox"].includes(field.type) || field.checked;
    if (!field.name || !chosen) continue;
    if (field.value.trim() === "" && !field.required && !("erasable" in field.dataset)) continue;
    const [name, part] = field.name.split(".");
    const digits = field.value.trim().replace(OTHER_DIGITS, (digit) => digit.charCodeAt(0) % 16).replace(/^[–—−]/, "-");
    const whole = "number" in field.dataset && /^-?\d{1,9}$/.test(digits);
    const value = whole ? Number(digits) : (field.value.toWellFormed?.() ?? field.value);
    if (part) (sent.args[name] ??= {})[part] = value;
    else sent.args[name] = value;
  }
  Object.assign(sent.args, JSON.parse(submitter?.dataset.args ?? "{}"));
  return sent;
}

/** A button that is one of several choices says little without its form's heading. */
function labelOf(form, submitter) {
  const heading = submitter?.name && form.closest("details")?.querySelector("summary");
  return [heading, submitter?.querySelector("b") ?? submitter].filter(Boolean).map((part) => part.textContent.trim()).join(": ") || "a change";
}

function explain(form, reason) {
  const place = form.querySelector(".error");
  if (place) place.textContent = reason;
  if (reason && !(place && form.isConnected)) toast(reason);
}

export function forgetRefusals(within) {
  for (const place of within.querySelectorAll("form .error")) place.textContent = "";
}

function clear(form) {
  forgetDrafts(form);
  form.reset();
  restoreChoices();
  narrow();
  if (form.querySelector("[data-picked]")) for (const card of pickedCards()) card.checked = false;
}

function putAway(form) {
  clear(form);
  form.closest(".late")?.remove();
  const fold = form.closest("details");
  if (!("folds" in form.dataset) || !fold || fold.matches("[data-open], [data-stays]")) return;
  if (form.contains(document.activeElement)) fold.querySelector("summary").focus({ preventScroll: true });
  fold.open = false;
}

/** The move has been made. Whatever was typed after it was sent stays. */
function finish(form, typed) {
  const more = fieldsIn(form).flatMap((field) => {
    const sent = typed.find(({ key }) => key === field.dataset.draft)?.text ?? field.value;
    // In talk, it is the start of the next message.
    return field.value === sent ? [] : [[field, "runsOn" in field.dataset ? field.value.replace(sent, "") : field.value]];
  });
  (more.length ? clear : putAway)(form);
  for (const [field, text] of more) fill(field, text);
}

/** For a move that an earlier page sent. What was typed for it has been restored here as a draft. */
export function finishEarlier({ typed = [], undoable }, standsOn) {
  const forms = typed.flatMap(({ key }) => fieldsFor(key)).filter((field) => !field.closest("#feed")).map((field) => field.form);
  for (const form of new Set(forms)) finish(form, typed);
  for (const { key, text } of typed) if (draftOf(key) === text) keepDraft(key, "");
  if (undoable) noteSent(typed, standsOn);
}

export const holdTheDock = () => hold(document.getElementById("dock"), DOUBLE_TAP_MS);

export function sendFormsOver(link, onDone) {
  document.addEventListener("submit", (event) => {
    const form = event.target;
    if (!form.dataset.move && !form.dataset.late) return;
    event.preventDefault();
    const busy = form.ariaBusy === "true" && !("sendsItself" in form.dataset);
    if (busy && document.body.dataset.connected === "false") toast("The last one has yet to be sent. Try again once it has gone.");
    // A scene's button is apart from its form.
    const place = form.hidden ? event.submitter : form;
    if (busy || place.closest("[aria-disabled]")) return;
    const chosen = form.querySelector("select")?.selectedOptions[0].text;
    const question = place.dataset.confirm ?? form.dataset.confirm;
    if (question && !confirm([chosen, question].filter(Boolean).join("\n\n"))) return;
    const theirs = fieldsIn(form).find(isOvertaken)?.defaultValue;
    if (theirs && !confirm(`This has been changed since you began. Put yours in its place?\n\n${theirs}`)) return;

    const move = moveOf(form, event.submitter);
    const tooLong = new Blob([JSON.stringify(move)]).size > LARGEST_MOVE;
    explain(form, tooLong ? "That is far too long to send. Shorten it." : "");
    if (tooLong) return;

    const typed = fieldsIn(form).map((field) => ({ key: field.dataset.draft, text: field.value, cue: cueOf(field) }));
    const undoable = !form.closest("#talk");
    form.ariaBusy = "true";
    link.send(move, { label: labelOf(form, event.submitter), typed, undoable }, ({ error, late, stands_on }) => {
      form.ariaBusy = null;
      if (error) return late ? toast(error) : explain(form, error);
      forgetRefusals(document);
      if (undoable) noteSent(typed, stands_on);
      if (move.move === "withdraw") forgetSent(`moment-${move.args.moment}`);
      if (!("sendsItself" in form.dataset)) finish(form, typed);
      // A roll is often wanted again, but what real dice showed never is.
      if (move.move === "roll_dice") form.elements.roll.value ||= move.args.roll;
      if (place.closest("#dock")) holdTheDock();
      onDone(move, form);
    });
  });

  document.addEventListener("input", ({ target }) => forgetRefusals(target.form ?? document));
  document.addEventListener("change", ({ target }) => target.closest("[data-sends-itself]")?.requestSubmit());
  document.addEventListener("click", ({ target }) => target.matches("[data-discards]") && putAway(target.form));
  document.addEventListener("keydown", ({ target, key, ctrlKey, metaKey }) => {
    if (key === "Enter" && (ctrlKey || metaKey) && target.matches("textarea")) target.form.requestSubmit();
  });
}
