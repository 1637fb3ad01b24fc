// Forms and links marked `data-live` fetch their next page and swap it in, so that focus, scrolling and typing survive.
// A refusal is shown inside its form, which stays as the user left it.

const words = document.body.dataset;
const starters = [];
let latest = 0;
let posting = false;

/** Run `start` now, and again on each page that is swapped in. */
export function onPage(start) {
  starters.push(start);
  start();
}

export function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const target = event.target.closest?.(selector);
    if (target) handle(event, target);
  });
}

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function later(wait, work) {
  let timer;
  return (...values) => {
    clearTimeout(timer);
    timer = setTimeout(work, wait, ...values);
  };
}

export const composing = (event) => event.isComposing || event.keyCode === 229;

export function complain(form, problems, reload = false) {
  for (const old of document.querySelectorAll(".alert.fresh")) old.remove();
  const alert = element("div", { className: "alert fresh", role: "alert" });
  alert.append(...problems.map((problem) => element("p", {}, problem)));
  if (reload) alert.append(element("a", { href: location.href }, words.reload));
  (form ?? document.querySelector("main")).append(alert);
  alert.scrollIntoView({ block: "nearest" });
}

/** `cells` are the ends of the wrong fields' names, one for each problem. */
function pointAt(form, cells, problems) {
  const fields = [...form.querySelectorAll("[name^='cell:']")];
  for (const field of fields) field.ariaInvalid = cells.some((end) => field.name.endsWith(end)) ? "true" : null;
  const first = fields.find((field) => field.name.endsWith(cells[0]));
  first?.closest("details")?.setAttribute("open", "");
  first?.setCustomValidity(problems[0]);
  first?.reportValidity();
  first?.addEventListener("input", () => first.setCustomValidity(""), { once: true });
  first?.addEventListener("blur", () => first.setCustomValidity(""), { once: true });
}

/** The response, or null once the user has been told why there is none. */
export async function ask(url, options = {}, form = null) {
  let response;
  try {
    response = await fetch(url, { ...options, headers: { "X-Live": "1" } });
  } catch {
    complain(form, [words.offline]);
    return null;
  }
  if (response.ok) return response;
  const { problems, cells = [] } = await response.json().catch(() => ({ problems: [words.offline] }));
  if (response.status === 409 && form?.hasAttribute("data-catch-up")) {
    form.classList.remove("unsaved");
    await visit(location.href, {}, null, form.querySelector("input[data-keep]"));
    complain(document.getElementById(form.getAttribute("id")), problems);
  } else {
    complain(form, problems, response.status === 409);
    if (form && cells.length) pointAt(form, cells, problems);
  }
  return null;
}

function swap(html, url, kept) {
  const page = new DOMParser().parseFromString(html, "text/html");
  const main = document.querySelector("main");
  const moved = new URL(url).pathname !== location.pathname;
  const focused = main.contains(document.activeElement) ? document.activeElement : null;
  for (const details of moved ? [] : main.querySelectorAll("details[id]")) {
    const twin = page.getElementById(details.id);
    if (twin) twin.open = details.open;
  }
  main.replaceChildren(...page.querySelector("main").childNodes);
  document.querySelector(".jobs").replaceChildren(...page.querySelector(".jobs").childNodes);
  document.querySelector(".tongues").replaceChildren(...page.querySelector(".tongues").childNodes);
  document.title = page.title;
  history[moved ? "pushState" : "replaceState"](null, "", url);
  if (kept && document.getElementById(kept.id)) document.getElementById(kept.id).value = kept.value;
  if (moved) scrollTo(0, 0);
  for (const start of starters) start();
  const next = (focused?.id && document.getElementById(focused.id)) || main.querySelector("[data-focus]") || main;
  next.focus({ preventScroll: true });
  (main.querySelector("[data-reveal]") ?? (next.matches("[data-focus]") ? next : null))?.scrollIntoView({ block: "nearest" });
  document.getElementById("announcer").textContent = main.querySelector("[data-announce]")?.textContent ?? "";
}

async function save(response) {
  const header = response.headers.get("Content-Disposition");
  const wide = header.match(/filename\*=UTF-8''([^;]+)/);
  const name = wide ? decodeURIComponent(wide[1]) : header.match(/filename="?([^";]+)/)[1];
  const href = URL.createObjectURL(await response.blob());
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Work that has not been saved, apart from that in `form`. */
const unsaved = (form) => [...document.querySelectorAll(".unsaved")].some((one) => one !== form);

export async function visit(url, options = {}, form = null, kept = null) {
  if (unsaved(form) && !confirm(words.unsaved)) return;
  const mine = ++latest;
  document.body.classList.add("busy");
  try {
    const response = await ask(url, options, form);
    if (!response) return;
    if (response.headers.get("Content-Disposition")?.startsWith("attachment")) return await save(response);
    const html = await response.text();
    if (mine === latest) swap(html, response.url, kept);
  } finally {
    if (mine === latest) document.body.classList.remove("busy");
  }
}

export const query = (form, submitter) => new URLSearchParams(new FormData(form, submitter));

/** What is typed while a request is on its way belongs to the next one. */
function unsent(form) {
  const field = document.querySelector("[data-keep]");
  const sent = form.contains(field) ? field.value : "";
  return field && { id: field.id, get value() { return field.value.replace(sent, ""); } };
}

on("submit", "form[data-live]", async (event, form) => {
  if (event.defaultPrevented) return;
  event.preventDefault();
  const action = event.submitter?.getAttribute("formaction") ?? form.getAttribute("action") ?? location.pathname;
  if ((event.submitter?.getAttribute("formmethod") ?? form.getAttribute("method")) !== "post") {
    return visit(`${action}?${query(form, event.submitter)}`, {}, form);
  }
  if (posting) return; // a double tap
  const body = new FormData(form, event.submitter);
  const size = [...body.values()].reduce((sum, value) => sum + (value.size ?? value.length), 0);
  if (size > Number(words.limit)) return complain(form, [words.tooLarge]);
  posting = true;
  await visit(action, { method: "POST", body }, form, unsent(form)).finally(() => (posting = false));
});

on("click", "a[data-live]", (event, link) => {
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  visit(link.href);
});

on("change", "[data-refresh]", (_, field) => visit(`${location.pathname}?${query(field.form)}`, {}, field.form));

on("input", "form[data-guard]", (_, form) => form.classList.add("unsaved"));
addEventListener("beforeunload", (event) => unsaved() && event.preventDefault());
addEventListener("popstate", () => location.hash || location.reload());

// Enter that ends an input method's composition must not submit. Safari ends the composition before it sends the key.
let held = false;
addEventListener("compositionstart", () => (held = true), true);
addEventListener("compositionend", () => setTimeout(() => (held = false)), true);
addEventListener("focusout", () => (held = false), true);
addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || held || !composing(event)) return;
  held = true;
  setTimeout(() => (held = false), 50);
}, true);
addEventListener("submit", (event) => held && event.preventDefault(), true);
