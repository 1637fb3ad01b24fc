// Answering a dispute's question by tapping cells, or by tapping the items of a list. The text field holds the answer.
import { on, onPage } from "./live.js";

const field = () => document.querySelector("#question #answer");
const cells = () => field().value.toUpperCase().match(/[A-Z]+\d+/g) ?? [];

function markCells() {
  for (const cell of document.querySelectorAll("#ask-board [data-cell]")) {
    cell.classList.toggle("picked", cells().includes(cell.dataset.cell));
  }
}

function write(text) {
  field().value = text;
  markCells();
}

onPage(markCells);
addEventListener("pageshow", markCells); // Back restores the field's text after the page has loaded
on("input", "#question #answer", markCells);
on("click", "#question #clear", () => write(""));
on(
  "click",
  "#question [data-add]",
  (_, button) => write([field().value, button.dataset.add].filter(Boolean).join(", ")),
);

on("click", "#ask-board [data-cell]", (_, cell) => {
  const name = cell.dataset.cell;
  const form = field().form;
  if (form.dataset.kind === "cell") {
    write(name);
    form.requestSubmit();
  } else {
    write((cells().includes(name) ? cells().filter((other) => other !== name) : [...cells(), name]).join(" "));
  }
});
