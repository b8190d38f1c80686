// Between offsets and the elements of a block of text. Offsets count code points, and the DOM
// counts UTF-16 units. A block's `data-start` is the offset of its first character.

const startOf = (block) => Number(block.dataset.start);
const lengthOf = (text) => [...text].length;
const unitsIn = (text, length) => [...text].slice(0, length).join("").length;

function blockOf(node) {
  return (node.nodeType === Node.TEXT_NODE ? node.parentElement : node).closest(".text");
}

function offsetAt(node, position) {
  const block = blockOf(node);
  const before = new Range();
  before.setStart(block, 0);
  before.setEnd(node, position);
  return startOf(block) + lengthOf(before.toString());
}

// The inverse of `offsetAt`.
function pointAt(block, offset) {
  const walker = document.createTreeWalker(block, NodeFilter.SHOW_TEXT);
  let left = offset - startOf(block);
  while (walker.nextNode()) {
    const { data } = walker.currentNode;
    if (left < lengthOf(data)) return [walker.currentNode, unitsIn(data, left)];
    left -= lengthOf(data);
  }
  return [block, block.childNodes.length];
}

// Put spans around what `parent`, which begins at the offset `at`, holds from `start` to `end`.
// Return them: there are several where the range crosses the edge of an element.
function enclose(parent, at, start, end) {
  const spans = [];
  let open = null;
  for (let node = parent.firstChild; node && at < end; ) {
    if (node.nodeType === Node.TEXT_NODE) {
      const edge = at < start ? start : end;
      if (edge - at < lengthOf(node.data)) node.splitText(unitsIn(node.data, edge - at));
    }
    const following = node.nextSibling;
    const stop = at + lengthOf(node.textContent);
    if (stop > start && at >= start && stop <= end) {
      if (!open) {
        open = parent.insertBefore(element("span"), node);
        spans.push(open);
      }
      open.append(node);
    } else if (stop > start) {
      spans.push(...enclose(node, at, start, end));
      open = null;
    }
    [node, at] = [following, stop];
  }
  return spans;
}
