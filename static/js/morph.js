// How a fresh screen replaces the old one: in place, leaving alone whatever a person is in the middle of.
(() => {
  const priceOf = (form) => form.querySelector("[name=price]")?.value;

  // A form is `edited` from the first keystroke, and `sent` from the tap, until the server has answered it.
  function keepsForm(form, fresh) {
    if (form.hasAttribute("data-still")) return true;
    // An offer keeps the price that it showed, so that a tap already on its way can't buy at a new one.
    const keeps = priceOf(form) !== priceOf(fresh) && !form.dataset.answered && !form.matches(".tap, .follows");
    if (keeps) form.classList.add("moved");
    return keeps;
  }

  function keepsField(field, fresh) {
    const form = field.form;
    if (!form || field.name !== fresh.name) return false;
    if (field.name === "key") return "sent" in form.dataset;
    if (field.name.startsWith("initial-")) return "edited" in form.dataset;
    if (field.type === "hidden" || !("edited" in form.dataset)) return false;
    return field.matches("[type=radio], [type=checkbox]") ? field.value === fresh.value : true;
  }

  const callbacks = {
    beforeNodeMorphed(node, fresh) {
      if (node instanceof HTMLFormElement) return !keepsForm(node, fresh);
      if (node.matches?.("input, textarea, select")) return !keepsField(node, fresh);
      if (node.matches?.("details.real") && node.open) return !!node.closest("form").dataset.answered;
      return true;
    },
    afterNodeMorphed(node) {
      if (node instanceof HTMLFormElement) delete node.dataset.answered;
    },
    beforeAttributeUpdated(name, node) {
      if (name === "open") return !(node instanceof HTMLDetailsElement);
      if (name === "tabindex") return node !== document.activeElement;
      return !["data-edited", "data-sent", "data-answered"].includes(name);
    },
  };

  const show = (target) => target.dispatchEvent(new CustomEvent("shown", { bubbles: true }));

  // Not an htmx extension: those are found through the control that was tapped, which a live update may
  // have taken off the page before its answer comes. This event goes to the target instead.
  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    const screen = detail.target;
    if (screen.id !== "screen" || !detail.shouldSwap) return;
    detail.shouldSwap = false;
    const { content } = Object.assign(document.createElement("template"), { innerHTML: detail.serverResponse });
    const title = content.querySelector("title");
    if (title) document.title = title.textContent;
    title?.remove();
    Idiomorph.morph(screen, content.children, { morphStyle: "innerHTML", callbacks });
    htmx.process(screen);
    show(screen);
  });
  document.addEventListener("htmx:afterSettle", ({ target }) => show(target));
})();
