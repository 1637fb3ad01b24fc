// Picking the members of a list one by one. No pick waits for the server, which only says which ones to fade.
import { debounce, element, on, onPage } from "./live.js";

const UNSEEN = "?";
const picks = new Map(); // they outlive a new drawing of the page, which may have moved on to the next player

const keyOf = (picker) => picker.dataset.code.split(".").filter((_, at) => at !== 1).join();
const picksOf = (picker) => picks.get(keyOf(picker)) ?? [];
const buttonsOf = (picker) => [...picker.querySelectorAll(".chips [data-member]")];
const cellOf = (button) => document.querySelector(`.recorder [data-cell="${CSS.escape(button.textContent)}"]`);

const fade = debounce(120, async () => {
  for (const picker of document.querySelectorAll(".picker")) {
    const chosen = picksOf(picker).join();
    const url = `${picker.dataset.hints}&${new URLSearchParams({ chosen })}`;
    const response = await fetch(url).catch(() => null);
    if (!response?.ok) return;
    const { further, may_end: mayEnd } = await response.json();
    if (picksOf(picker).join() !== chosen) return;
    for (const button of buttonsOf(picker)) {
      button.classList.toggle("faded", !further.includes(Number(button.dataset.member)));
    }
    picker.querySelector("[data-done]").classList.toggle("faded", !mayEnd);
  }
});

function draw(picker) {
  const members = picksOf(picker);
  const buttons = new Map(buttonsOf(picker).map((button) => [button.dataset.member, button]));
  const labels = members.map((member) => buttons.get(member)?.textContent ?? UNSEEN);
  const tray = picker.querySelector(".picked");
  tray.replaceChildren(...labels.map((label) => element("button", { type: "button" }, label)));
  tray.scrollLeft = tray.scrollWidth;
  for (const [member, button] of buttons) {
    button.ariaPressed = String(members.includes(member));
    if (button.dataset.chooses.startsWith("Cell:")) {
      cellOf(button)?.classList.toggle("chosen", members.includes(member));
    }
  }
  const done = picker.querySelector("[data-done]");
  done.value = `${picker.dataset.code}.[${members}]`;
  done.dataset.label = labels.join(" ");
  done.disabled = members.length < Number(picker.dataset.fewest);
  fade();
}

function pick(picker, members) {
  picks.set(keyOf(picker), members);
  draw(picker);
}

on("click", ".picker [data-member]", (_, button) => {
  const picker = button.closest(".picker");
  const [fewest, most] = [picker.dataset.fewest, picker.dataset.most].map(Number);
  const { member } = button.dataset;
  const members = picksOf(picker);
  if (member !== UNSEEN && members.includes(member) && !("repeats" in picker.dataset)) {
    return pick(picker, members.filter((other) => other !== member));
  }
  const added = Array(member === UNSEEN ? Math.max(fewest - members.length, 1) : 1).fill(member);
  if (members.length < most) pick(picker, [...members, ...added]);
  if (fewest === most) picker.querySelector("[data-done]").click(); // it is disabled until the list is whole
});

on("click", ".picked button", (_, button) => {
  const picker = button.closest(".picker");
  const removed = [...button.parentElement.children].indexOf(button);
  pick(picker, picksOf(picker).filter((_, at) => at !== removed));
});

on("click", ".recorder [data-cell]:not([data-tap])", (_, cell) => {
  const buttons = [...document.querySelectorAll(".picker [data-chooses^='Cell:']")];
  buttons.find((button) => cellOf(button) === cell)?.click();
});

const drawAll = () => document.querySelectorAll(".picker").forEach(draw);

on("queued", "form", () => {
  picks.clear();
  drawAll();
});
onPage(drawAll);
