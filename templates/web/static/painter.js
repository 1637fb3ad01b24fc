// Painting the cells of a board or of tiles. A mouse paints as it drags. A finger paints by tapping, so that a swipe
// scrolls, unless its owner has asked to paint by dragging.
import { change } from "./autosave.js";
import { on, onPage, showProblems } from "./live.js";

const CELL = ".canvas.open [data-paint]";
let strokes = []; // for undo: each is a list of [cell, its previous kind]
let stroke = null; // the one being drawn
let paintedOnPress = false;

const brushOf = (form, kind = form.elements.kind.value) => [...form.elements.kind].find(({ value }) => value === kind);

function paint(cell, brush = brushOf(cell.closest("form"))) {
  if (cell.dataset.kind === brush.value) return;
  if (brush.dataset.onlyMiddle && !("middle" in cell.dataset)) {
    return showProblems(brush.form, [brush.dataset.onlyMiddle]);
  }
  if (stroke?.length === 0) strokes.push(stroke);
  stroke?.push([cell, cell.dataset.kind]);
  cell.dataset.kind = brush.value;
  cell.ariaLabel = `${cell.dataset.paint} ${brush.labels[0].textContent.trim()}`;
  cell.querySelector("use").setAttribute("href", `#kind-${brush.value}`);
  change(brush.form, cell.dataset.field, brush.value);
}

function paintAll(cells) {
  stroke = [];
  for (const cell of cells) paint(cell);
  stroke = null;
}

on("pointerdown", CELL, (event, cell) => {
  const drags = event.pointerType === "mouse" || document.getElementById("dragging")?.checked;
  paintedOnPress = drags && event.isPrimary && !event.button;
  if (!paintedOnPress) return;
  event.target.releasePointerCapture(event.pointerId); // so that a finger enters the next cell
  stroke = [];
  paint(cell);
});
on("pointerover", CELL, (event, cell) => {
  if (stroke && event.buttons) paint(cell);
});
for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => (stroke = null));
on("click", CELL, (event, cell) => {
  if (!paintedOnPress || !event.detail) paintAll([cell]);
});

on("click", "#fill", (_, { form }) => {
  const middle = brushOf(form).dataset.onlyMiddle ? "[data-middle]" : "";
  paintAll(form.querySelectorAll(`[data-kind=""]${middle}`));
});
on("click", "#unpaint", (_, { form }) => {
  for (const [cell, previous] of strokes.pop()?.reverse() ?? []) paint(cell, brushOf(form, previous));
});
onPage(() => (strokes = []));

on("keydown", CELL, (event, cell) => {
  const step = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
  const name = cell.dataset.paint;
  if (step) {
    const beside = String.fromCharCode(name.charCodeAt(0) + step[0]) + (Number(name.slice(1)) + step[1]);
    const next = [...cell.parentElement.children].find((other) => other.dataset.paint === beside) ?? cell;
    [cell.tabIndex, next.tabIndex] = [-1, 0];
    next.focus();
  } else if (event.key === " " || event.key === "Enter") {
    paintAll([cell]);
  } else {
    return;
  }
  event.preventDefault();
});
