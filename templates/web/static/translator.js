// Each entry is linted as it is typed and saved by itself, so that the others keep what is in them.
import { debounce, element, isComposing, on, onPage, request } from "./live.js";
import { preview } from "./previews.js";

const lint = debounce(250, async (form) => {
  const typed = form.elements.text.value;
  const response = await fetch(form.dataset.lint, { method: "POST", body: new FormData(form) }).catch(() => null);
  const problems = response?.ok ? await response.json() : null;
  if (problems && form.elements.text.value === typed) {
    form.querySelector(".lint").replaceChildren(...problems.map((problem) => element("li", {}, problem)));
  }
});

const redraw = debounce(900, (form) => {
  if (form.dataset.card) preview(form.dataset.card, new FormData(form));
});

function onEdit(event, form) {
  form.classList.add("unsaved");
  if (event.isComposing || event.target.name !== "text") return;
  form.elements.reviewed.checked = false; // a review was of the old words
  lint(form);
  redraw(form);
}

on("input", "[data-entry]", onEdit);
on("compositionend", "[data-entry]", onEdit);

on("keydown", "[data-entry] textarea", (event, field) => {
  if (event.key !== "Enter" || event.shiftKey || isComposing(event)) return;
  event.preventDefault();
  field.form.requestSubmit();
});

on("click", "[data-entry] .mark", (_, mark) => {
  const field = mark.closest("form").elements.text;
  field.setRangeText(mark.textContent, field.selectionStart, field.selectionEnd, "end");
  field.focus();
  field.dispatchEvent(new Event("input", { bubbles: true }));
});

const contents = (form) => String(new URLSearchParams(new FormData(form)));

on("submit", "[data-entry]", async (event, form) => {
  if (event.defaultPrevented) return;
  event.preventDefault();
  if (form.ariaBusy) return;
  form.ariaBusy = "true";
  const sent = contents(form);
  const response = await request(form.getAttribute("action"), { method: "POST", body: new FormData(form) }, form);
  const page = response && new DOMParser().parseFromString(await response.text(), "text/html");
  form.ariaBusy = null;
  if (!page) return;
  const saved = page.querySelector("[data-entry]");
  document.getElementById("progress").replaceWith(page.getElementById("progress"));
  Object.assign(document.getElementById("to-print"), {
    hidden: false,
    href: document.getElementById("progress").dataset.print,
  });
  if (contents(form) !== sent) {
    form.elements.stamp.value = saved.elements.stamp.value; // typing went on meanwhile
    return;
  }
  const focused = form.contains(document.activeElement);
  form.replaceWith(saved);
  saved.classList.add("just-saved");
  const next = saved.querySelector(".lint li") ? saved : saved.nextElementSibling;
  if (focused) (next?.querySelector("textarea") ?? saved.querySelector("textarea")).focus();
  // Finished entries move to the end, so what came next has moved up to this page.
  const nextPage = document.querySelector("[data-unsorted]");
  if (nextPage && !form.classList.contains("done")) nextPage.href = nextPage.dataset.unsorted;
});

onPage(() => {
  if (matchMedia("(max-width: 56rem)").matches) document.querySelector(".translating #card")?.removeAttribute("open");
});
