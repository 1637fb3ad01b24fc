// Taps on the board, on drawn tiles, and on the slots of a run of like events.
import { on, onPage } from "./live.js";

const byId = (id) => document.getElementById(id);
const all = (selector, root = document) => [...root.querySelectorAll(selector)];

function markLegal(cell) {
  const { x, y, width, height } = cell.querySelector("path").getBBox();
  const spot = document.createElementNS(cell.namespaceURI, "circle");
  const place = { class: "spot", cx: x + width / 2, cy: y + height / 2, r: height * 0.24 };
  for (const [name, value] of Object.entries(place)) spot.setAttribute(name, value);
  cell.classList.add("open");
  cell.append(spot);
}

function markCells() {
  const board = document.querySelector("[data-cells]");
  const cells = board ? JSON.parse(board.dataset.cells) : {};
  for (const cell of board?.querySelectorAll("[data-cell]") ?? []) {
    const [code, legal] = cells[cell.dataset.cell] ?? [];
    if (!code) continue;
    cell.dataset.tap = code;
    if (legal) markLegal(cell);
  }
}

on("click", "[data-tap]", (event, cell) => {
  if (event.detail > 1 || !byId("tapped")) return;
  Object.assign(byId("tapped"), { value: cell.dataset.tap, ariaLabel: cell.dataset.cell });
  byId("choices").requestSubmit(byId("tapped"));
});

/** The button that a drawn tile stands for: a value on show, and a legal one first, or else the tile's own slot. */
function buttonFor(tile) {
  const subject = CSS.escape(tile.dataset.subject);
  const values = all(`#choices .group:not([hidden]) [data-chooses="${subject}"]`);
  const slots = all(`#choices button[data-fills="${subject}"]:not(.filled)`);
  return values.find((button) => !button.matches(".faded")) ?? values[0] ?? slots[0];
}

function markTiles() {
  for (const tile of all(".recorder [data-subject]")) {
    const button = buttonFor(tile);
    tile.classList.toggle("tappable", Boolean(button));
    tile.classList.toggle("open", Boolean(button) && !button.matches(".faded"));
  }
}

on("click", ".tappable", (event, tile) => {
  if (event.detail < 2) buttonFor(tile)?.click();
});

let chosenSlot = null; // the code of one that was tapped since the last event

const currentSlot = () => document.querySelector(".slot[aria-pressed=true]");

/** Make the grid of values fill this slot. */
function openSlot(slot) {
  const legal = JSON.parse(slot.dataset.legal);
  for (const other of all("button.slot")) other.ariaPressed = String(other === slot);
  for (const grid of all("#choices [data-verb]")) {
    grid.hidden = grid.dataset.verb !== slot.value.split(".")[0];
    if (grid.hidden) continue;
    grid.querySelector("legend").textContent = slot.dataset.question;
    for (const button of all("[data-chooses]", grid)) {
      const value = Number(button.dataset.chooses.split(":").at(-1));
      button.value = `${slot.value}.${value}`;
      button.classList.toggle("faded", !legal.includes(value));
    }
  }
  markTiles();
}

on("click", "button.slot", (_, slot) => {
  chosenSlot = slot.value;
  openSlot(slot);
});

// Go on to the next slot at once, as the server will, so that a run can be entered without waiting for it.
on("queued", "form", ({ detail: button }) => {
  chosenSlot = null;
  if (!button?.closest("[data-verb]")) return;
  const slots = all("button.slot");
  const at = slots.indexOf(currentSlot());
  slots[at].classList.add("filled");
  slots[at].querySelector("small").textContent = button.textContent.trim();
  const inOrder = [...slots.slice(at + 1), ...slots];
  openSlot(inOrder.find((slot) => !slot.matches(".filled")) ?? inOrder[0]);
});

onPage(() => {
  markCells();
  const slot = all("button.slot").find((other) => other.value === chosenSlot) ?? currentSlot();
  chosenSlot = slot?.value === chosenSlot ? chosenSlot : null;
  if (slot) openSlot(slot);
  else markTiles();
  for (const list of all("[data-newest-last]")) list.scrollTop = list.scrollHeight;
});
