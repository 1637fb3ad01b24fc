// Logs and folders may be dropped anywhere on the referee's page.
import { on } from "./live.js";

const picker = () => document.getElementById("files");

const NEVER_LOGS = /^(image\/(?!svg)|video\/|audio\/|application\/pdf)/;
let dropped = []; // [field, file, name]; a file in a folder is named by its path

/** The files in and below a dropped entry, without hidden ones and photographs. */
async function filesIn(entry) {
  if (entry.name.startsWith(".")) return [];
  if (entry.isFile) {
    const file = await new Promise((resolve, reject) => entry.file(resolve, reject));
    return NEVER_LOGS.test(file.type) ? [] : [["tree", file, entry.fullPath.slice(1)]];
  }
  const reader = entry.createReader();
  const files = [];
  for (;;) {
    const entries = await new Promise((resolve, reject) => reader.readEntries(resolve, reject)); // some at a time
    if (!entries.length) return files;
    files.push(...(await Promise.all(entries.map(filesIn))).flat());
  }
}

async function send(items) {
  const reading = items.map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? filesIn(entry) : [["files", file, file.name]];
  });
  dropped = (await Promise.all(reading)).flat();
  picker().value = "";
  picker().form.requestSubmit();
  dropped = [];
}

on("formdata", "form", (event) => {
  for (const part of dropped) event.formData.append(...part);
});

for (const type of ["dragover", "dragleave", "drop"]) {
  addEventListener(type, (event) => {
    if (!picker() || !event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    picker().closest(".drop").classList.toggle("over", type === "dragover");
    if (type === "drop") send([...event.dataTransfer.items].filter((item) => item.kind === "file"));
  });
}

on("change", "input[type=file]", (_, input) => {
  if (input.files.length) input.form.requestSubmit();
});
