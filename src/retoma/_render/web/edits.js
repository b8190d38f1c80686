// The corrections. An edit is plain data, so that it can be stored and made again. `changeFor`
// turns it into a change: the chains that it replaces, by id (null deletes one), and the turns.

function changeFor(pane, edit) {
  const change = { chains: new Map(), turns: pane.turns };
  EDITS[edit.action](pane, change, edit);
  return change;
}

const EDITS = {
  // Splitting is a move to a new chain, for which `to` is null. Merging moves a whole chain.
  move(pane, change, { keys, to }) {
    const source = pane.chainOf(keys[0]);
    const moving = new Set(keys);
    const moved = source.mentions.filter((mention) => moving.has(mention.key));
    const target = pane.chains.get(to) ?? { ...newChain(pane, moved), type: source.type };
    if (moved.length === source.mentions.length) {
      change.chains.set(target.id, joined(inheriting(target, source), moved));
      dissolve(pane, change, source.id, target.id);
      return;
    }
    change.chains.set(source.id, without(source, moving));
    change.chains.set(target.id, joined(target, moved));
    if (moved.length > 1) {
      const goesAlong = (turn) => moving.has(nearestMention(source, turn.start).key);
      change.turns = reassigned(pane.turns, source.id, target.id, goesAlong);
    }
  },

  add(pane, change, { key, start, end, kind, to }) {
    const text = pane.slice(start, end);
    const head = /\s/.test(text) ? null : [start, end];
    const mention = { key, start, end, text, head, kind, antecedent: null, score: null };
    const target = pane.chains.get(to) ?? newChain(pane, [mention]);
    change.chains.set(target.id, joined(target, [mention]));
  },

  remove(pane, change, { key }) {
    const chain = pane.chainOf(key);
    if (chain.mentions.length === 1) dissolve(pane, change, chain.id, null);
    else change.chains.set(chain.id, without(chain, new Set([key])));
  },

  confirm(pane, change, { key }) {
    const chain = pane.chainOf(key);
    const mentions = chain.mentions.map((m) => (m.key === key ? { ...m, score: null } : m));
    change.chains.set(chain.id, { ...chain, mentions });
  },

  // A null name takes back the one that the user gave.
  rename(pane, change, { key, name, type, gender }) {
    const chain = pane.chainOf(key);
    const label = name ?? (chain.name ? labelFrom(chain.mentions) : chain.label);
    change.chains.set(chain.id, { ...chain, label, name, type, gender });
  },

  attribute(pane, change, { turn, role, to }) {
    change.turns = pane.turns.map((old, n) => (n === turn ? { ...old, [role]: to } : old));
  },
};

function newChain(pane, mentions) {
  const id = [...pane.chains.keys()].reduce((a, b) => Math.max(a, b), -1) + 1;
  return { id, label: labelFrom(mentions), type: null, mentions: [] };
}

// What only the chain that is merged away knows is kept.
function inheriting(target, source) {
  const heir = { ...target };
  for (const field of ["type", "gender", "name", "entity", "parts"]) heir[field] ??= source[field];
  return { ...heir, label: heir.name ?? heir.label };
}

// A mention that needs a link gets a certain one, to the last mention that no weak link parts from
// the chain's start. Rewriting cuts a chain at its weak links, and would else lose the correction.
function joined(chain, arriving) {
  const keys = new Set(arriving.map((mention) => mention.key));
  const needsLink = (mention) =>
    keys.has(mention.key) ? !keys.has(mention.antecedent) : mention === chain.mentions[0];
  const firm = new Set();
  let lastFirm = null;
  const mentions = [...chain.mentions, ...arriving].sort(inTextOrder).map((old, n) => {
    const mention = n === 0 || needsLink(old) ? { ...old, antecedent: lastFirm, score: null } : old;
    if (!isWeak(mention) && (mention.antecedent === null || firm.has(mention.antecedent))) {
      firm.add(mention.key);
      lastFirm = mention.key;
    }
    return mention;
  });
  const gainsNoun = !chain.mentions.some(isNominal) && arriving.some(isNominal);
  const label = gainsNoun && !chain.name ? labelFrom(mentions) : chain.label;
  return { ...chain, label, mentions };
}

// A mention whose antecedent leaves takes that one's antecedent, or else the mention before it.
function without(chain, leaving) {
  const heirs = new Map();
  const mentions = [];
  for (const mention of chain.mentions) {
    const isOrphan = leaving.has(mention.antecedent);
    const antecedent = isOrphan ? heirs.get(mention.antecedent) : mention.antecedent;
    if (leaving.has(mention.key)) heirs.set(mention.key, antecedent);
    else if (mentions.length === 0) mentions.push({ ...mention, antecedent: null, score: null });
    else if (isOrphan) mentions.push({ ...mention, antecedent: antecedent ?? mentions.at(-1).key });
    else mentions.push(mention);
  }
  const cited = folded(bare(chain.label ?? ""));
  const cites = (mention) => folded(mention.text).includes(cited);
  const gone = chain.mentions.filter((mention) => leaving.has(mention.key));
  const losesLabel = !chain.name && gone.some(cites) && !mentions.some(cites);
  return { ...chain, label: losesLabel ? labelFrom(mentions) : chain.label, mentions };
}

// Delete a chain. The turns and groups that refer to it then refer to `heir`, which may be null.
function dissolve(pane, change, id, heir) {
  change.chains.set(id, null);
  change.turns = reassigned(pane.turns, id, heir, () => true);
  for (const chain of new Map([...pane.chains, ...change.chains]).values()) {
    if (!chain?.parts?.includes(id)) continue;
    const parts = new Set(chain.parts.map((part) => (part === id ? heir : part)));
    parts.delete(null);
    parts.delete(chain.id);
    change.chains.set(chain.id, { ...chain, parts: parts.size > 1 ? [...parts] : null });
  }
}

function reassigned(turns, from, to, applies) {
  const swapped = (id) => (id === from ? to : id);
  return turns.map((turn) =>
    [turn.speaker, turn.addressee].includes(from) && applies(turn)
      ? { ...turn, speaker: swapped(turn.speaker), addressee: swapped(turn.addressee) }
      : turn,
  );
}
