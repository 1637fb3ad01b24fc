// Previews are slow to typeset, so they load after the page. One request runs at a time; only the newest waits.
import { debounce, element, on, onPage, query } from "./live.js";

let pending = null;
let working = false;
let cached = {};
let sketched = false; // since the last preview was asked for, which is then out of date

export async function preview(url, body) {
  pending = { url, body };
  sketched = false;
  document.querySelector("[data-preview]")?.setAttribute("aria-busy", "true");
  if (working) return;
  working = true;
  let shown;
  while (pending) {
    const current = pending;
    pending = null;
    shown = await draw(current);
  }
  working = false;
  if (!sketched) show(shown);
}

// Shows a page that the browser lays out itself. It loads unseen, so that the panel does not flicker.
export function sketch(url) {
  const panel = document.querySelector("[data-preview]");
  if (!panel) return;
  sketched = true;
  panel.querySelector(".sketch.loading")?.remove();
  const frame = element("iframe", { className: "sketch loading", src: url, tabIndex: -1, ariaHidden: "true" });
  frame.addEventListener("load", () => {
    for (const old of panel.querySelectorAll(".sketch:not(.loading)")) old.remove();
    frame.classList.remove("loading");
  });
  panel.append(frame);
}

async function draw({ url, body }) {
  const response = await fetch(url, { method: body ? "POST" : "GET", body, headers: { "X-Live": "1" } }).catch(() =>
    null
  );
  if (response?.ok) {
    const nodes = [...new DOMParser().parseFromString(await response.text(), "text/html").body.children];
    if (!body) cached = { url, nodes }; // what was posted is a draft, which may be discarded
    return nodes;
  }
  const problems = (await response?.json().catch(() => null))?.problems ?? [document.body.dataset.offline];
  return [element("div", { className: "alert", role: "alert" }, ...problems.map((line) => element("p", {}, line)))];
}

function show(nodes) {
  const panel = document.querySelector("[data-preview]");
  panel?.replaceChildren(...nodes);
  panel?.removeAttribute("aria-busy");
}

onPage(() => {
  const url = document.querySelector("[data-preview]")?.dataset.preview;
  sketched = false;
  if (url && url === cached.url && !working) show(cached.nodes);
  else if (url) preview(url);
});

on("click", ".zoom", (_, button) => button.parentElement.classList.toggle("large"));

// A field that is being typed in redraws just the parts of the page that depend on it.
on(
  "input",
  "[data-quiet]",
  debounce(150, async (_, field) => {
    const url = `${location.pathname}?${query(field.form)}`;
    const response = field.validity.valid && (await fetch(url).catch(() => null));
    if (!response?.ok) return;
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    if (!field.isConnected || !url.endsWith(`?${query(field.form)}`)) return; // overtaken by a later change
    for (const part of [`#${field.dataset.quiet}`, ".tabs", ".tongues", "#browser-pages"]) {
      document.querySelector(part)?.replaceWith(page.querySelector(part));
    }
    const panel = document.querySelector("[data-preview]");
    const wanted = page.querySelector("[data-preview]")?.dataset.preview;
    if (panel && panel.dataset.preview !== wanted) preview(panel.dataset.preview = wanted);
    history.replaceState(null, "", url);
  }),
);
