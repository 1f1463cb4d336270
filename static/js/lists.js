// Importing: a file dropped anywhere on the page, and a long list to search and tick.
(() => {
  const file = document.querySelector("#import [type=file]");
  if (file) {
    addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
    addEventListener("drop", (event) => {
      if (!event.dataTransfer.files.length) return;
      event.preventDefault();
      file.files = event.dataTransfer.files;
      file.form.requestSubmit();
    });
    file.addEventListener("change", () => file.files.length && file.form.requestSubmit());
    // A refused file must not stand in the way of a paste.
    file.form.elements.text.addEventListener("input", () => (file.value = ""));
  }

  document.addEventListener("input", ({ target }) => {
    const { filters, ticks } = target.dataset;
    for (const row of filters ? document.querySelectorAll(filters) : []) {
      row.hidden = !row.firstElementChild.textContent.toLowerCase().includes(target.value.toLowerCase());
    }
    for (const box of ticks ? target.form.querySelectorAll(`li:not([hidden]) [name=${ticks}]`) : []) {
      box.checked = target.checked;
    }
  });

  // A thousand ticks travel as one field.
  document.addEventListener("htmx:configRequest", ({ detail: { elt, formData } }) => {
    if (elt.id === "pick") formData.set("picked", formData.getAll("picked").join(" "));
  });
})();
