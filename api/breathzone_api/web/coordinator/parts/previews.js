// Say what will happen before it does. A plan is `{ content, action, carryOut, look }`: with no `action` it only tells.

import { h, refill } from "../../kit/dom.js";
import { ask, button, dialog, field, form, input } from "../../kit/forms.js";
import { icon } from "../../kit/icons.js";

const PREVIEW = "Preview";

/**
 * A form whose first press shows `planOf(values)`, and whose second carries that plan out. Any edit withdraws the plan.
 * With `eager`, a choice from a list or of a file asks for a new one. Resolves with what `carryOut` returned.
 */
export async function askWithPreview(title, { fields, planOf, eager, wide }) {
  let plan, outcome;
  let edits = 0;
  await dialog(title, (close, box) => {
    const shown = h("section.preview.stack", { "aria-label": "What will happen", tabindex: -1, hidden: true });
    const cancel = button("Cancel", close);
    const element = form({ fields: [fields, shown], action: PREVIEW, beside: cancel, submit });
    const send = cancel.nextElementSibling;

    function show(next) {
      plan = next;
      shown.hidden = !plan;
      refill(shown, plan?.content);
      send.textContent = plan?.action ?? PREVIEW;
      send.className = plan?.look ?? "primary";
    }

    async function submit(values) {
      if (plan?.action) return carryOut();
      const editsBefore = edits;
      const next = await planOf(values);
      if (edits !== editsBefore) return eager && setTimeout(previewIfComplete);
      show(next);
      // Away from the form's controls, so that a second Enter confirms nothing unread.
      if (!eager || document.activeElement === send) shown.focus({ preventScroll: true });
      shown.scrollIntoView({ block: "nearest" });
    }

    async function carryOut() {
      cancel.disabled = true;
      outcome = plan.carryOut();
      await outcome.finally(() => (cancel.disabled = false));
      close();
    }

    const previewIfComplete = () => !plan && element.isConnected && element.checkValidity() && element.requestSubmit();
    element.addEventListener("input", () => {
      edits++;
      show(null);
    });
    element.addEventListener(
      "change",
      ({ target }) => eager && target.matches("select, [type=file]") && previewIfComplete(),
    );
    box.addEventListener("cancel", (event) => event.target === box && cancel.disabled && event.preventDefault());
    box.classList.toggle("wide", Boolean(wide));
    return [element];
  });
  return outcome?.catch(() => undefined);
}

/** Ask about a plan that needs no form. Resolves with a true value once it has been carried out. */
export const confirmPlan = (question, { content, action, carryOut, look = "danger" }) =>
  ask(question, { fields: content, action, look, submit: async () => (await carryOut()) ?? true });

/** For what cannot be undone. */
export function typedConfirmation(word) {
  const anyCase = [...word].map((letter) => `[${letter}${letter.toUpperCase()}]`).join("");
  return field(
    `Type “${word}” to confirm`,
    input(null, { required: true, pattern: `\\s*${anyCase}\\s*`, title: word }),
  );
}

/** A notice that all is well. */
export const reassurance = (...text) => h("p.notice.calm", icon("within"), h("span", text));
