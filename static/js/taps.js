// What happens around a tap: dialogs open and close, and a refusal or a lost connection always shows.
(() => {
  const dialog = document.getElementById("dialog");
  const notice = document.getElementById("notice");
  const LOST = "That didn’t reach the table. Check the Wi-Fi and tap again: it can’t count twice.";
  let dialogAddress, noticeTimer;

  function tell(message) {
    clear();
    if (dialog.open) {
      const shown = Object.assign(document.createElement("p"), { className: "refusal", textContent: message });
      shown.setAttribute("role", "alert");
      dialog.append(shown);
    } else {
      notice.textContent = message;
      noticeTimer = setTimeout(clear, 12000);
    }
  }

  function clear() {
    clearTimeout(noticeTimer);
    notice.textContent = "";
    dialog.querySelector(":scope > .refusal")?.remove();
  }

  function markFaults(form, xhr) {
    form.querySelectorAll("[data-faulty]").forEach((field) => delete field.dataset.faulty);
    const names = (xhr.getResponseHeader("X-Faulty-Fields") ?? "").split(" ").map(decodeURIComponent);
    const fields = [...form.elements].filter((field) => field.name && names.includes(field.name));
    for (const field of fields) {
      field.dataset.faulty = "";
      field.closest("details")?.setAttribute("open", "");
    }
    fields[0]?.focus();
  }

  // A roll made far down the sheet shows its result at the top.
  function showWhatItCaused() {
    const news = () => [...document.querySelectorAll(".sheet :is(#prompts > *, .moment)")];
    const known = news().map((each) => each.id);
    setTimeout(() => news().some((each) => !known.includes(each.id)) && scrollTo({ top: 0 }));
  }

  const isAction = (detail) => detail.requestConfig.verb === "post";
  const formOf = (detail) => detail.requestConfig.elt.closest("form");
  const inFlight = new WeakSet();

  // A second tap is dropped while the first is under way. So is the second half of a double click.
  document.addEventListener("htmx:confirm", (event) => {
    if (event.detail.verb === "post" && inFlight.has(event.detail.elt.closest("form") ?? event.detail.elt)) {
      event.preventDefault();
    }
  });
  document.addEventListener("click", (event) => {
    const button = event.target.closest("form button:not([data-repeats], .keypad *)");
    if (button && event.detail > 1) {
      event.preventDefault();
      event.stopPropagation();
    }
  }, true);

  // The server judges every value, but a number field sends what it can't read as if it were empty.
  document.addEventListener("htmx:confirm", (event) => {
    const fields = event.detail.verb === "post" ? event.detail.elt.closest("form")?.elements : null;
    const unreadable = [...(fields ?? [])].find((field) => field.validity.badInput);
    if (!unreadable) return;
    event.preventDefault();
    unreadable.closest("details")?.setAttribute("open", "");
    unreadable.focus();
    tell("That isn’t a number, so nothing was done.");
  });

  document.addEventListener("htmx:configRequest", ({ detail }) => {
    if (!detail.elt.closest("form")?.querySelector(".real[open]")) delete detail.parameters.dice;
  });

  document.addEventListener("htmx:beforeRequest", ({ detail }) => {
    if (!isAction(detail)) return;
    const form = formOf(detail);
    const sender = form ?? detail.requestConfig.elt;
    if (form) form.dataset.sent = "";
    inFlight.add(sender);
    detail.xhr.addEventListener("loadend", () => inFlight.delete(sender));
  });

  // Only a definite answer frees the form's key. After anything else, the next tap must repeat it.
  // This comes before the morph, and comes even if the form has left the page meanwhile.
  document.addEventListener("htmx:beforeSwap", async ({ detail }) => {
    const { xhr, target } = detail;
    const form = formOf(detail);
    if (detail.requestConfig.elt.id === "live") return;
    if (form && isAction(detail) && xhr.status < 500) {
      delete form.dataset.sent;
      if (xhr.status < 400) delete form.dataset.edited;
      if (xhr.status < 400 || xhr.status === 409) form.dataset.answered = "yes";
      markFaults(form, xhr);
    }
    if (xhr.status < 400) {
      clear();
      if (target === dialog && !isAction(detail)) dialogAddress = xhr.responseURL;
      if (target.id === "screen" && isAction(detail)) {
        dialog.close();
        showWhatItCaused();
      }
      return;
    }
    const message = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain") ? xhr.responseText : LOST;
    if (xhr.status === 409 && dialog.contains(form)) await htmx.ajax("GET", dialogAddress, dialog);
    if (xhr.status === 409) htmx.trigger("#live", "refresh");
    tell(message);
  }, true);

  document.addEventListener("htmx:beforeRequest", ({ detail }) => {
    if (detail.requestConfig.elt.id === "live") return;
    for (const failure of ["error", "timeout"]) detail.xhr.addEventListener(failure, () => tell(LOST));
  });

  dialog.addEventListener("shown", ({ target }) => {
    if (target !== dialog) return;
    if (!dialog.open) dialog.showModal();
    dialog.querySelector("[autofocus]")?.focus({ preventScroll: true });
  });
  dialog.addEventListener("close", () => dialog.open || dialog.replaceChildren());
  dialog.addEventListener("click", (event) => {
    const box = dialog.getBoundingClientRect();
    const outside = event.clientY < box.top || event.clientX < box.left || event.clientX > box.right;
    const typedIn = dialog.querySelector("[data-edited]");
    if (event.target.closest("[data-close]") || (event.target === dialog && outside && !typedIn)) dialog.close();
  });
  notice.addEventListener("click", clear);
})();
