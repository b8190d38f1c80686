// The lists of the side panel: the chains, and the links that are weak or at fault.

const PAGE = 80;
const CONTEXT = 40; // Characters after a mention.

// Shows a part of a long list, with a button for the rest on each side.
class Pager {
  from = 0;
  to = PAGE;

  // `current` is the index of an item that must be shown, or -1.
  rows(items, current, rowOf, redraw) {
    if (this.from >= items.length || (current >= 0 && (current < this.from || current >= this.to))) {
      this.from = Math.max(current - PAGE / 2, 0);
      this.to = this.from + PAGE;
    }
    const others = (count, word, widen) => {
      const onclick = () => {
        widen();
        redraw();
      };
      const text = `${numeral(count)} ${word}…`;
      return count > 0 ? [element("button", { class: "others", onclick }, text)] : [];
    };
    return [
      ...others(this.from, "earlier", () => (this.from = Math.max(this.from - PAGE, 0))),
      ...items.slice(this.from, this.to).flatMap(rowOf),
      ...others(items.length - this.to, "more", () => (this.to += PAGE)),
    ];
  }
}

class Lists {
  query = "";
  pager = new Pager();
  mentionPager = new Pager();
  lastVisited = 0; // The index of a doubtful link.

  constructor(view, nav) {
    this.view = view;
    this.list = nav.querySelector(".list");
    this.find = nav.querySelector(".find");
    this.find.addEventListener("input", () => {
      this.query = this.find.value;
      this.open("Chains");
    });
    this.find.addEventListener("keydown", (event) => {
      if (event.key === "Enter") this.list.querySelector(".chain")?.click();
    });
    const names = view.isComparison ? ["Missed", "Wrong", "Chains"] : ["Chains", "Weak links"];
    const tabFor = (name) => element("button", { onclick: () => this.open(name) });
    this.tabs = new Map(names.map((name) => [name, tabFor(name)]));
    this.tab = names[0];
    nav.querySelector(".tabs").append(...this.tabs.values());
  }

  open(tab) {
    this.tab = tab;
    this.pager = new Pager();
    this.lastVisited = 0;
    this.list.scrollTop = 0;
    this.render();
  }

  // Go on through the doubtful links. One that was just mended has left the list, so its index
  // now holds the next.
  step(direction) {
    if (this.tab === "Chains") this.open(Object.keys(this.view.doubts)[0]);
    const links = this.view.doubts[this.tab];
    if (links.length === 0) return say(`${this.tab}: none.`);
    const current = links.findIndex(isSelected);
    const index = current >= 0 ? current + direction : this.lastVisited + Math.min(direction, 0);
    const { pane, mention } = links.at(index % links.length);
    goTo(pane, mention.key);
  }

  render() {
    for (const [name, tab] of this.tabs) {
      const items = this.view.doubts[name] ?? this.view.entries;
      tab.textContent = `${name} (${numeral(items.length)})`;
      tab.setAttribute("aria-pressed", name === this.tab);
    }
    this.find.hidden = this.tab !== "Chains";
    this.#draw(true);
    const row = this.list.querySelector("[aria-current=true]");
    const isInSight = (top) => top >= 0 && top + row.offsetHeight <= this.list.clientHeight;
    if (row && !isInSight(row.offsetTop - this.list.scrollTop)) {
      this.list.scrollTop = row.offsetTop - this.list.clientHeight / 2;
    }
  }

  // The rows are made anew, so the focus is put back on the row in the same place.
  #draw(followsSelection) {
    const focused = [...this.list.children].indexOf(document.activeElement);
    const rows = this.tab === "Chains" ? this.#chainRows(followsSelection) : this.#linkRows();
    this.list.replaceChildren(...(rows.length ? rows : [element("p", {}, "None.")]));
    this.list.children[focused]?.focus({ preventScroll: true });
  }

  #chainRows(followsSelection) {
    const open = selection?.pane.view === this.view ? selectedChain().id : null;
    const entries = this.query
      ? this.view.entries.filter(({ id, chain }) => id === open || matches(chain, this.query))
      : this.view.entries;
    const current = followsSelection ? entries.findIndex(({ id }) => id === open) : -1;
    const rowsOf = (entry) =>
      entry.id === open
        ? [this.#chainRow(entry, true), ...this.#mentionRows(entry.id)]
        : [this.#chainRow(entry, false)];
    return this.pager.rows(entries, current, rowsOf, () => this.#draw(false));
  }

  #chainRow({ id, pane, chain }, isOpen) {
    const sizes = this.view.panes.map((each) => each.chains.get(id)?.mentions.length ?? 0);
    const notes = [chain.type, chain.parts?.join(" + "), `×${sizes.map(numeral).join(" | ")}`];
    const onclick = () =>
      isOpen ? clearSelection() : goTo(pane, nearestMention(chain, pane.offsetInSight()).key);
    return element(
      "button",
      { class: "chain", "data-chain": id, "aria-expanded": isOpen, onclick },
      this.view.badge(id),
      element("span", { class: "clipped" }, labelOf(chain)),
      element("small", { class: "clipped" }, notes.filter(Boolean).join(" ")),
    );
  }

  #mentionRows(id) {
    const items = this.view.panes.flatMap((pane) =>
      (pane.chains.get(id)?.mentions ?? []).map((mention) => ({ pane, mention })),
    );
    const rowsOf = (item) => {
      const { title, chains } = item.pane;
      const opensPane = title && item.mention === chains.get(id).mentions[0];
      return [...(opensPane ? [element("p", {}, title)] : []), mentionRow(item, "mention")];
    };
    return this.mentionPager.rows(items, items.findIndex(isSelected), rowsOf, () => this.#draw(false));
  }

  #linkRows() {
    const links = this.view.doubts[this.tab];
    const current = links.findIndex(isSelected);
    if (current >= 0) this.lastVisited = current;
    const rowOf = ({ pane, mention }) => {
      const row = mentionRow({ pane, mention }, "link");
      const antecedent = pane.mention(mention.antecedent);
      const link = antecedent ? `linked to ${quoted(antecedent)}` : "";
      row.prepend(this.view.badge(pane.owners.get(mention.key)));
      row.append(element("small", { class: "note" }, pane.faultOf(mention.key)?.note ?? link));
      return row;
    };
    return this.pager.rows(links, current, rowOf, () => this.#draw(false));
  }
}

function mentionRow({ pane, mention }, kind) {
  const following = pane.slice(mention.end, mention.end + CONTEXT).split("\n")[0];
  const measure = pane.scores === "alignment" ? "alignment " : "";
  const onclick = () => goTo(pane, mention.key);
  return element(
    "button",
    { class: kind, "aria-current": isSelected({ pane, mention }), onclick },
    element(
      "span",
      { class: "clipped" },
      element("b", {}, spoken(mention)),
      element("span", { class: "context" }, following),
    ),
    element(
      "small",
      { class: pane.isDoubted(mention) ? "alarm" : "" },
      mention.score === null ? "" : measure + mention.score.toFixed(2),
    ),
  );
}
