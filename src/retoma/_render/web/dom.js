// What every part of the script uses.

const SETTINGS = JSON.parse(document.querySelector("body > script[type]").textContent);

// Strings among the children become text, never markup.
function element(tag, attributes = {}, ...children) {
  const isDrawn = tag === "svg" || tag === "path";
  const made = isDrawn
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) made.addEventListener(name.slice(2), value);
    else made.setAttribute(name, value);
  }
  made.append(...children);
  return made;
}

function shortened(text, longest = 60) {
  const characters = [...text.slice(0, 4 * longest).replace(/\s+/g, " ")];
  return characters.slice(0, longest).join("") + (characters.length > longest ? "…" : "");
}

const numeral = (number) => number.toLocaleString("en");
const counted = (number, noun) => `${numeral(number)} ${noun}${number === 1 ? "" : "s"}`;

// For searching, without regard to case or accents.
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

// The index of the first item that passes, where all the items that fail come before it.
function firstIndex(items, passes) {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (passes(items[middle])) high = middle;
    else low = middle + 1;
  }
  return low;
}

function say(message) {
  document.getElementById("status").textContent = message;
}
