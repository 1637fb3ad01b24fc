"use strict";
// Steps through a game. The report is readable without this script.

const replays = new WeakMap();

function unpack(text) {
  const bytes = Uint8Array.from(atob(text), (char) => char.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).json();
}

// Scroll only the log's own box, so that the picture stays where it is.
function reveal(item) {
  const list = item.parentElement;
  const top = item.offsetTop - list.scrollTop;
  if (top < 0 || top + item.offsetHeight > list.clientHeight) {
    list.scrollTop = item.offsetTop - list.clientHeight / 2;
  }
}

class Replay {
  constructor(game, section, data) {
    Object.assign(this, { game, section, data, shown: [], step: 0, last: data.steps.length - 1 });
    this.slider = section.querySelector("input");
    this.targets = [...section.querySelectorAll(".view")].map((view, number) => {
      if (!data.boards[number]) return view;
      view.innerHTML = data.boards[number];
      return view.querySelector(".pieces");
    });
    // A frame that repeats the previous one is stored as null.
    for (const frames of data.views) {
      for (let step = 1; step < frames.length; step++) frames[step] ??= frames[step - 1];
    }
    this.slider.addEventListener("input", () => this.go(Number(this.slider.value)));
    for (const hidden of section.querySelectorAll("[hidden]")) hidden.hidden = false;
    section.querySelector(".scriptless").hidden = true;
    this.go(Number(section.dataset.opening));
  }

  go(wanted) {
    this.step = Math.max(0, Math.min(this.last, wanted));
    const [line, text, written, scores] = this.data.steps[this.step];
    const { section } = this;
    const place = line ? section.dataset.lineLabel.replace("#", line) : "";
    section.dataset.step = this.slider.value = this.step;
    section.querySelector(".counter").textContent = `${this.step} / ${this.last}`;
    section.querySelector(".caption small").textContent = written ? place : section.dataset.unwritten;
    section.querySelector(".caption b").textContent = text;
    section.querySelectorAll(".tally b").forEach((cell, seat) => {
      cell.textContent = scores[seat];
    });
    this.slider.setAttribute("aria-valuetext", `${place} ${text}`);
    this.targets.forEach((target, number) => this.draw(target, number));
    this.markLine(line);
    this.moveCursor();
  }

  draw(target, number) {
    const frames = this.data.views[number];
    const frame = frames[this.step];
    if (frame !== this.shown[number]) {
      target.innerHTML = frame.map((id) => this.data.fragments[id]).join("");
      this.shown[number] = frame;
    }
    // Highlight what this step changed.
    const parts = this.data.boards[number] ? ":scope > g" : "tbody tr, .rl-stop";
    const before = target.cloneNode(false);
    before.innerHTML = (frames[this.step - 1] ?? frame).map((id) => this.data.fragments[id]).join("");
    const old = new Set([...before.querySelectorAll(parts)].map((part) => part.outerHTML));
    for (const part of target.querySelectorAll(parts)) {
      part.removeAttribute("data-changed");
      part.toggleAttribute("data-changed", !old.has(part.outerHTML));
    }
  }

  markLine(line) {
    this.game.querySelector(".log [aria-current]")?.removeAttribute("aria-current");
    const item = this.game.querySelector(`.log li[value="${line}"]`);
    item?.setAttribute("aria-current", "step");
    // The set-up and final scoring have no line of their own.
    const near = item ?? this.game.querySelector(this.step ? ".log li:last-child" : ".log li");
    if (near) reveal(near);
  }

  moveCursor() {
    const chart = this.game.querySelector(".chart svg");
    if (!chart) return;
    const [left, right] = [Number(chart.dataset.left), Number(chart.dataset.right)];
    const x = left + ((right - left) * this.step) / Math.max(this.last, 1);
    chart.querySelector(".cursor").setAttribute("transform", `translate(${x})`);
  }

  toLine(line) {
    this.go(this.data.steps.findLastIndex(([number, , written]) => number && written && number <= line));
  }

  move(direction) {
    this.go({ first: 0, back: this.step - 1, forward: this.step + 1, last: this.last }[direction]);
  }
}

async function start(game) {
  const section = game?.querySelector(".replay");
  if (!section || replays.has(game)) return;
  replays.set(game, null);
  replays.set(game, new Replay(game, section, await unpack(section.dataset.steps)));
}

document.addEventListener("click", ({ target }) => {
  const game = target.closest(".game");
  const replay = replays.get(game);
  const [button, link, item] = ["[data-go]", "[data-line]", ".log li"].map((kind) => target.closest(kind));
  if (button) replay?.move(button.dataset.go);
  if (item) replay?.toLine(item.value);
  if (link) {
    replay?.toLine(Number(link.dataset.line));
    const line = game.querySelector(`.log li[value="${link.dataset.line}"]`);
    game.querySelector(".table").scrollIntoView();
    game.querySelector(".log ol").focus({ preventScroll: true });
    if (line) reveal(line);
  }
});

document.addEventListener("keydown", (event) => {
  const { target } = event;
  const within = target.closest(".table");
  const directions = { ArrowLeft: "back", ArrowRight: "forward", ...(within && { Home: "first", End: "last" }) };
  const game = target.closest(".game") ?? (target.closest("details") ?? document).querySelector(".game");
  const replay = replays.get(game);
  const reserved = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey || target.matches("input, .scroll");
  if (replay && directions[event.key] && !reserved) {
    event.preventDefault();
    replay.move(directions[event.key]);
  }
});

document.addEventListener("toggle", ({ target }) => {
  if (target.open) start(target.querySelector(".game"));
}, true);
// On paper nothing can be opened, so the games with findings are opened first.
addEventListener("beforeprint", () => {
  for (const finding of document.querySelectorAll("details .finding")) finding.closest("details").open = true;
});
start(document.querySelector("main > .game"));
