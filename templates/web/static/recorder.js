// Taps on the board, and completion of a typed line.
import { composing, element, later, on, onPage } from "./live.js";

const byId = (id) => document.getElementById(id);

function mark(cell) {
  const { x, y, width, height } = cell.querySelector("path").getBBox();
  const spot = document.createElementNS(cell.namespaceURI, "circle");
  const place = { class: "spot", cx: x + width / 2, cy: y + height / 2, r: height * 0.24 };
  for (const [name, value] of Object.entries(place)) spot.setAttribute(name, value);
  cell.classList.add("open");
  cell.append(spot);
}

onPage(() => {
  const board = document.querySelector("[data-cells]");
  const cells = board ? JSON.parse(board.dataset.cells) : {};
  for (const cell of board?.querySelectorAll("[data-cell]") ?? []) {
    const [code, legal] = cells[cell.dataset.cell] ?? [];
    if (!code) continue;
    cell.dataset.tap = code;
    if (legal) mark(cell);
  }
  for (const list of document.querySelectorAll("[data-newest-last]")) list.scrollTop = list.scrollHeight;
});

// The second tap of a double one would land on the next event's choices.
on("click", "#choices button, #deciding button", (event) => event.detail > 1 && event.preventDefault());

on("click", "[data-tap]", (event, cell) => {
  if (event.detail > 1) return;
  byId("tapped").value = cell.dataset.tap;
  byId("choices").requestSubmit(byId("tapped"));
});

function offer(found) {
  const options = found.map(([word, line], at) => {
    const option = element("li", { id: `word-${at}`, role: "option", ariaSelected: "false" }, word);
    option.dataset.line = line;
    return option;
  });
  byId("words")?.replaceChildren(...options);
  byId("line")?.setAttribute("aria-expanded", options.length > 0);
  byId("line")?.removeAttribute("aria-activedescendant");
}

const complete = later(60, async (input) => {
  const typed = input.value;
  const response = await fetch(`${input.dataset.words}&${new URLSearchParams({ typed })}`).catch(() => null);
  const found = response?.ok ? await response.json() : [];
  if (input.isConnected && input.value === typed) offer(found);
});

function take(option) {
  const input = byId("line");
  input.value = option.dataset.line;
  input.focus();
  offer([]);
  complete(input);
}

on("input", "#line", (event, input) => event.isComposing || complete(input));
on("compositionend", "#line", (_, input) => complete(input));
on("mousedown", "#words", (event) => event.preventDefault()); // a phone's keyboard stays up
on("click", "#words li", (_, option) => take(option));

on("keydown", "#line", (event, input) => {
  if (composing(event)) return;
  const options = [...byId("words").children];
  const at = options.findIndex((option) => option.ariaSelected === "true");
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step && options.length) {
    const next = options.at(at < 0 ? Math.min(step, 0) : (at + step) % options.length);
    for (const option of options) option.ariaSelected = String(option === next);
    input.setAttribute("aria-activedescendant", next.id);
    next.scrollIntoView({ block: "nearest" });
  } else if (step) {
    complete(input);
  } else if (event.key === "Enter" && at >= 0) {
    take(options[at]);
  } else if (event.key === "Tab" && !event.shiftKey && (at >= 0 || (options.length && /\S$/.test(input.value)))) {
    take(options[Math.max(at, 0)]);
  } else if (event.key === "Escape") {
    offer([]);
  } else {
    return;
  }
  event.preventDefault();
});
