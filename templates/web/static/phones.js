// The pages that a table's link opens.
import { on, onPage } from "./live.js";

// The pad and the outbox send what waits only while their own page is open, and a new scan lands on the table's page.
onPage(() => {
  const template = document.getElementById("unsent");
  if (!template) return;
  const addresses = Object.keys(localStorage).map((key) => key.split(" ")[1]);
  for (const address of addresses.filter((address) => address?.startsWith(template.dataset.table))) {
    const notice = template.content.cloneNode(true);
    notice.querySelector("a").href = address;
    template.after(notice);
  }
});

// The outbox resets a form as it takes it. A result that waits, or is refused, must stay in sight.
on("reset", "#table-result", (event) => event.preventDefault());
on("queued", "#table-result", (_, form) => form.querySelector(".alert")?.remove());
