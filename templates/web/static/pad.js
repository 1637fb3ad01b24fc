// The score pad. A tap changes the page at once and joins `pending`, which is kept in the browser until the server has
// it. A change states a whole line, so sending one twice does no harm.

const RETRY_MS = 2000;
const REFUSED = 422; // the change itself is wrong, so sending it again cannot help

export function startPad() {
  const root = document.getElementById("pad");
  if (root) new Pad(root);
}

function node(tag, className, textContent) {
  return Object.assign(document.createElement(tag), { className, textContent });
}

class Pad {
  constructor(root) {
    this.root = root;
    this.texts = root.dataset;
    this.state = JSON.parse(root.dataset.state);
    this.rounds = Number(root.dataset.rounds);
    this.rows = this.all("[data-row]");
    this.storageKey = `ruleloom-pad-1 ${root.dataset.save}`;
    this.problems = [];
    const places = Array.from({ length: this.rounds * this.rows.length }, (_, place) => place);
    this.goTo(places.find((place) => !this.itemsAt(this.keyOf(place))) ?? places.at(-1));
    root.addEventListener("click", (event) => this.tap(event.target.closest("button")));
    this.draw();
    this.send();
  }

  /** Read afresh each time. Otherwise a tab that wakes up would send an old change over another tab's newer one. */
  get pending() {
    return JSON.parse(localStorage.getItem(this.storageKey)) ?? {};
  }

  all(selector) {
    return [...this.root.querySelectorAll(selector)];
  }

  /** A place counts the pad's lines from 0, through all its rounds. */
  keyOf(place) {
    return `${Math.floor(place / this.rows.length) + 1}:${place % this.rows.length}`;
  }

  goTo(place) {
    [this.round, this.row] = this.keyOf(place).split(":").map(Number);
  }

  /** A line's items, or nothing if it is not written. */
  itemsAt(key = `${this.round}:${this.row}`) {
    return key in this.pending ? this.pending[key].items : this.state.lines[key];
  }

  hasResigned(seat) {
    return this.pending[`resign ${seat}`]?.resigned ?? this.state.resigned.includes(seat);
  }

  tap(button) {
    if (!button) return;
    const data = button.dataset;
    const items = this.itemsAt() ?? [];
    if ("row" in data) this.row = Number(data.row);
    else if ("round" in data) this.round = Number(data.round);
    else if ("mark" in data) this.write(this.withMark(items, button));
    else if ("remove" in data) this.write(items.filter((_, index) => index !== Number(data.remove)));
    else if ("resign" in data) {
      const seat = Number(data.resign);
      this.change(`resign ${seat}`, { seat, resigned: !this.hasResigned(seat) });
    } else {
      if ("nothing" in data && !items.length) this.write([], true);
      this.goTo(Math.min((this.round - 1) * this.rows.length + this.row + 1, this.rounds * this.rows.length - 1));
    }
    this.draw();
  }

  /** An item that a line holds only once is switched on or off, and replaces its other values. */
  withMark(items, button) {
    const { mark } = button.dataset;
    const group = button.closest("[data-once]");
    if (!group) return [...items, mark];
    const rivals = [...group.querySelectorAll("button")].map((other) => other.dataset.mark);
    const others = items.filter((item) => !rivals.includes(item));
    return items.includes(mark) ? others : [...others, mark];
  }

  write(items, evenIfEmpty = false) {
    const { round, row } = this;
    this.change(`${round}:${row}`, { round, row, items: items.length || evenIfEmpty ? items : null });
  }

  change(key, change) {
    this.store({ ...this.pending, [key]: change });
    this.send();
  }

  store(pending) {
    if (Object.keys(pending).length) localStorage.setItem(this.storageKey, JSON.stringify(pending));
    else localStorage.removeItem(this.storageKey);
  }

  /** Send one change at a time, so that a refused one takes no other with it. */
  async send() {
    const [key] = Object.keys(this.pending);
    if (this.offline && !key && this.root.isConnected) location.reload(); // another tab has sent them
    if (this.sending || !key) return;
    this.sending = true;
    const change = this.pending[key];
    const { status, answer } = await this.post(change);
    this.offline = status !== 200 && status !== REFUSED;
    this.problems = answer?.problems ?? [];
    if (status === 200) this.state = answer;
    const { [key]: latest, ...others } = this.pending;
    if (!this.offline && JSON.stringify(latest) === JSON.stringify(change)) this.store(others);
    this.sending = false;
    if (!this.root.isConnected) return; // the stored changes now belong to the page that replaced this one
    this.draw();
    setTimeout(() => this.send(), this.offline ? RETRY_MS : 0);
  }

  async post(change) {
    try {
      const response = await fetch(this.texts.save, {
        method: "POST",
        headers: { "X-Live": "1", "Content-Type": "application/json" },
        body: JSON.stringify(change),
        signal: AbortSignal.timeout(10_000),
      });
      return { status: response.status, answer: await response.json() };
    } catch {
      return { status: 0 };
    }
  }

  draw() {
    const items = this.itemsAt();
    this.rows.forEach((button, row) => {
      const star = this.state.winners.includes(row) ? "★" : "";
      button.ariaPressed = row === this.row;
      button.classList.toggle("written", Boolean(this.itemsAt(`${this.round}:${row}`)));
      button.classList.toggle("resigned", this.hasResigned(row));
      button.querySelector("b").textContent = `${star}${this.state.scores[row] ?? ""}`;
    });
    for (const button of this.all("[data-round]")) {
      const round = Number(button.dataset.round);
      button.ariaPressed = round === this.round;
      button.classList.toggle("written", this.state.scores.every((_, row) => this.itemsAt(`${round}:${row}`)));
    }
    for (const group of this.all("[data-items]")) {
      group.hidden = group.dataset.items !== this.rows[this.row].dataset.line;
    }
    for (const button of this.all("[data-once] button")) {
      button.ariaPressed = Boolean(items?.includes(button.dataset.mark));
    }
    for (const button of this.all("[data-resign]")) {
      button.ariaPressed = this.hasResigned(Number(button.dataset.resign));
    }
    this.root.querySelector("button[data-nothing]").disabled = Boolean(items?.length);
    this.drawLine(items);
    this.drawFindings();
  }

  drawLine(items) {
    const shown = items?.length === 0 ? [this.texts.nothing] : (items ?? []);
    const line = this.root.querySelector(".pad-written");
    if (line.dataset.shown === JSON.stringify(shown)) return; // a button that is replaced under a finger loses its tap
    line.dataset.shown = JSON.stringify(shown);
    const buttons = shown.map((item) => node("button", "", item));
    buttons.forEach((button, index) => button.setAttribute("data-remove", index));
    line.replaceChildren(...(items ? buttons : [this.texts.hint]));
  }

  drawFindings() {
    const notes = this.problems.map((problem) => node("p", "error", problem));
    if (this.offline) notes.push(node("p", "", this.texts.waiting));
    for (const { verdict, text } of this.state.findings) {
      notes.push(node("p", verdict === "illegal" ? "error" : "", text));
    }
    const saved = !Object.keys(this.pending).length;
    if (saved && this.state.verdict === "legal") notes.push(node("p", "good", this.texts.complete));
    this.root.querySelector(".pad-findings").replaceChildren(...notes);
    this.root.querySelector(".pad-status").textContent = saved ? this.texts.saved : this.texts.saving;
  }
}
