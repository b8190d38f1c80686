// A column of text with its chains and turns. It keeps the marks in step with them.

class Pane {
  constructor(view, data, blocks) {
    const { title, scores, faults, text, turns, fields } = data;
    Object.assign(this, { view, blocks, title, scores, faults, text, turns, fields });
    // A string can be indexed by offset unless it has a character beyond 16 bits.
    this.characters = /[\ud800-\udfff]/.test(text) ? [...text] : text;
    this.chains = new Map();
    this.owners = new Map(); // The id of each mention's chain, by key.
    this.spans = new Map(); // The elements of each mention, by key.
    this.speakers = blocks.flatMap((block) => [...block.querySelectorAll(".speaker")]);
    for (const chain of data.chains) this.#load(chain);
    for (const span of blocks.flatMap((block) => [...block.querySelectorAll(".m")])) {
      this.spans.get(span.dataset.key).push(span);
    }
  }

  #load(chain) {
    const first = this.owners.size;
    const mentions = chain.mentions.map((mention, n) => ({
      ...mention,
      key: String(first + n),
      antecedent: mention.antecedent === null ? null : String(first + mention.antecedent),
    }));
    this.chains.set(chain.id, { ...chain, mentions });
    for (const { key } of mentions) {
      this.owners.set(key, chain.id);
      this.spans.set(key, []);
    }
  }

  get length() {
    return this.characters.length;
  }

  slice(start, end) {
    return [...this.characters.slice(Math.max(start, 0), end)].join("");
  }

  chainOf(key) {
    return this.chains.get(this.owners.get(key));
  }

  mention(key) {
    return this.chainOf(key)?.mentions.find((mention) => mention.key === key);
  }

  mentions() {
    return [...this.chains.values()].flatMap((chain) => chain.mentions);
  }

  // In a projection, a mention only follows the one before it: no model chose that link.
  antecedentOf(mention) {
    return this.scores === "link" ? this.mention(mention.antecedent) : undefined;
  }

  isDoubted(mention) {
    return this.scores === "link" && isWeak(mention);
  }

  faultOf(key) {
    if (!this.faults?.[key]) return null;
    const [kind, note, otherChain] = this.faults[key];
    return { kind, note, otherChain };
  }

  blockAt(offset) {
    return this.blocks[firstIndex(this.blocks, (block) => startOf(block) > offset) - 1];
  }

  // About where the text in the middle of the window is.
  offsetInSight() {
    const middle = innerHeight / 2;
    const isBelow = (block) => block.parentElement.getBoundingClientRect().top > middle;
    const next = Math.max(firstIndex(this.blocks, isBelow), 1);
    const { top, height } = this.blocks[next - 1].parentElement.getBoundingClientRect();
    const start = startOf(this.blocks[next - 1]);
    const end = next < this.blocks.length ? startOf(this.blocks[next]) : this.length;
    const share = Math.min(Math.max((middle - top) / height, 0), 1);
    return this.blocks.length > 1 ? Math.floor(start + share * (end - start)) : 0;
  }

  // The innermost turn that holds a mention.
  turnOf(mention) {
    return this.turns.findLast((turn) => turn.start <= mention.start && mention.end <= turn.end);
  }

  // Make a change, and return the one that undoes it.
  apply(change) {
    const inverse = { chains: new Map(), turns: this.turns };
    const before = new Map();
    for (const id of change.chains.keys()) {
      inverse.chains.set(id, this.chains.get(id) ?? null);
      for (const mention of this.chains.get(id)?.mentions ?? []) before.set(mention.key, mention);
    }
    for (const [id, chain] of change.chains) {
      if (chain) this.chains.set(id, chain);
      else this.chains.delete(id);
      for (const mention of chain?.mentions ?? []) {
        const isSame = before.get(mention.key) === mention && this.owners.get(mention.key) === id;
        if (!before.delete(mention.key)) this.#mark(mention);
        this.owners.set(mention.key, id);
        if (!isSame) this.paint(mention);
      }
    }
    for (const key of before.keys()) this.#unmark(key);
    this.turns = change.turns;
    return inverse;
  }

  #mark(mention) {
    const spans = (mention.spans ?? [[mention.start, mention.end]]).flatMap(([start, end]) => {
      const [first, last] = [start, end - 1].map((at) => this.blocks.indexOf(this.blockAt(at)));
      const blocks = this.blocks.slice(first, last + 1);
      return blocks.flatMap((block) => enclose(block, startOf(block), start, end));
    });
    for (const span of spans) span.dataset.key = mention.key;
    spans[0].tabIndex = 0;
    this.spans.set(mention.key, spans);
  }

  #unmark(key) {
    for (const span of this.spans.get(key)) span.replaceWith(...span.childNodes);
    this.spans.delete(key);
    this.owners.delete(key);
  }

  paint(mention) {
    const id = this.owners.get(mention.key);
    this.spans.get(mention.key).forEach((span, n) => {
      span.className = `m ${this.view.colour(id)}`;
      span.classList.toggle("more", n > 0);
      span.classList.toggle("weak", n === 0 && isWeak(mention));
      span.classList.toggle("zero", n === 0 && mention.kind === "zero");
      span.dataset.chain = id;
    });
  }

  paintSpeakers() {
    const names = new Map([[null, "?"]]);
    const nameOf = (id) => {
      const chain = this.chains.get(id);
      if (!names.has(id)) names.set(id, chain ? shortened(labelOf(chain), 24) : "?");
      return names.get(id);
    };
    for (const tag of this.speakers) {
      const { speaker, addressee } = this.turns[tag.dataset.turn];
      const name = nameOf(speaker) + (addressee === null ? "" : ` → ${nameOf(addressee)}`);
      const classes = speaker === null ? "speaker" : `speaker ${this.view.colour(speaker)}`;
      if (tag.dataset.name === name && tag.className === classes) continue;
      Object.assign(tag, { className: classes, tabIndex: 0, role: "button" });
      tag.dataset.name = name;
    }
  }
}
