// Taps on the board, and completion of a typed line.
import { debounce, element, isComposing, on, onPage } from "./live.js";

const byId = (id) => document.getElementById(id);

function markLegal(cell) {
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
    if (legal) markLegal(cell);
  }
  for (const list of document.querySelectorAll("[data-newest-last]")) list.scrollTop = list.scrollHeight;
});

// The second half of a double tap would land on the next event's choices.
on("click", "#choices button, #deciding button", (event) => {
  if (event.detail > 1) event.preventDefault();
});

on("click", "[data-tap]", (event, cell) => {
  if (event.detail > 1) return;
  byId("tapped").value = cell.dataset.tap;
  byId("choices").requestSubmit(byId("tapped"));
});

function showCompletions(completions) {
  const options = completions.map(([word, line], index) => {
    const option = element("li", { id: `word-${index}`, role: "option", ariaSelected: "false" }, word);
    option.dataset.line = line;
    return option;
  });
  byId("words")?.replaceChildren(...options);
  byId("line")?.setAttribute("aria-expanded", options.length > 0);
  byId("line")?.removeAttribute("aria-activedescendant");
}

const complete = debounce(60, async (input) => {
  const typed = input.value;
  const response = await fetch(`${input.dataset.words}&${new URLSearchParams({ typed })}`).catch(() => null);
  const completions = response?.ok ? await response.json() : [];
  if (input.isConnected && input.value === typed) showCompletions(completions);
});

function accept(option) {
  const input = byId("line");
  input.value = option.dataset.line;
  input.focus();
  showCompletions([]);
  complete(input);
}

on("input", "#line", (event, input) => {
  if (!event.isComposing) complete(input);
});
on("compositionend", "#line", (_, input) => complete(input));
on("mousedown", "#words", (event) => event.preventDefault()); // a phone's keyboard stays up
on("click", "#words li", (_, option) => accept(option));

on("keydown", "#line", (event, input) => {
  if (isComposing(event)) return;
  const options = [...byId("words").children];
  const index = options.findIndex((option) => option.ariaSelected === "true");
  const tabAccepts = index >= 0 || (options.length > 0 && /\S$/.test(input.value));
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step && options.length) {
    const next = options.at(index < 0 ? Math.min(step, 0) : (index + step) % options.length);
    for (const option of options) option.ariaSelected = String(option === next);
    input.setAttribute("aria-activedescendant", next.id);
    next.scrollIntoView({ block: "nearest" });
  } else if (step) {
    complete(input);
  } else if (event.key === "Enter" && index >= 0) {
    accept(options[index]);
  } else if (event.key === "Tab" && !event.shiftKey && tabAccepts) {
    accept(options[Math.max(index, 0)]);
  } else if (event.key === "Escape") {
    showCompletions([]);
  } else {
    return;
  }
  event.preventDefault();
});
