// A route is tapped out on a small grid. Taps edit its two text fields, and the picture is drawn from them.
import { element, on, onPage } from "./live.js";

const PITCH = 100; // from one cell's centre to the next
const NOTHING = "-";

export function shape(tag, attributes) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  return node;
}

function towards([x, y], degrees, distance) {
  const angle = (degrees * Math.PI) / 180;
  return [x + distance * Math.sin(angle), y - distance * Math.cos(angle)];
}

const line = (points) => `M${points.join("L")}`;
// Rounded, so that a cell reached by two paths has one key.
const keyOf = (point) => point.map((length) => Math.round(length / 5)).join();

class Route {
  constructor(root) {
    this.root = root;
    this.spelling = JSON.parse(root.dataset.route);
    this.ways = root.dataset.shape === "hex" ? 6 : 8;
    this.degrees = 360 / this.ways;
  }

  field(role) {
    return this.root.querySelector(`[data-role="${role}"] input`);
  }

  turns(role) {
    const words = this.field(role)?.value.normalize("NFKC").toLowerCase().split(/[\s,;/、]+/) ?? [];
    return words.map((word) => this.spelling[role].means[word]).filter((turn) => turn !== undefined);
  }

  write(role, turns) {
    this.field(role).value = turns.map((turn) => this.spelling[role].words[turn]).join(" ");
    // With a facing but no step, the route is known to stay where it is.
    const stays = this.spelling.turns.may_be_none && this.turns("ends").length;
    if (!this.turns("turns").length) this.field("turns").value = stays ? NOTHING : "";
    for (const field of new Set([this.field(role), this.field("turns")])) {
      field.dispatchEvent(new Event("input", { bubbles: true }));
    }
  }

  step(cell, way) {
    return towards(cell, way * this.degrees, this.ways === 8 && way % 2 ? PITCH * Math.SQRT2 : PITCH);
  }

  outline(cell) {
    const [count, first, reach] = this.ways === 6 ? [6, 30, PITCH / Math.sqrt(3)] : [4, 45, PITCH / Math.SQRT2];
    return `${line(Array.from({ length: count }, (_, index) => towards(cell, first + (index * 360) / count, reach)))}Z`;
  }

  withNeighbours(cells) {
    const next = cells.flatMap((cell) => Array.from({ length: this.ways }, (_, way) => this.step(cell, way)));
    return [...new Map([...cells, ...next].map((cell) => [keyOf(cell), cell])).values()];
  }

  draw() {
    const cells = [[0, 0]];
    let heading = 0;
    for (const turn of this.turns("turns")) {
      heading += turn;
      cells.push(this.step(cells.at(-1), heading));
    }
    const end = cells.at(-1);
    const ground = this.withNeighbours([...this.withNeighbours(this.withNeighbours([[0, 0]])), ...cells]);
    const parts = ground.map((cell) => shape("path", { d: this.outline(cell), class: "ground" }));
    parts.push(...cells.map((cell) => shape("path", { d: this.outline(cell), class: "visited" })));
    for (const turn of Object.keys(this.spelling.turns.words)) {
      const next = this.step(end, heading + Number(turn));
      parts.push(shape("path", { d: this.outline(next), class: "onward", "data-step": turn }));
    }
    parts.push(shape("path", { d: line(cells), class: "trail" }));
    parts.push(shape("path", { d: "M0 -31L25 27L0 14L-25 27Z", class: "start" }));
    if (cells.length > 1) parts.push(shape("circle", { cx: end[0], cy: end[1], r: 17, class: "end" }));
    for (const angle of this.turns("ends").map((turn) => (heading + turn) * this.degrees)) {
      const corners = [towards(end, angle, 52), towards(end, angle + 27, 26), towards(end, angle - 27, 26)];
      parts.push(shape("path", { d: `${line(corners)}Z`, class: "facing" }));
    }
    const reach = Math.max(...ground.flat().map(Math.abs)) + PITCH * 0.6;
    const picture = this.root.querySelector("svg");
    picture.setAttribute("viewBox", [-reach, -reach, 2 * reach, 2 * reach].join(" "));
    picture.replaceChildren(...parts);
    for (const row of this.root.querySelectorAll("[data-arrows]")) this.arrows(row, row.dataset.arrows, heading);
  }

  /** Draw a button for each turn, from hardest left to hardest right, pointing where it leads on the picture. */
  arrows(row, role, heading) {
    const signed = (turn) => (turn > this.ways / 2 ? turn - this.ways : turn);
    const turns = Object.keys(this.spelling[role].words).map(Number).sort((a, b) => signed(a) - signed(b));
    turns.forEach((turn, index) => {
      const { straight, turn: turning } = this.root.dataset;
      const title = turn ? turning.replace("%", signed(turn) * this.degrees) : straight;
      const arrow = this.root.querySelector("template").content.cloneNode(true);
      const button = row.children[index] ??
        row.appendChild(element("button", { type: "button", title, ariaLabel: title }, arrow));
      button.dataset[role === "turns" ? "step" : "face"] = turn;
      button.firstElementChild.style.rotate = `${(heading + turn) * this.degrees}deg`;
      if (role === "ends") button.ariaPressed = String(this.turns("ends").includes(turn));
    });
  }
}

function edit(selector, role, change) {
  on("click", `.route ${selector}`, (_, target) => {
    if (target.closest(":disabled")) return;
    const route = new Route(target.closest(".route"));
    route.write(role, change(route.turns(role), Number(target.dataset.step ?? target.dataset.face)));
  });
}

edit("[data-step]", "turns", (turns, turn) => [...turns, turn]);
edit("[data-back]", "turns", (turns) => turns.slice(0, -1));
edit(
  "[data-face]",
  "ends",
  (turns, turn) => (turns.includes(turn) ? turns.filter((other) => other !== turn) : [...turns, turn]),
);
on("input", ".route", (_, root) => new Route(root).draw());
onPage(() => document.querySelectorAll(".route").forEach((root) => new Route(root).draw()));
