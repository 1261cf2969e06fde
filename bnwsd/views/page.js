"use strict";
// One card shows the word under the pointer or, failing that, the word last focused or tapped.
const GAP = 8;
let shown = null;
let pinned = null;

const wordAt = (event) => event.target.closest?.(".bnwsd-word") ?? null;
const inCard = (event) => Boolean(event.target.closest?.("#card"));

function element(name, ...children) {
  const made = document.createElement(name);
  made.append(...children);
  return made;
}

function partsOf(word) {
  const id = word.dataset.word;
  return id ? word.parentNode.querySelectorAll(`[data-word="${id}"]`) : [word];
}

function fill(card, word) {
  const rows = word.dataset.senses.split(" ").map((entry) => {
    const [sense, percentage] = entry.split(":");
    const stored = document.getElementById(`s${sense}`).content;
    return element("span", element("b", percentage), " ", stored.cloneNode(true));
  });
  if (word.dataset.more) rows.push(element("i", `and ${word.dataset.more} more`));
  card.replaceChildren(...rows);
  card.className = `bnwsd-card ${word.classList[1]}${word === pinned ? " pinned" : ""}`;
}

function place(card, word) {
  const parts = [...partsOf(word)];
  const top = parts[0].getBoundingClientRect().top;
  const bottom = parts.at(-1).getBoundingClientRect().bottom;
  const start = word.getBoundingClientRect().left;
  const view = document.documentElement;
  const left = Math.max(GAP, Math.min(start - GAP, view.clientWidth - card.offsetWidth - GAP));
  const above = top - GAP - card.offsetHeight;
  const fitsBelow = bottom + GAP + card.offsetHeight <= view.clientHeight;
  card.style.left = `${scrollX + left}px`;
  card.style.top = `${scrollY + (fitsBelow || above < 0 ? bottom + GAP : above)}px`;
}

function show(word) {
  const card = document.getElementById("card");
  if (shown) {
    shown.removeAttribute("aria-describedby");
    partsOf(shown).forEach((part) => part.classList.remove("shown"));
  }
  shown = word;
  card.hidden = !word;
  if (!word) return;
  fill(card, word);
  place(card, word);
  word.setAttribute("aria-describedby", "card");
  partsOf(word).forEach((part) => part.classList.add("shown"));
}

function pin(word) {
  pinned = word;
  show(word);
}

// Unlike `pointerover`, this does not fire when the Tab key scrolls a word under a still pointer.
addEventListener("pointermove", (event) => {
  const word = wordAt(event) ?? pinned;
  if (event.pointerType !== "touch" && !inCard(event) && word !== shown) show(word);
});
addEventListener("pointerup", (event) => inCard(event) || pin(wordAt(event)));
addEventListener("focusin", (event) => inCard(event) || pin(wordAt(event)));
addEventListener("keydown", (event) => event.key === "Escape" && pin(null));
addEventListener("resize", () => shown && show(shown));
