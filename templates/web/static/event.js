// An event's page shows results as they come in, but never while the organiser is in the middle of something.
import { on, visit } from "./live.js";

const EVERY = 4000;
const inUse = () =>
  document.hidden || document.querySelector("body.busy, main .touched, main .alert.fresh, main select:focus");

on("input", "[data-watch] ~ * form", (_, form) => form.classList.add("touched"));

setInterval(async () => {
  const watched = document.querySelector("[data-watch]");
  if (!watched || inUse()) return;
  const stamp = await fetch(watched.dataset.watch).then((answer) => answer.json()).catch(() => null);
  if (stamp && stamp !== watched.dataset.seen && watched.isConnected && !inUse()) visit(location.href);
}, EVERY);
