// An event's page shows results as they come in, but never while the organiser is in the middle of something.
import { on, onPage, visit } from "./live.js";

const EVERY = 4000;
const IN_USE = "body.busy, main .touched, main .alert.fresh, main select:focus";
const inUse = () => document.hidden || document.querySelector(IN_USE);

on("input", "[data-watch] ~ * form[method=post]", (_, form) => form.classList.add("touched"));

setInterval(async () => {
  const watched = document.querySelector("[data-watch]");
  if (!watched || inUse()) return;
  const answer = await fetch(watched.dataset.watch).catch(() => null);
  if (!answer?.ok || (await answer.json()) === watched.dataset.seen) return;
  if (watched.isConnected && !inUse()) visit(location.href);
}, EVERY);

// The choices for printing hold from round to round.
const printKey = (form) => `ruleloom-print:${form.elements.event.value}`;

on("change", "#event-print", (_, form) => {
  sessionStorage.setItem(printKey(form), new URLSearchParams(new FormData(form)));
});

onPage(() => {
  const form = document.getElementById("event-print");
  const saved = form && sessionStorage.getItem(printKey(form));
  if (!saved) return;
  const chosen = new URLSearchParams(saved);
  for (const tick of form.querySelectorAll("[type=checkbox]")) tick.checked = chosen.has(tick.name, tick.value);
  form.elements.paper.value = chosen.get("paper");
});
