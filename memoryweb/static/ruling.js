// Ruling on a claim, on a review card or in place. Markup asks for it with data attributes:
//   data-ruling          holds one claim's controls
//   data-rule-key="x n"  one of these keys clicks it, if its claim is the one in hand
//   data-panel="name"    opens or closes the form with that data-name
//   data-landing         takes the focus after a ruling, so that the next key has its place
"use strict";

// Among many rows, a key never rules on a claim other than the one with the focus.
function controlsInHand() {
  const row = document.activeElement.closest(".claim");
  if (row) return row.querySelector("[data-ruling]");
  return [...document.querySelectorAll("[data-ruling]")].find((each) => !each.closest(".claim"));
}

function togglePanel(controls, name) {
  for (const panel of controls.querySelectorAll(".panel")) {
    panel.hidden = !(panel.hidden && panel.dataset.name === name);
    const button = controls.querySelector(`[aria-expanded][data-panel="${panel.dataset.name}"]`);
    button?.setAttribute("aria-expanded", String(!panel.hidden));
  }
  const field = controls.querySelector(".panel:not([hidden]) input:not([type=hidden])");
  (field ?? controls.querySelector(`[aria-expanded][data-panel="${name}"]`)).focus();
  field?.select();
  field?.form.scrollIntoView({ block: "nearest" });
}

function updateRow(ruled) {
  const fresh = ruled.querySelector("template[data-row]");
  const link = ruled.closest(".claim")?.querySelector("[data-claim]");
  const heading = ruled.closest(".claim") ? null : document.querySelector("h1.sentence");
  (link ?? heading)?.classList.toggle("struck", !fresh);
  if (!fresh) return;
  if (heading) heading.textContent = fresh.dataset.text;
  link?.querySelector(":scope > .bar")?.remove();
  link?.querySelector(":scope > span:last-of-type").replaceWith(fresh.content.querySelector("a > span"));
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-panel]");
  if (button) togglePanel(button.closest(".ruling"), button.dataset.panel);
});

document.addEventListener(
  "keydown",
  (event) => {
    if (event.metaKey || event.ctrlKey || event.altKey || document.querySelector("dialog[open]")) return;
    const controls = controlsInHand();
    const panel = controls?.querySelector(".panel:not([hidden])");
    const bound = [...(controls?.querySelectorAll("[data-rule-key]") ?? [])].find((element) =>
      element.dataset.ruleKey.split(" ").includes(event.key.toLowerCase()),
    );
    if (panel && event.key === "Escape") togglePanel(controls, panel.dataset.name);
    else if (!bound || event.target.matches("input, select, textarea")) return;
    // A key that is held down must not rule on cards that nobody has read.
    else if (!event.repeat && !panel) bound.click();
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);

// A conflict comes with the claim as it is now.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.xhr.status !== 409 || detail.xhr.getResponseHeader("HX-Trigger") !== "ruled") return;
  detail.shouldSwap = true;
  detail.isError = false;
});

// A refused form keeps what was typed, and each message goes beside its field.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const wrong = Object.entries(JSON.parse(detail.xhr.getResponseHeader("X-Field-Errors") ?? "{}"));
  const form = detail.requestConfig.elt.closest("form.panel");
  const fields = wrong.map(([name]) => form?.elements[name]).filter((field) => field?.closest(".field"));
  if (!wrong.length || fields.length < wrong.length) return;
  detail.isError = false;
  fields.forEach((field, index) => {
    clearError(field);
    const message = Object.assign(document.createElement("span"), { className: "error", role: "alert" });
    message.textContent = wrong[index][1];
    field.after(message);
    field.setAttribute("aria-invalid", "true");
  });
  fields[0].focus();
});

function clearError(field) {
  field.closest(".panel .field")?.querySelector(".error")?.remove();
  field.removeAttribute("aria-invalid");
}

document.addEventListener("input", ({ target }) => {
  if (target.matches(".panel [aria-invalid]")) clearError(target);
});

document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (!target.matches("#desk, [data-ruled]")) return;
  if (target.matches("[data-ruled]")) updateRow(target);
  (target.querySelector("[data-landing]") ?? target).focus({ preventScroll: true });
  if (target.getBoundingClientRect().top < 0) target.scrollIntoView({ block: "start" });
});
