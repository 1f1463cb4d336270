// Building an FFG pool: steppers, and a keypad that offers the faces of whichever real die comes next.
(() => {
  const typed = (form) => form.elements.dice.value.match(/\d|[^\d\s,;+.]+/g) ?? [];

  function showKeypads() {
    for (const keypad of document.querySelectorAll(".keypad.faces")) {
      const form = keypad.closest("form");
      const kinds = form.querySelector("[data-kinds]")?.dataset.kinds.split(" ").filter(Boolean) ?? [];
      const entered = typed(form).length;
      for (const row of keypad.querySelectorAll("[data-kind]")) row.hidden = row.dataset.kind !== kinds[entered];
      const next = keypad.querySelector("[data-kind]:not([hidden])")?.getAttribute("aria-label");
      keypad.querySelector("output").value = next ? `${next}, ${entered + 1} of ${kinds.length}` : "No die is left to enter";
    }
  }

  function change(input, value) {
    input.value = value;
    input.dispatchEvent(new Event("input", { bubbles: true }));
  }

  document.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-step], [data-face]");
    if (!button) return;
    const { step, face } = button.dataset;
    if (step) {
      const input = button.parentElement.querySelector("input");
      change(input, Math.min(input.max, Math.max(input.min, Number(input.value) + Number(step))));
    } else {
      const faces = typed(button.form);
      change(button.form.elements.dice, (face ? [...faces, face] : faces.slice(0, -1)).join(" "));
      if (button.parentElement.hidden) button.closest(".keypad").querySelector(":scope > :not([hidden]) > button").focus();
    }
  });

  document.addEventListener("input", showKeypads);
  document.addEventListener("shown", showKeypads);
  showKeypads();
})();
