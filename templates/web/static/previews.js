// Pages take a moment to set, so they arrive after the rest. One is asked for at a time, and only the latest.
import { element, later, on, onPage, query } from "./live.js";

let wanted = null;
let working = false;
let last = {};

export async function preview(url, body) {
  wanted = { url, body };
  document.querySelector("[data-preview]")?.setAttribute("aria-busy", "true");
  if (working) return;
  working = true;
  let shown;
  while (wanted) {
    const asked = wanted;
    wanted = null;
    shown = await draw(asked);
  }
  working = false;
  show(shown);
}

async function draw({ url, body }) {
  const response = await fetch(url, { method: body ? "POST" : "GET", body, headers: { "X-Live": "1" } }).catch(() => null);
  if (response?.ok) {
    last = { url, nodes: [...new DOMParser().parseFromString(await response.text(), "text/html").body.children] };
    return last.nodes;
  }
  const problems = (await response?.json().catch(() => null))?.problems ?? [document.body.dataset.offline];
  return [element("div", { className: "alert", role: "alert" }, ...problems.map((line) => element("p", {}, line)))];
}

function show(nodes) {
  const desk = document.querySelector("[data-preview]");
  desk?.replaceChildren(...nodes);
  desk?.removeAttribute("aria-busy");
}

onPage(() => {
  const url = document.querySelector("[data-preview]")?.dataset.preview;
  if (url && url === last.url && !working) show(last.nodes);
  else if (url) preview(url);
});

on("click", ".zoom", (_, button) => button.parentElement.classList.toggle("large"));

// A number that is being typed redraws just the part of the page that depends on it.
on("input", "[data-quiet]", later(150, async (_, field) => {
  const url = `${location.pathname}?${query(field.form)}`;
  const response = field.validity.valid && (await fetch(url).catch(() => null));
  if (!response?.ok || !field.isConnected) return;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  for (const part of [`#${field.dataset.quiet}`, ".tabs", ".tongues"]) {
    document.querySelector(part).replaceWith(page.querySelector(part));
  }
  history.replaceState(null, "", url);
}));
