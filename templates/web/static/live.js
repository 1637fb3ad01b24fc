// Forms and links marked `data-live` fetch their next page and swap it in, so that focus, scrolling and typing survive.
// A refusal is shown inside its form, which stays as the user left it.

const texts = document.body.dataset; // translated by the server
const pageHandlers = [];
let latestVisit = 0;
let posting = false;

/** Run `start` now, and again on each page that is swapped in. */
export function onPage(start) {
  pageHandlers.push(start);
  start();
}

/** Handle an event on any element that matches `selector`, now or after a swap. */
export function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const target = event.target.closest?.(selector);
    if (target) handle(event, target);
  });
}

export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

export function debounce(wait, work) {
  let timer;
  return (...values) => {
    clearTimeout(timer);
    timer = setTimeout(work, wait, ...values);
  };
}

export const isComposing = (event) => event.isComposing || event.keyCode === 229;

export function showProblems(form, problems, reload = false) {
  for (const old of document.querySelectorAll(".alert.fresh")) old.remove();
  const alert = element("div", { className: "alert fresh", role: "alert" });
  alert.append(...problems.map((problem) => element("p", {}, problem)));
  if (reload) alert.append(element("a", { href: location.href }, texts.reload));
  (form ?? document.querySelector("main")).append(alert);
  alert.scrollIntoView({ block: "nearest" });
}

/** `cells` are the ends of the wrong fields' names, one for each problem. */
function markWrongFields(form, cells, problems) {
  const fields = [...form.querySelectorAll("[name^='cell:']")];
  for (const field of fields) field.ariaInvalid = cells.some((end) => field.name.endsWith(end)) ? "true" : null;
  const first = fields.find((field) => field.name.endsWith(cells[0]));
  first?.closest("details")?.setAttribute("open", "");
  first?.setCustomValidity(problems[0]);
  first?.reportValidity();
  first?.addEventListener("input", () => first.setCustomValidity(""), { once: true });
  first?.addEventListener("blur", () => first.setCustomValidity(""), { once: true });
}

/** Fetch a URL. On failure, show the reason in `form` and return null. */
export async function request(url, options = {}, form = null) {
  let response;
  try {
    response = await fetch(url, { ...options, headers: { "X-Live": "1" } });
  } catch {
    showProblems(form, [texts.offline]);
    return null;
  }
  if (response.ok) return response;
  const { problems, cells = [] } = await response.json().catch(() => ({ problems: [texts.offline] }));
  if (response.status === 409 && form?.hasAttribute("data-catch-up")) {
    form.classList.remove("unsaved");
    await visit(location.href, {}, null, form.querySelector("input[data-keep]"));
    showProblems(document.getElementById(form.getAttribute("id")), problems);
  } else {
    showProblems(form, problems, response.status === 409);
    if (form && cells.length) markWrongFields(form, cells, problems);
  }
  return null;
}

/** Replace the page with `html`, but keep open panels, focus, and the text of the field `kept`. */
function swap(html, url, kept) {
  const page = new DOMParser().parseFromString(html, "text/html");
  const main = document.querySelector("main");
  const moved = new URL(url).pathname !== location.pathname;
  const focused = main.contains(document.activeElement) ? document.activeElement : null;
  for (const details of main.querySelectorAll("details[id]")) {
    const replacement = page.getElementById(details.id);
    if (replacement && !moved) replacement.open = details.open;
  }
  main.replaceChildren(...page.querySelector("main").childNodes);
  document.querySelector(".jobs").replaceChildren(...page.querySelector(".jobs").childNodes);
  document.querySelector(".tongues").replaceChildren(...page.querySelector(".tongues").childNodes);
  document.title = page.title;
  if (moved) history.pushState(null, "", url);
  else history.replaceState(null, "", url);
  if (kept && document.getElementById(kept.id)) document.getElementById(kept.id).value = kept.value;
  if (moved) scrollTo(0, 0);
  for (const start of pageHandlers) start();
  const next = (focused?.id && document.getElementById(focused.id)) || main.querySelector("[data-focus]") || main;
  next.focus({ preventScroll: true });
  const revealed = main.querySelector("[data-reveal]") ?? (next.matches("[data-focus]") ? next : null);
  revealed?.scrollIntoView({ block: "nearest" });
  document.getElementById("announcer").textContent = main.querySelector("[data-announce]")?.textContent ?? "";
}

async function download(response) {
  const header = response.headers.get("Content-Disposition");
  const encoded = header.match(/filename\*=UTF-8''([^;]+)/);
  const name = encoded ? decodeURIComponent(encoded[1]) : header.match(/filename="?([^";]+)/)[1];
  const href = URL.createObjectURL(await response.blob());
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Whether any form other than `form` has unsaved changes. */
const hasUnsaved = (form) => [...document.querySelectorAll(".unsaved")].some((other) => other !== form);

export async function visit(url, options = {}, form = null, kept = null) {
  if (hasUnsaved(form) && !confirm(texts.unsaved)) return;
  const thisVisit = ++latestVisit;
  document.body.classList.add("busy");
  try {
    const response = await request(url, options, form);
    if (!response) return;
    if (response.headers.get("Content-Disposition")?.startsWith("attachment")) return await download(response);
    const html = await response.text();
    if (thisVisit === latestVisit) swap(html, response.url, kept);
  } finally {
    if (thisVisit === latestVisit) document.body.classList.remove("busy");
  }
}

export const query = (form, submitter) => new URLSearchParams(new FormData(form, submitter));

/** Track what is typed after a form is sent, so that it survives the swap. */
function unsent(form) {
  const field = document.querySelector("[data-keep]");
  const sent = form.contains(field) ? field.value : "";
  return field && {
    id: field.id,
    get value() {
      return field.value.replace(sent, "");
    },
  };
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
  if (size > Number(texts.limit)) return showProblems(form, [texts.tooLarge]);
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
addEventListener("beforeunload", (event) => {
  if (hasUnsaved()) event.preventDefault();
});
addEventListener("popstate", () => {
  if (!location.hash) location.reload();
});

// Enter that ends an input method's composition must not submit. Safari ends the composition before it sends the key.
let submitBlocked = false;
addEventListener("compositionstart", () => (submitBlocked = true), true);
addEventListener("compositionend", () => setTimeout(() => (submitBlocked = false)), true);
addEventListener("focusout", () => (submitBlocked = false), true);
addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || submitBlocked || !isComposing(event)) return;
  submitBlocked = true;
  setTimeout(() => (submitBlocked = false), 50);
}, true);
addEventListener("submit", (event) => {
  if (submitBlocked) event.preventDefault();
}, true);
