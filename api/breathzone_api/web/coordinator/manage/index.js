// The way to all that is not daily work, and to signing out.

import { h } from "../../kit/dom.js";
import { icon } from "../../kit/icons.js";
import { header, loaded } from "../../kit/parts.js";
import { addressOf } from "../../kit/place.js";
import { signOutButton } from "../../wearer/settings.js";
import { nameOfKey } from "../parts/keys.js";
import { allGroups } from "../parts/lists.js";
import { momentInWords } from "../parts/moments.js";
import { actionsCard, facts } from "../parts/pages.js";
import { ROLES } from "../parts/words.js";
import { reachInWords } from "./staff.js";

/** `screens` are those under this one, each with an `about`. */
export function manageScreen(session, screens) {
  const { api, me } = session;
  const open = Object.entries(screens).filter(([, { allowed }]) => allowed?.(session) ?? true);
  const tile = ([name, screen]) =>
    h(
      "li",
      h("a.card", { href: addressOf(name) }, icon(screen.icon), h("strong", screen.title), h("small", screen.about)),
    );
  const access = loaded(async () => {
    const [tenant, groups] = await Promise.all([api.get("/tenant"), allGroups(api)]);
    return facts(
      ["Study or workplace", tenant.name],
      ["This browser", nameOfKey(me)],
      ["Role", ROLES[me.role]?.[0]],
      ["Sees", reachInWords(me.group_ids, groups)],
      ["Until", me.expires_at && momentInWords(me.expires_at)],
    );
  });
  return [header("Manage"), h("ul.tiles", open.map(tile)), actionsCard("Your access", signOutButton(session), access)];
}
