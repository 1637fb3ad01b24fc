// A form marked `data-autosave` saves each change by itself, in turn with the page's other saves. The form is never
// redrawn, so that no tap or keystroke can be lost. Only the elements marked `data-part` are brought up to date.
import { element, handsOff, inTurn, on, onPage, parsePage, request, visit } from "./live.js";

const TYPING_MS = 700;
const changes = new WeakMap(); // by form: the names of the fields that are not saved yet
const outdated = new Map(); // by a stamp that a save replaced: the form that has the latest
const waitingButtons = new Set();
let typing = null; // the form whose save waits for a pause
let timer;
let latest = Promise.resolve(true);

const pending = (form) => changes.get(form) ?? changes.set(form, new Set()).get(form);

/** Set a field, which is added if the form lacks it, and save it. */
export function change(form, name, value) {
  const field = form.elements[name] ?? form.appendChild(element("input", { type: "hidden", name }));
  field.value = value;
  pending(form).add(name);
  save(form);
}

function save(form) {
  clearTimeout(timer);
  typing = null;
  form.classList.add("saving-now");
  latest = inTurn(() => send(form));
}

/** Send all that has changed by now. What is refused stays, and is sent again with the next change. */
async function send(form) {
  const names = [...pending(form)];
  pending(form).clear();
  const stamp = form.elements.stamp.value;
  const body = new URLSearchParams([["stamp", stamp], ...names.map((name) => [name, form.elements[name].value])]);
  if (form.elements.anyway?.checked) body.set("anyway", "1");
  const response = names.length ? await request(form.getAttribute("action"), { method: "POST", body }, form) : null;
  if (response) await catchUp(form, parsePage(await response.text()), stamp);
  else if (names.length) showRefusal(form, names);
  if (!pending(form).size) form.classList.remove("saving-now");
  return !form.classList.contains("unsaved");
}

function showRefusal(form, names) {
  for (const name of names) pending(form).add(name);
  form.classList.add("unsaved");
  const alert = form.querySelector(".alert.fresh");
  const warning = form.querySelector("#in-use");
  if (!form.isConnected) document.querySelector("main").prepend(alert);
  else if (warning && !form.querySelector("[aria-invalid]")) {
    warning.hidden = false;
    warning.firstElementChild.after(alert);
  }
  (warning?.contains(alert) ? warning : alert).scrollIntoView({ block: "nearest" });
}

async function catchUp(form, page, before) {
  outdated.set(before, form);
  form.elements.stamp.value = page.querySelector("[data-autosave]").elements.stamp.value;
  form.classList.remove("unsaved");
  form.querySelector(".alert.fresh")?.remove();
  if (!form.isConnected) return renewStamp();
  if (pending(form).size) return; // the next save brings a later page
  for (const field of form.querySelectorAll("[aria-invalid]")) {
    field.ariaInvalid = page.getElementById(field.id)?.ariaInvalid ?? null;
    if (!field.ariaInvalid) field.closest(".ask, .field")?.querySelector(".bad")?.remove();
  }
  await handsOff();
  if (!form.isConnected) return;
  for (const part of document.querySelectorAll("[data-part]")) part.replaceWith(page.getElementById(part.id) ?? part);
  form.dispatchEvent(new CustomEvent("saved", { bubbles: true, detail: page }));
}

/** A page that was drawn just before the last page's final save has the stamp that this save replaced. */
function renewStamp() {
  const stamp = document.querySelector("[data-autosave]")?.elements.stamp;
  if (outdated.has(stamp?.value)) stamp.value = outdated.get(stamp.value).elements.stamp.value;
  outdated.clear();
}
onPage(renewStamp);

on("input", "[data-autosave] [name^='cell:']", (event, field) => {
  pending(field.form).add(field.name);
  if (!event.isTrusted) return save(field.form); // a button filled it in
  clearTimeout(timer);
  field.form.classList.add("saving-now");
  typing = field.form;
  if (!event.isComposing) timer = setTimeout(save, TYPING_MS, field.form);
});
on("change", "[data-autosave] :is([name^='cell:'], [name=anyway])", (_, field) => save(field.form));

/** Resolves, once the saves so far have ended, to whether they were taken. */
export function allSaved() {
  if (typing) save(typing);
  return latest;
}

/** Follow a link once all is saved. If that fails, stay, so that the reason is seen. */
export async function leave(url) {
  const form = document.querySelector("[data-autosave]");
  const wasRefused = form.classList.contains("unsaved");
  if (wasRefused) save(form);
  if (await allSaved() || wasRefused) await visit(url);
}

addEventListener("click", (event) => {
  const link = event.target.closest?.("a[data-live]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || !document.querySelector(".saving-now")) return;
  event.preventDefault();
  leave(link.href);
}, true);
// A button that is pressed during a save waits for the stamp that the save brings.
addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (event.defaultPrevented || !form.matches(".saving-now:not(.unsaved)")) return;
  event.preventDefault();
  if (waitingButtons.has(submitter)) return; // a double tap
  waitingButtons.add(submitter);
  while (form.matches(".saving-now:not(.unsaved)")) {
    save(form);
    await latest;
  }
  waitingButtons.delete(submitter);
  form.requestSubmit(submitter);
}, true);
addEventListener("beforeunload", (event) => {
  if (document.querySelector(".saving-now")) event.preventDefault();
});
addEventListener("online", () => document.querySelectorAll("[data-autosave].unsaved").forEach(save));
