// Keeps the reader's place through Back and reload: what was unfolded, what "Show more" loaded,
// and how far the page was scrolled. Only ids and addresses are kept, in the history entry.
"use strict";

{
  const place = history.state?.place ?? { folds: {}, claims: [], loaded: [] };
  // What is still to be put back. A row may only come with a later part of the page.
  const pending = structuredClone(place);
  let scrollBack = place.scroll;
  let saveTimer;

  const claimName = (link) => `${link.closest("[id]")?.id} ${link.getAttribute("href")}`;
  const take = (list, item) => list.includes(item) && list.splice(list.indexOf(item), 1);
  const save = () => history.replaceState({ ...history.state, place }, "");

  // Safari limits how often history may be written, and "Unfold" toggles hundreds at once.
  function saveSoon() {
    clearTimeout(saveTimer);
    saveTimer = setTimeout(save, 150);
  }

  function restore() {
    for (const [id, open] of Object.entries(pending.folds)) {
      const fold = document.getElementById(id);
      if (!fold) continue;
      fold.open = open;
      delete pending.folds[id];
    }
    for (const link of all(".more [hx-get]")) {
      if (take(pending.loaded, link.getAttribute("hx-get"))) link.click();
    }
    for (const link of pending.claims.length ? all("[data-claim]") : []) {
      if (take(pending.claims, claimName(link))) toggleClaim(link);
    }
    if (scrollBack) scrollTo(0, scrollBack);
  }

  function note({ target }) {
    const link = target.closest(".claim")?.querySelector("[data-claim]");
    if (link) {
      take(place.claims, claimName(link));
      if (link.getAttribute("aria-expanded") === "true") place.claims.push(claimName(link));
    }
    const more = target.closest(".more [hx-get]")?.getAttribute("hx-get");
    if (more && !place.loaded.includes(more)) place.loaded.push(more);
    place.scroll = scrollBack ?? scrollY;
    save();
  }

  function noteFold({ target }) {
    if (!target.matches("details[id]")) return;
    place.folds[target.id] = target.open;
    saveSoon();
  }

  document.addEventListener("toggle", noteFold, { capture: true });
  document.addEventListener("click", note);
  document.addEventListener("keydown", (event) => event.key === "Escape" && note(event));
  document.addEventListener("scroll", () => ((place.scroll = scrollBack ?? scrollY), saveSoon()));
  for (const name of ["wheel", "touchstart", "keydown", "mousedown"]) {
    document.addEventListener(name, () => (scrollBack = undefined), { passive: true, capture: true });
  }
  addEventListener("beforeunload", save);
  addEventListener("load", restore);
  // Dragging the scroll bar gives no event of its own, so the page is not held for long.
  addEventListener("load", () => setTimeout(() => (scrollBack = undefined), 5000));
  document.addEventListener("htmx:afterSettle", restore);
  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    // An edit draws all the work again, and what was open should stay so.
    if (detail.target.id !== "work") return;
    for (const fold of all("#work details[id][open]")) pending.folds[fold.id] = true;
    pending.loaded = place.loaded.filter((address) => address.includes("/work/"));
  });
}
