// Stating a position by tapping the board. The form's fields hold the cells, and the board only shows them.
import { on, onPage } from "./live.js";

const fields = () => [...document.querySelectorAll("[data-board]")];
const cellsOf = (field) => field.value.toUpperCase().match(/[A-Z]+\d+/g) ?? [];
const choose = (field) => document.querySelector(`[name=placing][value="${field.id}"]`).click();

function drawPieces() {
  for (const piece of document.querySelectorAll("#start-board .placed")) piece.remove();
  for (const field of fields()) {
    for (const name of cellsOf(field)) {
      const cell = document.querySelector(`#start-board [data-cell="${name}"]`);
      if (!cell) continue;
      const { x, y, width, height } = cell.querySelector("path").getBBox();
      const piece = document.createElementNS(cell.namespaceURI, "circle");
      const look = { class: "placed", cx: x + width / 2, cy: y + height / 2, r: height * 0.36 };
      for (const [key, value] of Object.entries(look)) piece.setAttribute(key, value);
      piece.setAttribute("fill", field.dataset.colour);
      cell.append(piece);
    }
  }
}

onPage(() => {
  const [first] = fields();
  if (!first) return;
  if (!document.querySelector("[name=placing]:checked")) choose(first);
  drawPieces();
});

on("input", "[data-board]", drawPieces);

// A tap puts the chosen piece on the cell in place of any other, or takes it off if it is there already.
on("click", "#start-board [data-cell]", (_, cell) => {
  const name = cell.dataset.cell;
  const chosen = document.getElementById(document.querySelector("[name=placing]:checked").value);
  const wasThere = cellsOf(chosen).includes(name);
  for (const field of fields()) {
    field.value = cellsOf(field)
      .filter((other) => other !== name)
      .join(" ");
  }
  if (!wasThere && chosen.dataset.board === "cells") {
    chosen.value = [...cellsOf(chosen), name].join(" ");
  } else if (!wasThere) {
    chosen.value = name;
  }
  drawPieces();
});
