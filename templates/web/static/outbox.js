// Forms marked `data-outbox` never wait for the server. Each submission joins a list that is kept in the browser, and
// is sent in order until the server has it, through lost connections and reloads.
//
// A tap carries the stamp of the log that it follows. One that may have arrived before is marked `again`, and the
// server then takes it only once. One made while others waited is marked `late`, since its page was out of date.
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

/** A page, or a refusal with its `problems`. Null if the request should be tried again. */
async function ask(url, options = {}) {
  try {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    const response = await fetch(url, { ...options, headers: { "X-Live": "1" }, signal });
    if (response.ok) return { page: parsePage(await response.text()), url: response.url };
    return response.status > 500 ? null : { status: response.status, ...(await response.json()) };
  } catch {
    return null;
  }
}

class Outbox {
  constructor(address) {
    this.address = address;
    this.key = `ruleloom-outbox-1 ${address}`;
    this.taps = JSON.parse(localStorage.getItem(this.key)) ?? [];
    this.refused = [];
    this.changed = watchFields();
  }

  get isShown() {
    return statusLine()?.dataset.address === this.address;
  }

  add(tap) {
    const last = this.taps.at(-1);
    if (last?.label === tap.label && tap.time - last.time < DOUBLE_TAP_MS) return false;
    if (last) tap.fields.late = "1";
    this.taps.push(tap);
    this.changed = watchFields();
    this.store();
    this.send();
    return true;
  }

  store() {
    if (this.taps.length) localStorage.setItem(this.key, JSON.stringify(this.taps));
    else localStorage.removeItem(this.key);
    if (!this.isShown) return;
    const line = statusLine();
    const labels = this.taps.map((tap) => tap.label).join(" · ");
    line.textContent = this.offline && labels ? `${line.dataset.waiting.replace("%", this.taps.length)} ${labels}` : "";
  }

  async send() {
    if (this.sending) return;
    this.sending = true;
    while (this.taps.length) {
      await inTurn(() => this.sendAll());
      if (this.offline) await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
    this.sending = false;
  }

  /** The page is drawn again only after the last tap, so that it stays still under fast fingers. */
  async sendAll() {
    let latest = null;
    while (this.taps.length) {
      const [tap] = this.taps;
      const body = new URLSearchParams(tap.fields);
      tap.fields.again = "1";
      this.store();
      const answer = await ask(tap.action, { method: "POST", body });
      latest = answer?.problems ? await ask(this.isShown ? location.href : this.address) : answer;
      this.offline = !latest;
      if (this.offline) return this.store();
      if (!answer.problems) this.taps.shift();
      else this.refuse(answer);
      if (!this.taps.length) {
        this.store();
        await handsOff();
      }
      const [next] = this.taps;
      if (next && latest.page) next.fields.stamp = stampOf(latest.page) ?? "";
    }
    if (!this.isShown) return;
    if (latest.page) swap(latest.page, latest.url, this.changed());
    this.store();
    this.showRefused();
  }

  /** If the log was changed elsewhere, only the scorer can tell whether a run of taps still belongs at its end. */
  refuse({ status, problems }) {
    const labels = this.taps.map((tap) => tap.label).join("\n");
    const conflict = status === 409;
    const question = statusLine()?.dataset.conflict;
    if (conflict && this.taps.length > 1 && confirm(`${question}\n\n${labels}`)) {
      delete this.taps[0].fields.codes;
      return;
    }
    this.refused.push({ taps: this.taps.splice(0, conflict ? Infinity : 1), problems });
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
  form.reset();
  if (outbox().add(tap)) form.dispatchEvent(new CustomEvent("queued", { bubbles: true, detail: submitter }));
});
