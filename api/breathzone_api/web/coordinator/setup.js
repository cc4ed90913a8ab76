// The first run: the link that `breathzone serve` prints leads to a first tenant, and to its manager's view.

import { Api } from "../kit/api.js";
import { h, toast } from "../kit/dom.js";
import { button, copyable, dialog, field, form, input } from "../kit/forms.js";
import { begin } from "../session.js";

const SPENT =
  "This link has been used or has expired, or the service is set up already. While it is not, " +
  "“breathzone serve” prints a new link each time that it starts.";

export function setupScreen(code) {
  async function create(values) {
    const tenant = await new Api().post("/setup", { ...values, code }).catch((problem) => {
      throw problem.status === 404 ? new Error(SPENT) : problem;
    });
    // Before the key is shown, so that someone who closes the page without copying it is not locked out.
    await signIn(tenant.key).catch(({ message }) => toast(message));
    showFirstKey(tenant.key);
  }

  const name = field("Name of your study or workplace", input("name", { required: true, maxlength: 200 }));
  return h(
    "div.welcome",
    h("img", { src: "icons/icon.svg", alt: "", width: 72, height: 72 }),
    h("h1", { tabindex: -1 }, "Set up Breathzone"),
    h("p.lead", "You will be its first manager, and can let others in afterwards."),
    h("div.card", form({ fields: name, action: "Create", submit: create })),
  );
}

/** The browser gets a key of its own, so that signing out leaves the first one alone. */
async function signIn(firstKey) {
  await begin(await new Api(firstKey).post("/keys", { label: "First manager’s browser" }));
}

/** Drawing a screen closes every dialog, and the first one may come late. This one returns until it is answered. */
async function showFirstKey(key) {
  const hint = "It is shown this once. Paste it on the welcome page to get back in, or give it to a program.";
  let isAnswered = false;
  while (!isAnswered) {
    await dialog("Keep this key somewhere safe", (close) => {
      function goOn() {
        isAnswered = true;
        close();
      }
      return [copyable("First key", key, hint), h("div.actions", button("Continue", goOn, { look: "primary" }))];
    });
  }
}
