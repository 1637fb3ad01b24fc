// Forms and links marked `data-live` fetch their next page and swap it in, so that focus, scrolling and typing survive.
// A refusal is shown inside its form, which stays as the user left it. What is sent during a save waits its turn.

const texts = document.body.dataset; // translated by the server
const pageHandlers = [];
let latestVisit = 0;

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
  (form?.isConnected ? form : document.querySelector("main")).append(alert);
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
  showProblems(form, problems, response.status === 409);
  if (form && cells.length) markWrongFields(form, cells, problems);
  return null;
}

export const parsePage = (html) => new DOMParser().parseFromString(html, "text/html");

const isTick = (field) => field.type === "checkbox" || field.type === "radio";
const stateOf = (field) => (isTick(field) ? field.checked : field.value);
const nameOf = (field) => field.id || `${field.name} ${isTick(field) ? field.value : ""}`;

function fieldsOf(page) {
  const fields = page.querySelectorAll("main :is(input, select, textarea):is([id], [name])");
  const editable = [...fields].filter((field) => field.type !== "hidden" && field.type !== "file");
  return new Map(editable.map((field) => [nameOf(field), field]));
}

/** Returns a function that lists the fields changed from now on, and those marked `data-keep` that hold text. */
export function watchFields() {
  const before = new Map([...fieldsOf(document)].map(([name, field]) => [name, stateOf(field)]));
  const isChanged = (field) => before.has(nameOf(field)) && before.get(nameOf(field)) !== stateOf(field);
  const isKept = (field) => field.hasAttribute("data-keep") && field.value;
  return () => [...fieldsOf(document).values()].filter((field) => isChanged(field) || isKept(field));
}

let composing = false;
let pressedUntil = 0;
// How many more milliseconds a press may last. A finger's click comes a moment after it lifts.
for (const [type, wait] of Object.entries({ pointerdown: 2000, pointerup: 100, pointercancel: 0, click: 0 })) {
  addEventListener(type, () => (pressedUntil = performance.now() + wait), true);
}

/** Wait for a press or a composition to end. Replacing the element under either would lose it. */
export async function handsOff() {
  while (composing || performance.now() < pressedUntil) await new Promise((resolve) => setTimeout(resolve, 20));
}

/** Replace the page, but keep open panels, focus, and what the fields in `kept` hold. */
export function swap(page, url, kept = []) {
  const main = document.querySelector("main");
  const moved = new URL(url).pathname !== location.pathname;
  const focused = main.contains(document.activeElement) ? document.activeElement : null;
  const selection = [focused?.selectionStart, focused?.selectionEnd];
  for (const details of main.querySelectorAll("details[id]")) {
    const replacement = page.getElementById(details.id);
    if (replacement && !moved) replacement.open = details.open;
  }
  main.replaceChildren(...page.querySelector("main").childNodes);
  for (const bar of [".jobs", ".tongues"]) {
    document.querySelector(bar)?.replaceChildren(...page.querySelector(bar).childNodes);
  }
  document.title = page.title;
  if (moved) history.pushState(null, "", url);
  else history.replaceState(null, "", url);
  if (moved) scrollTo(0, 0);
  const fields = fieldsOf(document);
  for (const old of moved ? [] : kept) {
    const field = fields.get(nameOf(old));
    if (field) field[isTick(old) ? "checked" : "value"] = stateOf(old);
    field?.dispatchEvent(new Event("input", { bubbles: true }));
  }
  for (const start of pageHandlers) start();
  const next = (focused?.id && document.getElementById(focused.id)) || main.querySelector("[data-focus]") || main;
  next.focus({ preventScroll: true });
  if (next.id === focused?.id && Number.isInteger(selection[0])) next.setSelectionRange(...selection);
  const revealed = main.querySelector("[data-reveal]") ?? (next.matches("[data-focus]:not([data-stay])") ? next : null);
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
export const mayLeave = (form) => !hasUnsaved(form) || confirm(texts.unsaved);

let jobs = 0;
let saves = Promise.resolve();

async function whileBusy(work) {
  document.body.classList.toggle("busy", ++jobs > 0);
  try {
    return await work;
  } finally {
    document.body.classList.toggle("busy", --jobs > 0);
  }
}

/** Run `save` once all earlier saves have ended. */
export function inTurn(save) {
  const work = saves.then(save);
  saves = work.catch(() => {});
  return whileBusy(work);
}

async function load(url, options, form, changed = watchFields()) {
  const thisVisit = ++latestVisit;
  const response = await request(url, options, form);
  if (!response) return;
  if (response.headers.get("Content-Disposition")?.startsWith("attachment")) return await download(response);
  const page = parsePage(await response.text());
  await handsOff();
  if (thisVisit !== latestVisit) return;
  const kept = changed();
  const samePath = new URL(response.url).pathname === location.pathname;
  const fields = fieldsOf(page);
  const wouldLose = kept.some((field) => form?.contains(field) && !fields.has(nameOf(field)));
  const stamp = form && twinOf(form, page)?.elements.stamp;
  if (options.method === "POST" && samePath && wouldLose && stamp) {
    // The next page has no place for what was typed during the save, so stay, ready to save that too.
    for (const field of document.getElementsByName("stamp")) {
      if (field.value === options.body.get("stamp")) field.value = stamp.value;
    }
  } else {
    swap(page, response.url, kept);
  }
}

export function visit(url, options = {}, form = null) {
  if (!mayLeave(form)) return Promise.resolve();
  const changed = watchFields();
  return whileBusy(saves.then(() => load(url, options, form, changed)));
}

export const query = (form, submitter) => new URLSearchParams(new FormData(form, submitter));

export const actionOf = (form, submitter) =>
  submitter?.getAttribute("formaction") ?? form.getAttribute("action") ?? location.pathname;

/** The same form on another drawing of the page. */
function twinOf(form, page) {
  const same = (attribute) => (other) => other.getAttribute(attribute) === form.getAttribute(attribute);
  return [...page.forms].find(same(form.hasAttribute("id") ? "id" : "action"));
}

/** What the form holds by now, with its latest stamp. Null if a save has taken the form or its button away. */
function readAgain(form, submitter) {
  const twin = form.isConnected ? form : twinOf(form, document);
  if (!twin || actionOf(twin) !== actionOf(form)) return null;
  const button = submitter && [...twin.elements].find((other) => other.isEqualNode(submitter));
  return submitter && !button ? null : { form: twin, body: new FormData(twin, button) };
}

const posting = new Set();

on("submit", "form[data-live]", async (event, form) => {
  if (event.defaultPrevented) return;
  event.preventDefault();
  const { submitter } = event;
  const action = actionOf(form, submitter);
  if ((submitter?.getAttribute("formmethod") ?? form.getAttribute("method")) !== "post") {
    return visit(`${action}?${query(form, submitter)}`, {}, form);
  }
  const body = new FormData(form, submitter);
  const values = [...body.values()];
  const size = values.reduce((sum, value) => sum + (value.size ?? value.length), 0);
  if (size > Number(texts.limit)) return showProblems(form, [texts.tooLarge]);
  const key = JSON.stringify([action, size, ...body.keys(), ...values.map((value) => value.name ?? value)]);
  if (posting.has(key) || !mayLeave(form)) return; // the very same request is a double tap
  const waits = posting.size > 0 && !values.some((value) => value.size);
  posting.add(key);
  await inTurn(() => {
    const post = (waits && readAgain(form, submitter)) || { form, body };
    return load(action, { method: "POST", body: post.body }, post.form);
  }).finally(() => posting.delete(key));
});

on("click", "a[data-live]", (event, link) => {
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  visit(link.href);
});

on("change", "[data-refresh]", (_, field) => visit(`${location.pathname}?${query(field.form)}`, {}, field.form));

on("input", "form[data-guard]", (_, form) => form.classList.add("unsaved"));
addEventListener("beforeunload", (event) => {
  if (hasUnsaved() || posting.size > 1) event.preventDefault();
});
addEventListener("popstate", () => {
  if (!location.hash) location.reload();
});

// Enter that ends an input method's composition must not submit. Safari ends the composition before it sends the key.
addEventListener("compositionstart", () => (composing = true), true);
addEventListener("compositionend", () => setTimeout(() => (composing = false)), true);
addEventListener("focusout", () => (composing = false), true);
addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || composing || !isComposing(event)) return;
  composing = true;
  setTimeout(() => (composing = false), 50);
}, true);
addEventListener("submit", (event) => {
  if (composing) event.preventDefault();
}, true);
