// One document of the page: its panes, and all that is shown about them.

const sections = [...document.querySelectorAll("section")];
const views = new Map();

// A page may have thousands of documents, so a view is made when it is first needed.
function viewOf(section) {
  if (!views.has(section)) views.set(section, new View(section));
  return views.get(section);
}

function paneOf(node) {
  const block = blockOf(node);
  if (!block) return null;
  return viewOf(block.closest("section")).panes[[...block.parentElement.children].indexOf(block)];
}

class View {
  constructor(section) {
    const data = JSON.parse(section.querySelector(":scope > script").textContent);
    const rows = [...section.querySelectorAll(".row")];
    this.section = section;
    this.biggest = data.biggest; // The index of an id here is the number of its colour.
    this.panes = data.panes.map((pane, n) => new Pane(this, pane, rows.map((row) => row.children[n])));
    this.isComparison = this.panes[0].faults !== null;
    const nav = section.querySelector("nav");
    nav.append(document.getElementById("side").content.cloneNode(true));
    this.inspector = new Inspector(this, nav);
    this.lists = new Lists(this, nav);
    this.strips = new Strips(this);
    this.refresh();
  }

  colour(id) {
    const own = this.biggest.indexOf(id);
    const { ownColours, sharedColours } = SETTINGS;
    return `k${own >= 0 ? own : ownColours + (Math.abs(id) % sharedColours)}`;
  }

  badge(id) {
    return element("b", { class: `badge ${this.colour(id)}` }, String(id));
  }

  spansOf(id) {
    return this.panes.flatMap((pane) =>
      (pane.chains.get(id)?.mentions ?? []).flatMap((mention) => pane.spans.get(mention.key)),
    );
  }

  // Call it after the chains have changed.
  refresh() {
    this.entries = this.#entries();
    this.doubts = this.#doubts();
    if (this.panes.length === 1) this.#recolour();
    for (const pane of this.panes) pane.paintSpeakers();
    this.strips.render();
    this.renderSide();
  }

  renderSide() {
    this.inspector.render();
    this.lists.render();
  }

  // One for each chain id, the most mentioned first, with the first pane that has the chain.
  #entries() {
    const entries = new Map();
    for (const pane of this.panes) {
      for (const [id, chain] of pane.chains) {
        if (chain.mentions.length === 0) continue;
        if (!entries.has(id)) entries.set(id, { id, pane, chain, size: 0 });
        entries.get(id).size += chain.mentions.length;
      }
    }
    return [...entries.values()].sort((a, b) => b.size - a.size || a.id - b.id);
  }

  // The links to look at, by the name of their list.
  #doubts() {
    const [first, second] = this.panes;
    const itemsOf = (pane, mentions) => mentions.map((mention) => ({ pane, mention }));
    if (this.isComparison) {
      const faulty = (pane) => pane.mentions().filter(({ key }) => key in pane.faults).sort(inTextOrder);
      return { Missed: itemsOf(first, faulty(first)), Wrong: itemsOf(second, faulty(second)) };
    }
    const weak = first.mentions().filter(isWeak);
    return { "Weak links": itemsOf(first, weak.sort((a, b) => a.score - b.score || inTextOrder(a, b))) };
  }

  // A chain that has become one of the biggest takes a colour that is free, or that of a smaller one.
  #recolour() {
    const [pane] = this.panes;
    const sizeOf = (id) => pane.chains.get(id)?.mentions.length ?? 0;
    for (const { id, size } of this.entries.slice(0, SETTINGS.ownColours)) {
      if (this.biggest.includes(id)) continue;
      const sizes = Array.from({ length: SETTINGS.ownColours }, (_, n) => sizeOf(this.biggest[n]));
      const slot = sizes.indexOf(Math.min(...sizes));
      if (sizes[slot] >= size) continue;
      const displaced = this.biggest[slot];
      this.biggest[slot] = id;
      for (const chain of [pane.chains.get(id), pane.chains.get(displaced)]) {
        for (const mention of chain?.mentions ?? []) pane.paint(mention);
      }
    }
  }
}
