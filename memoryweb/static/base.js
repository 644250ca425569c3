// Behaviour that every page shares. Markup asks for it with data attributes:
//   data-key="p ArrowLeft"  one of these keys clicks the element, or focuses a field
//   data-stop               j and k stop here
//   data-claim              a link to a claim, which opens in place
//   data-dialog="id"        opens that dialog
//   data-copy               a link whose target is copied to the clipboard
//   data-copy-text="id"     copies the text of that element
//   data-unfold="selector"  opens these <details>, or closes them if all are open
"use strict";

const all = (selector) => [...document.querySelectorAll(selector)];
let toastTimer;

function toast(message) {
  const box = document.getElementById("toast");
  box.textContent = message;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (box.textContent = ""), 5000);
}

function isFoldedAway(element) {
  const start = element.matches("summary") ? element.parentElement.parentElement : element;
  return start.closest("details:not([open])") !== null;
}

function step(forwards) {
  const stops = all("[data-stop], [data-claim]").filter((stop) => !isFoldedAway(stop));
  const side = forwards ? Node.DOCUMENT_POSITION_FOLLOWING : Node.DOCUMENT_POSITION_PRECEDING;
  const beyond = stops.filter((stop) => document.activeElement.compareDocumentPosition(stop) & side);
  beyond.at(forwards ? 0 : -1)?.focus();
}

function toggleClaim(link) {
  const row = link.parentElement;
  const open = row.querySelector(":scope > .opened");
  link.setAttribute("aria-expanded", String(!open));
  if (open) return open.remove();
  const panel = row.appendChild(document.createElement("div"));
  panel.className = "opened";
  htmx.ajax("GET", link.getAttribute("href"), { source: panel, target: panel });
}

function closeNearest(element) {
  const link = element.closest(".claim")?.querySelector("[data-claim][aria-expanded=true]");
  const fold = element.closest("details[open]");
  if (link) {
    toggleClaim(link);
    link.focus();
  } else if (fold) {
    fold.open = false;
    fold.querySelector("summary").focus();
  }
}

async function copy(link) {
  const text = fetch(link.href).then(async (response) => {
    if (!response.ok) throw new Error(response.statusText);
    return new Blob([await response.text()], { type: "text/plain" });
  });
  try {
    // Safari allows the write only during the click itself, so it is handed a promise.
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": text })]);
    toast("Copied as Markdown.");
  } catch {
    location.assign(link.href);
  }
}

async function copyText(element) {
  try {
    await navigator.clipboard.writeText(element.textContent);
    toast("Copied.");
  } catch {
    getSelection().selectAllChildren(element);
  }
}

function labelUnfolders() {
  for (const button of all("[data-unfold]")) {
    button.textContent = document.querySelector(`:is(${button.dataset.unfold}):not([open])`) ? "Unfold" : "Fold";
  }
}

labelUnfolders();
document.addEventListener("toggle", labelUnfolders, { capture: true });

document.addEventListener("click", (event) => {
  const element = event.target.closest("[data-claim], [data-copy], [data-copy-text], [data-dialog], [data-unfold]");
  if (!element || event.metaKey || event.ctrlKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  const asked = element.dataset;
  if ("claim" in asked) toggleClaim(element);
  if ("copy" in asked) copy(element);
  if (asked.copyText) copyText(document.getElementById(asked.copyText));
  if (asked.dialog) document.getElementById(asked.dialog).showModal();
  if (asked.unfold) {
    const open = all(asked.unfold).some((fold) => !fold.open);
    all(asked.unfold).forEach((fold) => (fold.open = open));
  }
});

document.addEventListener("keydown", (event) => {
  if (event.metaKey || event.ctrlKey || event.altKey || document.querySelector("dialog[open]")) return;
  if (event.target.matches("input, select, textarea")) {
    if (event.key === "Escape") event.target.blur();
    return;
  }
  const bound = all("[data-key]").find((element) => element.dataset.key.split(" ").includes(event.key));
  if (bound?.matches("input")) bound.select(), bound.focus();
  else if (bound) bound.click();
  else if (event.key === "j" || event.key === "k") step(event.key === "j");
  else if (event.key === "Escape") closeNearest(event.target);
  else return;
  event.preventDefault();
});

// "Show more" replaces itself, so the keyboard would otherwise lose its place.
document.addEventListener("htmx:beforeSwap", ({ detail: { target } }) => {
  if (!target.matches(".more") || !target.contains(document.activeElement)) return;
  const before = target.previousElementSibling;
  const focusFirstNew = () => before?.nextElementSibling?.querySelector("[data-stop], a")?.focus();
  document.addEventListener("htmx:afterSettle", focusFirstNew, { once: true });
});

document.addEventListener("htmx:sendError", () => toast("Memoryweb is not answering. Is it still running?"));
document.addEventListener("htmx:responseError", ({ detail: { xhr } }) => {
  const plain = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  toast(plain ? xhr.responseText : `That did not work (error ${xhr.status}). Reload the page.`);
});
