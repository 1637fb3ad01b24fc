// Each entry is linted as it is typed and saved by itself. A save never replaces a field, so no keystroke is lost.
import { debounce, element, handsOff, inTurn, isComposing, on, onPage, parsePage, request } from "./live.js";
import { preview, sketch } from "./previews.js";

const FIELDS = ["text", "comment", "needs-work", "reviewed"];
const lastSent = new WeakMap(); // an entry is busy until the last of its saves is done

const isSwitch = (field) => field.type === "checkbox";
const valueOf = (field) => (isSwitch(field) ? field.checked : field.value);
const savedValueOf = (field) => (isSwitch(field) ? field.defaultChecked : field.defaultValue);
const isEdited = (field) => valueOf(field) !== savedValueOf(field);
const fieldsOf = (form) => FIELDS.map((name) => form.elements[name]);

const lint = debounce(250, async (form) => {
  const typed = form.elements.text.value;
  const response = await fetch(form.dataset.lint, { method: "POST", body: new FormData(form) }).catch(() => null);
  const problems = response?.ok ? await response.json() : null;
  if (problems && form.elements.text.value === typed) {
    form.querySelector(".lint").replaceChildren(...problems.map((problem) => element("li", {}, problem)));
  }
});

// The entry goes with the request even when it is saved, since it may print only on one edition's card.
const redraw = debounce(1500, (form) => {
  if (form.isConnected && document.querySelector("[data-preview]")) preview(form.dataset.card, new FormData(form));
});

const resketch = debounce(150, (form) => {
  if (form.isConnected) sketch(`${form.dataset.sketch}&text=${encodeURIComponent(form.elements.text.value)}`);
});

function showEdit(form) {
  form.classList.toggle("unsaved", form.ariaBusy === "true" || fieldsOf(form).some(isEdited));
}

function showText(form) {
  lint(form);
  if (!form.dataset.card) return;
  resketch(form);
  redraw(form);
}

function onEdit(event, form) {
  if (event.target.name === "text") form.elements.reviewed.checked = false; // a review was of the old words
  showEdit(form);
  if (event.target.name === "text" && !event.isComposing) showText(form);
}

on("input", "[data-entry]", onEdit);
on("compositionend", "[data-entry]", onEdit);

// Only the entry that is being worked on shows its buttons.
on("focusin", "[data-entry] textarea", (_, field) => {
  for (const other of document.querySelectorAll("[data-entry].active")) other.classList.remove("active");
  field.form.classList.add("active");
});

on("keydown", "[data-entry] textarea", (event, field) => {
  if (isComposing(event)) return;
  if (event.key === "Escape") {
    field.form.reset();
    showEdit(field.form);
    showText(field.form);
  } else if (event.key === "Enter" && !event.shiftKey) {
    event.preventDefault();
    if (!event.repeat) field.form.requestSubmit(field.form.elements[field.name === "text" ? "save" : "only-notes"]);
  }
});

on("change", "[data-entry] [type=checkbox]", (_, { form }) => form.requestSubmit(form.elements["only-notes"]));

function type(form, words, replaceAll) {
  const field = form.elements.text;
  if (replaceAll) field.select();
  field.setRangeText(words, field.selectionStart, field.selectionEnd, "end");
  field.focus();
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

on("click", "[data-entry] [data-mark]", (_, mark) => type(mark.closest("form"), mark.dataset.mark, false));
on("click", "[data-entry] [data-offer]", (_, button) => type(button.form, button.dataset.offer, true));

on("submit", "[data-entry]", (event, form) => {
  if (event.defaultPrevented) return;
  event.preventDefault();
  const body = new FormData(form, event.submitter);
  const sent = fieldsOf(form).map(valueOf);
  if (event.submitter?.name !== "only-notes") {
    const forms = [...document.querySelectorAll("[data-entry]")];
    forms[forms.indexOf(form) + 1]?.elements.text.focus(); // at once, as the next keystroke is for the next entry
    if (form.dataset.state !== "stale" && !form.matches(".unsaved, :has(.lint li)")) return;
  }
  form.ariaBusy = "true";
  showEdit(form);
  lastSent.set(form, body);
  inTurn(() => save(form, body, sent)).finally(() => {
    if (lastSent.get(form) === body) form.ariaBusy = null;
    showEdit(form);
  });
});

async function save(form, body, sent) {
  body.set("stamp", form.elements.stamp.value); // as the save before this one left it
  const response = await request(form.getAttribute("action"), { method: "POST", body }, form);
  if (!response) return;
  const page = parsePage(await response.text());
  await handsOff();
  if (!form.isConnected) return;
  const saved = page.querySelector("[data-entry]");
  const savedFields = fieldsOf(saved);
  for (const [index, field] of fieldsOf(form).entries()) {
    const value = valueOf(field) === sent[index] ? valueOf(savedFields[index]) : valueOf(field);
    field[isSwitch(field) ? "defaultChecked" : "defaultValue"] = valueOf(savedFields[index]);
    if (valueOf(field) !== value) field[isSwitch(field) ? "checked" : "value"] = value;
    field.disabled = savedFields[index].disabled;
  }
  form.dataset.state = saved.dataset.state;
  form.querySelector(".alert")?.remove();
  for (const part of page.querySelectorAll("[data-part]")) {
    (saved.contains(part) ? form : document).querySelector(`[data-part=${part.dataset.part}]`).replaceWith(part);
  }
}

// A preview is of the words that it was asked for, so it cannot be applied once they have been changed.
on("input", "#replace-what", () => document.getElementById("replacements")?.remove());

onPage(() => {
  document.querySelector("[data-entry]")?.classList.add("active");
  if (matchMedia("(max-width: 56rem)").matches) document.querySelector(".translating #card")?.removeAttribute("open");
});
