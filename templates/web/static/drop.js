// Logs may be dropped anywhere on the referee's page.
import { on } from "./live.js";

const picker = () => document.getElementById("files");

for (const type of ["dragover", "dragleave", "drop"]) {
  addEventListener(type, (event) => {
    if (!picker() || !event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    picker().closest(".drop").classList.toggle("over", type === "dragover");
    if (type !== "drop") return;
    picker().files = event.dataTransfer.files;
    picker().form.requestSubmit();
  });
}

on("change", "input[type=file]", (_, input) => {
  if (input.files.length) input.form.requestSubmit();
});
