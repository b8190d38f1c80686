// The selected mention, what is lit because of it, and the arrow to its antecedent.

let selection = null; // A pane, and the key of a mention in it.
let pointed = null; // An element of the chain that the pointer or the focus is on.
const highlighted = new Map(); // The elements that have each class.

const selectedChain = () => selection.pane.chainOf(selection.key);
const selectedMention = () => selection.pane.mention(selection.key);
const isSelected = ({ pane, mention }) => selection?.pane === pane && selection.key === mention.key;

function select(next) {
  const previous = selection;
  selection = next;
  pointed = null;
  for (const view of new Set([previous?.pane.view, next?.pane.view])) view?.renderSide();
  light();
}

function clearSelection() {
  select(null);
}

// Select a mention and scroll to it. The buttons of the inspector keep the focus, to be pressed again.
function goTo(pane, key) {
  const keepsFocus = document.activeElement.matches(".walk button");
  select({ pane, key });
  const [span] = pane.spans.get(key);
  if (!span) return;
  if (!keepsFocus) span.focus({ preventScroll: true });
  bringIntoSight(span);
}

const SETTLING_FRAMES = 3;
const MOST_FRAMES = 20;

// A block has only an estimated height until it comes into sight, and then moves what follows it.
// So the scrolling is done again until the target has stayed in place for a few frames.
async function bringIntoSight(target) {
  const { top, bottom } = target.getBoundingClientRect();
  if (top > 0.15 * innerHeight && bottom < 0.55 * innerHeight) return;
  const selected = selection;
  let still = 0;
  for (let n = 0; n < MOST_FRAMES && still < SETTLING_FRAMES && selection === selected; n++) {
    const before = scrollY;
    target.scrollIntoView({ block: "nearest" });
    still = scrollY === before ? still + 1 : 0;
    await new Promise(requestAnimationFrame);
  }
}

function pointAtChain(target) {
  const found = target?.closest?.("section [data-chain]") ?? null;
  if (found === pointed) return;
  pointed = found;
  light();
}

// The selected chain stays lit. While there is one, another that is pointed at is only outlined.
function light() {
  const pointedSpans = pointed?.isConnected
    ? viewOf(pointed.closest("section")).spansOf(Number(pointed.dataset.chain))
    : [];
  let [lit, near, here, antecedent] = [pointedSpans, [], [], []];
  if (selection) {
    const { pane, key } = selection;
    const ids = [selectedChain().id, pane.faultOf(key)?.otherChain];
    lit = ids.flatMap((id) => pane.view.spansOf(id));
    near = pointedSpans;
    here = pane.spans.get(key);
    antecedent = pane.spans.get(pane.antecedentOf(selectedMention())?.key) ?? [];
  }
  for (const [name, spans] of Object.entries({ lit, near, here, antecedent })) highlight(name, spans);
  drawArrow();
}

function highlight(name, spans) {
  const now = new Set(spans);
  for (const span of highlighted.get(name) ?? []) {
    if (!now.has(span)) span.classList.remove(name);
  }
  for (const span of now) span.classList.toggle(name, true);
  highlighted.set(name, now);
}

const ARROW_RISE = 22; // Pixels.

// To an antecedent that is out of sight, the arrow goes straight up.
function drawArrow() {
  const [from, to] = ["here", "antecedent"].map((name) => {
    const [span] = highlighted.get(name) ?? [];
    return span?.getClientRects()[0];
  });
  const arc = document.getElementById("arc");
  const edge = document.getElementById("bar").offsetHeight;
  if (!from || !to || from.top < edge || from.top > innerHeight) return arc.removeAttribute("d");
  const [fromX, toX] = [from, to.bottom < edge ? from : to].map((box) => box.left + box.width / 2);
  const isAbove = to.bottom < from.top - ARROW_RISE;
  const fromY = from.top - 3;
  const toY = isAbove ? Math.max(to.bottom + 4, edge) : to.top - 4;
  const bendY = isAbove ? toY + ARROW_RISE : toY - ARROW_RISE;
  arc.setAttribute("d", `M${fromX} ${fromY}C${fromX} ${fromY - ARROW_RISE} ${toX} ${bendY} ${toX} ${toY}`);
}
