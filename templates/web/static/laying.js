// Laying a board from tiles. A tile is { face, at, turn }, where `at` is a spot as box_editor/tile_shape.py has it.
import { change } from "./autosave.js";
import { element, on, onPage } from "./live.js";
import { shape } from "./route.js";

const PITCH = 100; // from one cell's centre to the next
const HEX_STEPS = [[0, -1], [1, -1], [1, 0], [0, 1], [-1, 1], [-1, 0]]; // clockwise from north
const SQUARE_STEPS = [[0, -1], [1, 0], [0, 1], [-1, 0]];

const plus = ([east, south], [across, down]) => [east + across, south + down];
const minus = (spot, [across, down]) => plus(spot, [-across, -down]);
const numberOf = (face) => parseInt(face);

class Laying {
  constructor(root) {
    const { layout, ...tiles } = JSON.parse(root.dataset.tiles);
    Object.assign(this, tiles, { root, steps: tiles.hexes ? HEX_STEPS : SQUARE_STEPS });
    this.layout = layout.map(([face, at, turn]) => ({ face, at, turn }));
    this.history = [];
    this.chosen = null; // a face: of a laid tile, or one from the tray that waits for its place
    this.draw();
  }

  get chosenTile() {
    return this.layout.find(({ face }) => face === this.chosen);
  }

  point([east, south]) {
    const [x, y] = this.hexes ? [east * Math.sqrt(3) / 2, south + east / 2] : [east, south];
    return [x * PITCH, y * PITCH];
  }

  /** The places where the chosen tile would touch the others and cover none. */
  freeSpots() {
    const others = this.layout.filter(({ face }) => face !== this.chosen);
    const taken = others.flatMap(({ at }) => this.spots.map((spot) => plus(at, spot)));
    const covered = new Set(taken.map(String));
    const around = taken.flatMap((spot) => this.steps.map((step) => plus(spot, step)));
    const touching = new Map(
      around.flatMap((spot) => this.spots.map((own) => minus(spot, own))).map((at) => [`${at}`, at]),
    );
    return [...touching.values()].filter((at) => this.spots.every((spot) => !covered.has(`${plus(at, spot)}`)));
  }

  /** Replace the chosen tile, or with nothing take it off, and save. */
  put(...tiles) {
    this.history.push(this.layout);
    const others = this.layout.filter(({ face }) => face !== this.chosen);
    this.show([...others, ...tiles], tiles[0]?.face);
  }

  show(layout, chosen = null) {
    Object.assign(this, { layout, chosen });
    this.draw();
    change(this.root.closest("form"), "layout", layout.map(({ face, at, turn }) => [face, at, turn]).join(" "));
  }

  choose(face) {
    this.chosen = face === this.chosen ? null : face;
    if (this.chosen && !this.layout.length) this.put({ face, at: [0, 0], turn: 0 });
    else this.draw();
  }

  moveTo(at) {
    this.put({ turn: 0, ...this.chosenTile, face: this.chosen, at });
  }

  otherSide() {
    return Object.keys(this.faces).find((face) => face !== this.chosen && numberOf(face) === numberOf(this.chosen));
  }

  handle(how) {
    const tile = this.chosenTile;
    if (how === "undo") this.show(this.history.pop());
    else if (how === "lift") this.put();
    else if (how === "flip") this.put({ ...tile, face: this.otherSide() });
    else this.put({ ...tile, turn: (tile.turn + (how === "left" ? this.turns - 1 : 1)) % this.turns });
  }

  /** The cells of a face, turned. Their signs stay upright. */
  cells(face, turn) {
    return this.faces[face].map((kind, cell) => {
      for (let left = turn; left > 0; left--) cell = this.next[cell];
      const [x, y] = this.point(this.spots[cell]);
      return shape("use", { href: `#kind-${kind}`, x, y });
    });
  }

  outline() {
    const own = new Set(this.spots.map(String));
    const half = this.hexes ? 1 / Math.sqrt(12) : 1 / 2; // half a side, as a share of the pitch
    const sides = this.spots.flatMap((spot) =>
      this.steps.filter((step) => !own.has(`${plus(spot, step)}`)).map((step) => {
        const [[x, y], [across, down]] = [this.point(spot), this.point(step)];
        const end = (sign) => [x + across / 2 - sign * down * half, y + down / 2 + sign * across * half];
        return `M${end(1)}L${end(-1)}`;
      })
    );
    return shape("path", { d: sides.join(""), class: "edge" });
  }

  frame(picture, spots, margin) {
    const [xs, ys] = [0, 1].map((axis) => spots.map((spot) => this.point(spot)[axis]));
    const [left, top] = [Math.min(...xs) - margin, Math.min(...ys) - margin];
    const size = [Math.max(...xs) + margin - left, Math.max(...ys) + margin - top];
    picture.setAttribute("viewBox", [left, top, ...size].join(" "));
  }

  draw() {
    const focused = document.activeElement?.closest("#laying [data-tile], #laying [data-spot]");
    this.drawTable();
    this.drawTray();
    for (const button of this.root.querySelectorAll("[data-handle]")) {
      const { handle } = button.dataset;
      const can = handle === "undo" ? this.history.length : this.chosenTile && (handle !== "flip" || this.otherSide());
      button.disabled = !can;
    }
    if (focused) this.root.querySelector("[aria-pressed=true]")?.focus({ preventScroll: true });
  }

  drawTable() {
    const picture = this.root.querySelector(".table-top");
    const button = { role: "button", tabindex: 0 };
    const chosenLast = this.layout.toSorted((one, other) => (one.face === this.chosen) - (other.face === this.chosen));
    const tiles = chosenLast.map(({ face, at, turn }) => {
      const tile = shape("g", { ...button, "data-tile": face, transform: `translate(${this.point(at)})` });
      const name = shape("text", { class: "face-name", y: -38 });
      name.textContent = tile.ariaLabel = face;
      tile.ariaPressed = String(face === this.chosen);
      tile.append(...this.cells(face, turn), this.outline(), name);
      return tile;
    });
    this.offered = this.chosen ? this.freeSpots().filter((at) => `${at}` !== `${this.chosenTile?.at}`) : [];
    const dots = this.offered.map((at) => {
      const [cx, cy] = this.point(at);
      return shape("circle", { ...button, cx, cy, r: 17, "data-spot": at, "aria-label": this.root.dataset.place });
    });
    picture.replaceChildren(...tiles, ...dots);
    const reach = Math.max(...this.spots.flat()) * 2 + 1.7; // room for the dots round the outermost tile
    this.frame(picture, this.layout.length ? this.layout.map(({ at }) => at) : [[0, 0]], reach * PITCH);
  }

  drawTray() {
    const laid = new Set(this.layout.map(({ face }) => numberOf(face)));
    const faces = Object.keys(this.faces).filter((face) => !laid.has(numberOf(face)));
    const buttons = faces.sort((one, other) => numberOf(one) - numberOf(other)).map((face) => {
      const picture = shape("svg", { "aria-hidden": true });
      picture.append(...this.cells(face, 0));
      this.frame(picture, this.spots, PITCH * 0.6);
      const pressed = String(face === this.chosen);
      const button = element("button", { type: "button", ariaPressed: pressed }, picture, element("b", {}, face));
      button.dataset.tile = face;
      return button;
    });
    this.root.querySelector(".tray").replaceChildren(...buttons);
  }

  /** A finger need not hit a dot: a tap on the bare table means the nearest one. */
  tap({ clientX, clientY }, picture) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(picture.getScreenCTM().inverse());
    const distance = (at) => Math.hypot(...minus(this.point(at), [x, y]));
    const [nearest] = this.offered.toSorted((one, other) => distance(one) - distance(other));
    if (nearest) this.moveTo(nearest);
  }
}

let laying = null;
onPage(() => {
  const root = document.getElementById("laying");
  laying = root && new Laying(root);
});

function press(event, target) {
  const { tile, spot } = target.closest("[data-tile], [data-spot]")?.dataset ?? {};
  if (tile) laying.choose(tile);
  else if (spot) laying.moveTo(spot.split(",").map(Number));
  else if (target.matches(".table-top")) laying.tap(event, target);
}

on("click", "#laying :is([data-tile], [data-spot], .table-top)", press);
on("keydown", ".table-top [role=button]", (event, target) => {
  if (event.key !== " " && event.key !== "Enter") return;
  event.preventDefault();
  press(event, target);
});
on("click", "[data-handle]", (_, button) => laying.handle(button.dataset.handle));
