// The link that is a player's identity: the advice to keep it, showing it, and replacing it.

/** @import { Session } from "../session/session.js" */
import { t } from "../i18n/language.js";
import { QrCode } from "../session/qr-code.js";
import { copyable } from "../ui/copyable.js";
import { confirmFirst, openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { notify } from "../ui/notices.js";
import { button } from "../ui/widgets.js";

/** Browsers delete what a site has stored, and a rating would go with it. */
export function keepAdvice() {
  return h("p.keep-link", t("profile.keep"));
}

/** @param {Session} session @param {AbortSignal} until */
export function showButton(session, until) {
  return button(t("profile.showLink"), () => show(session, until));
}

/** @param {Session} session */
export function replaceButton(session) {
  async function replace() {
    await session.replaceToken();
    notify(t("profile.replaced"), { lasting: true });
  }
  return (
    session.welcome?.features?.includes("replace_token") &&
    button(t("profile.replaceLink"), () =>
      confirmFirst(t("profile.replaceLink"), t("profile.replaceMeans"), replace),
    )
  );
}

/** @param {Session} session @param {AbortSignal} until */
function show(session, until) {
  const token = session.welcome?.token ?? "";
  const code = new QrCode(session, `me/${encodeURIComponent(token)}`, until);
  code.load();
  const content = () => [
    h("p", t("profile.linkMeans")),
    h(
      ".invitation",
      code.draw(),
      h("p", t("profile.linkWarning")),
      copyable(t("profile.secretLink"), code.url),
    ),
  ];
  // A link that has been replaced is not worth copying.
  openDialog(() =>
    session.welcome?.token === token
      ? { title: t("profile.secretLink"), content: content() }
      : null,
  );
}
