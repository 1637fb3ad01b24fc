// Painting a board, and shortcuts in a box's tables.
import { on, request } from "./live.js";
import "./route.js";

on("change", "[data-append]", (_, select) => {
  const input = select.previousElementSibling;
  const kept = select.value === "-" || input.value.trim() === "-" ? "" : input.value;
  input.value = `${kept} ${select.value}`.trim();
  select.value = "";
  input.dispatchEvent(new Event("input", { bubbles: true }));
});

on("click", "[data-confirm]", (event, button) => {
  if (!confirm(button.dataset.confirm)) event.preventDefault();
});

const queue = []; // painted cells that are not saved yet
let strokes = []; // for undo: each is a list of [cell, its previous kind]
let stroke = null; // the one being drawn

function show(cell, kind) {
  const choice = [...cell.closest("form").elements.kind].find((radio) => radio.value === kind);
  cell.dataset.kind = kind;
  cell.ariaLabel = `${cell.dataset.paint} ${choice.labels[0].textContent.trim()}`;
  cell.querySelector("path").setAttribute("fill", choice.dataset.colour);
  cell.querySelector("use").setAttribute("href", `#kind-${kind}`);
}

/** Cells are saved one at a time, each with the stamp that the one before gave. */
async function send(form) {
  form.classList.add("unsaved");
  while (queue.length) {
    const [cell, kind] = queue[0];
    const body = new URLSearchParams({ stamp: form.elements.stamp.value, cell: cell.dataset.paint, kind });
    const response = await request(form.getAttribute("action"), { method: "POST", body }, form);
    if (!response) {
      for (const [unsaved, , previous] of queue.splice(0).reverse()) show(unsaved, previous);
      break;
    }
    form.elements.stamp.value = (await response.json()).stamp;
    queue.shift();
  }
  form.classList.remove("unsaved");
  const page = await fetch(location.href).then((response) => response.text()).catch(() => "");
  const audit = new DOMParser().parseFromString(page, "text/html").getElementById("audit");
  if (audit && form.isConnected) document.getElementById("audit").replaceWith(audit);
}

function paint(cell, kind = cell.closest("form").elements.kind.value) {
  const previous = cell.dataset.kind;
  if (previous === kind) return;
  stroke?.push([cell, previous]);
  show(cell, kind);
  queue.push([cell, kind, previous]);
  if (queue.length === 1) send(cell.closest("form"));
}

function beginStroke(cell) {
  stroke = [];
  strokes.push(stroke);
  paint(cell);
}

on("pointerdown", ".canvas.open [data-paint]", (event, cell) => {
  if (event.button || !event.isPrimary) return;
  event.target.releasePointerCapture(event.pointerId); // so that a finger enters the next cell
  beginStroke(cell);
});
on("pointerover", ".canvas.open [data-paint]", (event, cell) => {
  if (stroke && event.buttons) paint(cell);
});
for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => (stroke = null));

on("click", "#unpaint", () => {
  strokes = strokes.filter((changes) => changes.some(([cell]) => cell.isConnected));
  for (const [cell, previous] of strokes.pop()?.reverse() ?? []) paint(cell, previous);
});

on("keydown", ".canvas.open [data-paint]", (event, cell) => {
  const side = Number(cell.closest("form").dataset.side);
  const cells = [...cell.parentElement.querySelectorAll("[data-paint]")];
  const offsets = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -side, ArrowDown: side };
  const next = cells[cells.indexOf(cell) + offsets[event.key]];
  if (next) {
    [cell.tabIndex, next.tabIndex] = [-1, 0];
    next.focus();
  } else if (event.key === " " || event.key === "Enter") {
    beginStroke(cell);
    stroke = null;
  } else {
    return;
  }
  event.preventDefault();
});
