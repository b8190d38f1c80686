// The words of a new mention: those selected with the pointer, or picked with the arrow keys.

const WORDS_IN_A_LEAP = 10;

// A hyphen is not a letter, so that a clitic can be picked apart from its verb.
const isLetter = (pane, offset) => /[\p{L}\p{N}\p{M}]/u.test(pane.characters[offset] ?? "");

function widenedToWords(pane, start, end) {
  while (isLetter(pane, start) && isLetter(pane, start - 1)) start--;
  while (isLetter(pane, end - 1) && isLetter(pane, end)) end++;
  return { start, end };
}

// The first word from an offset on, going forwards (1) or backwards (-1).
function wordFrom(pane, offset, direction) {
  for (let at = offset; at >= 0 && at < pane.length; at += direction) {
    if (isLetter(pane, at)) return widenedToWords(pane, at, at + 1);
  }
  return null;
}

function selectedWords() {
  if (getSelection().isCollapsed) return null;
  const range = getSelection().getRangeAt(0);
  const pane = paneOf(range.startContainer);
  if (!pane || paneOf(range.endContainer) !== pane) return null;
  let start = offsetAt(range.startContainer, range.startOffset);
  let end = offsetAt(range.endContainer, range.endOffset);
  const text = pane.slice(start, end);
  start += text.length - text.trimStart().length;
  end -= text.length - text.trimEnd().length;
  return start < end ? { pane, ...widenedToWords(pane, start, end) } : null;
}

// A cursor that moves by words. The browser's own selection shows it.
class WordPicker {
  constructor(pane, word) {
    Object.assign(this, { pane, anchor: word, word });
    say("Select the words, or pick them with the arrows and Shift. Enter adds them, and Esc cancels.");
    this.#show();
  }

  // Return whether the key was one of its own.
  press({ key, shiftKey }) {
    const leap = WORDS_IN_A_LEAP;
    const steps = { ArrowRight: 1, ArrowLeft: -1, ArrowDown: leap, ArrowUp: -leap }[key];
    if (!steps) return false;
    for (let n = 0; n < Math.abs(steps); n++) {
      const from = steps > 0 ? this.word.end : this.word.start - 1;
      this.word = wordFrom(this.pane, from, Math.sign(steps)) ?? this.word;
    }
    if (!shiftKey) this.anchor = this.word;
    this.#show();
    return true;
  }

  #show() {
    const { pane, anchor, word } = this;
    const [start, end] = [Math.min(anchor.start, word.start), Math.max(anchor.end, word.end)];
    const points = [...pointAt(pane.blockAt(start), start), ...pointAt(pane.blockAt(end - 1), end)];
    getSelection().setBaseAndExtent(...points);
    const { top, bottom } = getSelection().getRangeAt(0).getBoundingClientRect();
    if (top < 0.1 * innerHeight || bottom > 0.9 * innerHeight) scrollBy(0, top - innerHeight / 2);
  }
}
