// The first run: the link that `breathzone serve` prints leads to a first tenant, and to its manager's view.

import { Api } from "../kit/api.js";
import { h, refill } from "../kit/dom.js";
import { copyable, field, form, input } from "../kit/forms.js";
import { begin } from "../session.js";

const SPENT =
  "This link has been used or has expired, or the service is set up already. While it is not, " +
  "“breathzone serve” prints a new link each time that it starts.";

export function setupScreen(code) {
  const step = h("div.card");
  const name = input("name", { required: true, maxlength: 200 });

  async function create(values) {
    const tenant = await new Api().post("/setup", { ...values, code }).catch((problem) => {
      throw problem.status === 404 ? new Error(SPENT) : problem;
    });
    const hint = "It is shown this once. Paste it on the welcome page to get back in, or give it to a program.";
    const fields = [h("h2", "Keep this key somewhere safe"), copyable("First key", tenant.key, hint)];
    refill(step, form({ fields, action: "Continue", submit: () => signIn(tenant.key) }));
    step.querySelector("input").focus();
  }

  step.append(form({ fields: field("Name of your study or workplace", name), action: "Create", submit: create }));
  return h(
    "div.welcome",
    h("img", { src: "icons/icon.svg", alt: "", width: 72, height: 72 }),
    h("h1", { tabindex: -1 }, "Set up Breathzone"),
    h("p.lead", "You will be its first manager, and can let others in afterwards."),
    step,
  );
}

/** The browser gets a key of its own, so that signing out leaves the first one alone. */
async function signIn(firstKey) {
  await begin(await new Api(firstKey).post("/keys", { label: "First manager’s browser" }));
}
