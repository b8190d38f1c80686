// Starting the page, and passing the pointer and the keys to the commands.

const isEditable = sections.length > 0 && !document.querySelector(".titles h3");
const COMMANDS = isEditable ? { ...READING, ...CORRECTING } : READING;

const KEYS = {
  ArrowLeft: "previous",
  ArrowRight: "next",
  a: "antecedent",
  w: "nextDoubt",
  W: "previousDoubt",
  "/": "find",
  "?": "help",
  Escape: "clear",
  c: "confirm",
  m: "move",
  Delete: "remove",
  Backspace: "remove",
  n: "add",
  s: "split",
  j: "merge",
  r: "rename",
};
const CONTROL_KEYS = { z: "undo", y: "redo", s: "save" };

function commandFor({ key, ctrlKey, metaKey, shiftKey }) {
  if (!ctrlKey && !metaKey) return KEYS[key];
  const name = CONTROL_KEYS[key.toLowerCase()];
  if (!shiftKey) return name;
  return name === "undo" ? "redo" : undefined;
}

// Do what a click does on a mention or on a speaker's name. Return whether it was one of them.
function activate(target) {
  const marked = target.closest("article .m, article .speaker");
  if (!marked) return false;
  if (marked.matches(".speaker")) askWhoSpeaks(marked);
  else select({ pane: paneOf(marked), key: marked.dataset.key });
  return true;
}

function onClick({ target }) {
  if (target.closest("[data-close]")) target.closest("dialog").close();
  const command = target.closest("[data-command]")?.dataset.command;
  const goesOnPicking = command ? command === "add" : selectedWords();
  if (!goesOnPicking) stopPicking();
  if (command) COMMANDS[command]();
  else activate(target);
}

// Return whether the key was used.
function pressWhilePicking(event) {
  if (event.key === "Enter") COMMANDS.add();
  else if (event.key === "Escape") {
    stopPicking();
    getSelection().removeAllRanges();
  } else return picker.press(event);
  return true;
}

// Return whether the key was used.
function press(event) {
  const { key, target } = event;
  if (event.altKey || document.querySelector("dialog[open]")) return false;
  if (target.matches("input") && commandFor(event) !== "save") {
    if (key === "Escape") target.blur();
    return false;
  }
  if (picker && pressWhilePicking(event)) return true;
  if (key === "Enter" || key === " ") return activate(target);
  const name = commandFor(event);
  if (!COMMANDS[name]) return false;
  if (name !== "add") stopPicking();
  // A mention that was reached with Tab is the one that the key is meant for.
  if (target.matches(".m:not(.here)") && key in KEYS && name !== "clear") activate(target);
  if (key.startsWith("Arrow") && (!selection || event.shiftKey)) return false;
  if (name === "clear") target.blur();
  COMMANDS[name]();
  return true;
}

// A browser also reports a move when the page scrolls under a pointer that rests.
let pointer = "";
function onPointerMove({ screenX, screenY, target }) {
  const previous = pointer;
  pointer = `${screenX} ${screenY}`;
  if (pointer !== previous) pointAtChain(target);
}

function start() {
  document.body.classList.toggle("editable", isEditable);
  document.getElementById("bar").hidden = false;
  const index = document.getElementById("index");
  if (index) sections[0].before(index);
  viewOf(sections[0]);
  const watcher = new IntersectionObserver(
    (seen) => seen.filter((each) => each.isIntersecting).forEach((each) => viewOf(each.target)),
    { rootMargin: "100% 0px" },
  );
  for (const section of sections) watcher.observe(section);

  document.addEventListener("click", onClick);
  document.addEventListener("keydown", (event) => press(event) && event.preventDefault());
  document.addEventListener("mousemove", onPointerMove);
  document.addEventListener("focusin", ({ target }) => pointAtChain(target));
  addEventListener("scroll", drawArrow);
  addEventListener("resize", drawArrow);
  if (!isEditable) return;
  corrections.restore();
  corrections.followOtherTabs();
  addEventListener("beforeunload", (event) => {
    if (!corrections.isSaved && !corrections.isStored) event.preventDefault();
  });
}

if (sections.length) start();
