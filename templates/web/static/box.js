// Entering a component: its values are buttons that fill in a field.
import { allSaved, leave } from "./autosave.js";
import { on, onPage } from "./live.js";
import "./laying.js";
import "./painter.js";
import "./route.js";

const NOTHING = "-";

/** Split a list into its items. A value that has a button may hold spaces. */
function itemsOf(text, ask) {
  const values = [...ask.querySelectorAll("[data-value]")].map((button) => button.dataset.value);
  const [words, items] = [text.split(/[\s,;/、]+/).filter(Boolean), []];
  while (words.length) {
    const last = words.findLastIndex((_, at) => values.includes(words.slice(0, at + 1).join(" ")));
    items.push(words.splice(0, Math.max(last, 0) + 1).join(" "));
  }
  return items;
}

function fill(field, value) {
  field.value = value;
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

on("change", "[data-append]", (_, select) => {
  const field = select.previousElementSibling;
  const kept = select.value === NOTHING || field.value.trim() === NOTHING ? "" : field.value;
  fill(field, `${kept} ${select.value}`.trim());
  select.value = "";
});

on("click", "[data-confirm]", (event, button) => {
  if (!confirm(button.dataset.confirm)) event.preventDefault();
});

function showChosen(ask) {
  const field = ask.querySelector("input");
  const chosen = "many" in ask.dataset ? itemsOf(field.value, ask) : [field.value.trim()];
  for (const button of ask.querySelectorAll("[data-value]")) {
    button.ariaPressed = String(chosen.includes(button.dataset.value));
  }
  ask.classList.toggle("answered", Boolean(field.value.trim()));
}

// A second tap takes the value back, unless it is half of a double tap.
on("click", ".ask [data-value]", (event, button) => {
  const [ask, { value }] = [button.closest(".ask"), button.dataset];
  const field = ask.querySelector("input");
  const isChosen = button.ariaPressed === "true";
  if (isChosen && event.detail > 1) return;
  const keepsOthers = "many" in ask.dataset && value !== NOTHING;
  const others = keepsOthers ? itemsOf(field.value, ask).filter((item) => item !== value && item !== NOTHING) : [];
  fill(field, [...others, ...(isChosen ? [] : [value])].join(" "));
});
on("input", ".ask", (_, ask) => showChosen(ask));

let isFirstPage = true;
onPage(() => {
  document.querySelectorAll(".ask").forEach(showChosen);
  const tab = document.querySelector(".parts [aria-current]");
  tab?.parentElement.scrollTo(tab.offsetLeft - 60, 0);
  // On a phone, each further component takes the whole screen.
  if (!isFirstPage && matchMedia("(max-width: 56rem)").matches) document.querySelector(".component")?.scrollIntoView();
  isFirstPage = false;
});

// A value that no longer applies fades and keeps its place, so that no button moves under a finger.
on("saved", ".component", ({ detail: page }, form) => {
  for (const ask of form.querySelectorAll(".ask")) {
    const applies = !page.getElementById(ask.id)?.hidden || Boolean(ask.querySelector("input").value);
    ask.inert = !applies;
    if (applies) ask.hidden = false;
  }
});

// Which values apply is known only once the others are saved, so each likely value waits for those above it.
on("click", "#take-likely", async (_, button) => {
  const { form } = button;
  for (const ask of form.querySelectorAll(".ask[data-likely]")) {
    const field = ask.querySelector("input");
    if (!field.value && "conditional" in ask.dataset) await allSaved();
    if (!field.value && !ask.hidden && !ask.inert) fill(field, ask.dataset.likely);
  }
  await allSaved();
  const lacking = form.querySelector(".ask:not(.answered, [hidden], [inert])");
  if (lacking) lacking.scrollIntoView({ block: "center" });
  else if (form.isConnected) leave(form.querySelector("#next").href);
});
