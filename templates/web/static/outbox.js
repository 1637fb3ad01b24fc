// Forms marked `data-outbox` never wait for the server. Each submission joins a list that is kept in the browser, and
// is sent in order until the server has it, through lost connections and reloads.
//
// A tap carries the stamp of the log that it follows, so the server can tell when it has had it before. That matters
// when an answer is lost, and when two tabs send the same list. A tap made while others waited is marked `late`,
// since its page was out of date.
import {
  actionOf,
  handsOff,
  inTurn,
  mayLeave,
  on,
  onPage,
  parsePage,
  query,
  showProblems,
  swap,
  watchFields,
} from "./live.js";

const RETRY_MS = 1500;
const PATIENCE_MS = 20_000;
const DOUBLE_TAP_MS = 300;

const statusLine = (page = document) => page.getElementById("outbox");
const stampOf = (page) => statusLine(page)?.dataset.stamp;
const outboxes = new Map();
let obstacle = ""; // why the server cannot save just now, such as a full disk

/** A page, or a refusal with its `problems`. Null if the request should be tried again. */
async function ask(url, options = {}) {
  obstacle = "";
  try {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    const response = await fetch(url, { ...options, headers: { "X-Live": "1" }, signal });
    if (response.ok) return { page: parsePage(await response.text()), url: response.url };
    const { problems } = await response.json();
    if (response.status <= 500) return { status: response.status, problems };
    obstacle = problems.join(" ");
    return null;
  } catch {
    return null;
  }
}

class Outbox {
  constructor(address) {
    this.address = address;
    this.key = `ruleloom-outbox-1 ${address}`;
    this.refused = [];
    this.changed = watchFields();
  }

  get isShown() {
    return statusLine()?.dataset.address === this.address;
  }

  /** Read afresh each time, since another tab may have sent some. */
  get taps() {
    return JSON.parse(localStorage.getItem(this.key)) ?? [];
  }

  set taps(taps) {
    if (taps.length) localStorage.setItem(this.key, JSON.stringify(taps));
    else localStorage.removeItem(this.key);
    this.showWaiting();
  }

  add(tap) {
    const last = this.taps.at(-1);
    if (last?.label === tap.label && tap.time - last.time < DOUBLE_TAP_MS) return false;
    if (last) tap.fields.late = "1";
    else if (this.sending && this.stamp) Object.assign(tap.fields, { late: "1", stamp: this.stamp });
    this.taps = [...this.taps, tap];
    this.changed = watchFields();
    this.send();
    return true;
  }

  showWaiting() {
    if (!this.isShown) return;
    const [line, labels] = [statusLine(), this.offline ? this.taps.map((tap) => tap.label) : []];
    const waiting = `${obstacle} ${line.dataset.waiting.replace("%", labels.length)} ${labels.join(" · ")}`;
    line.textContent = labels.length ? waiting.trim() : "";
  }

  /** The page is drawn again only after the last tap, so that it stays still under fast fingers. */
  async send() {
    if (this.sending || !this.taps.length) return;
    this.sending = true;
    while (!(await inTurn(() => this.sendAll()))) await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }

  /** False if the server does not answer. */
  async sendAll() {
    let latest;
    do {
      latest = await this.sendFirst();
      this.offline = !latest;
      this.showWaiting();
      if (this.offline) return false;
      if (!this.taps.length) await handsOff();
    } while (this.taps.length);
    this.sending = false;
    this.stamp = null;
    if (this.isShown && latest.page) swap(latest.page, latest.url, this.changed());
    if (this.isShown) this.showRefused();
    return true;
  }

  /** Gives the page as it is afterwards. */
  async sendFirst() {
    const [tap] = this.taps;
    const body = new URLSearchParams({ ...tap?.fields, again: "1" });
    const answer = tap && await ask(tap.action, { method: "POST", body });
    const latest = !tap || answer?.problems ? await ask(this.isShown ? location.href : this.address) : answer;
    if (!latest) return null;
    this.stamp = latest.page && stampOf(latest.page);
    if (tap && this.taps[0]?.id === tap.id) {
      const left = answer.problems ? this.afterRefusal(answer) : this.taps.slice(1);
      if (left.length && this.stamp) left[0].fields.stamp = this.stamp;
      this.taps = left;
    }
    return latest;
  }

  /** If the log was changed elsewhere, only the scorer can tell whether a run of taps still belongs at its end. */
  afterRefusal({ status, problems }) {
    const { taps } = this;
    const conflict = status === 409;
    const question = [statusLine()?.dataset.conflict, "", ...taps.map((tap) => tap.label)].join("\n");
    if (conflict && taps.length > 1 && confirm(question)) delete taps[0].fields.codes;
    else this.refused.push({ taps: taps.splice(0, conflict ? Infinity : 1), problems });
    return taps;
  }

  /** Name what was not saved, and give a typed line back to its field. */
  showRefused() {
    const refused = this.refused.splice(0);
    if (!refused.length) return;
    const unsaved = refused.flatMap(({ taps }) => taps);
    const form = document.getElementById(unsaved[0].form);
    const field = form?.querySelector("[data-words]");
    if (field?.value === field?.defaultValue && field) field.value = unsaved[0].fields.line;
    const named = statusLine().dataset.unsaved.replace("%", () => unsaved.map((tap) => tap.label).join(" · "));
    showProblems(form, [...refused.flatMap(({ problems }) => problems), named]);
  }
}

function outbox() {
  const address = statusLine()?.dataset.address;
  if (address && !outboxes.has(address)) outboxes.set(address, new Outbox(address));
  return outboxes.get(address);
}

onPage(() => outbox()?.send());

// The second half of a double click would take back two entries, or land on the next event's choices.
on("click", "[data-outbox] button:not([data-member])", (event) => {
  if (event.detail > 1) event.preventDefault();
});

on("submit", "form[data-outbox]", (event, form) => {
  if (event.defaultPrevented) return;
  event.preventDefault();
  if (!mayLeave(form)) return;
  const { submitter } = event;
  const fields = { ...Object.fromEntries(query(form, submitter)), stamp: stampOf(document) };
  const label = fields.line || submitter.dataset.label || (submitter.ariaLabel ?? submitter.innerText).trim();
  const tap = { action: actionOf(form, submitter), form: form.getAttribute("id"), fields, label, time: Date.now() };
  tap.id = Math.random();
  form.reset();
  if (outbox().add(tap)) form.dispatchEvent(new CustomEvent("queued", { bubbles: true, detail: submitter }));
});
