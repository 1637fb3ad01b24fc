// Completion of a typed line.
import { debounce, element, isComposing, on } from "./live.js";

const byId = (id) => document.getElementById(id);
const field = () => document.querySelector("[data-words]");

function showCompletions(completions) {
  const options = completions.map(([word, line], index) => {
    const option = element("li", { id: `word-${index}`, role: "option", ariaSelected: "false" }, word);
    option.dataset.line = line;
    return option;
  });
  byId("words")?.replaceChildren(...options);
  field()?.setAttribute("aria-expanded", options.length > 0);
  field()?.removeAttribute("aria-activedescendant");
}

const complete = debounce(60, async (input) => {
  const typed = input.value;
  const url = new URL(input.dataset.words, location.href);
  url.searchParams.set("typed", typed);
  const response = await fetch(url).catch(() => null);
  const completions = response?.ok ? await response.json() : [];
  if (input.isConnected && input.value === typed) showCompletions(completions);
});

function accept(option) {
  const input = field();
  input.value = option.dataset.line;
  input.focus();
  showCompletions([]);
  complete(input);
}

on("input", "[data-words]", (event, input) => {
  if (!event.isComposing) complete(input);
});
on("compositionend", "[data-words]", (_, input) => complete(input));
on("mousedown", "#words", (event) => event.preventDefault()); // a phone's keyboard stays up
on("click", "#words li", (_, option) => accept(option));

on("keydown", "[data-words]", (event, input) => {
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
on("queued", "#typing", () => showCompletions([]));
