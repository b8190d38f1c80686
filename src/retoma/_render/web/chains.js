// Questions about chains and mentions. They are as in the JSON record, except that a mention has a
// `key`, and its `antecedent` is a key too. Neither is ever changed: a correction makes new ones.

const inTextOrder = (a, b) => a.start - b.start || b.end - a.end;
const isWeak = (mention) => mention.score !== null && mention.score < SETTINGS.weak;
const isNominal = (mention) => mention.kind === "name" || mention.kind === "noun";
const spoken = (mention) => (mention.kind === "zero" ? "∅ " : "") + shortened(mention.text);
const quoted = (mention) => `“${spoken(mention)}”`;

// `da Capitu` and `A Capitu` give `Capitu`.
const bare = (text) => text.replace(/^(?:(?:[dn]?[oa]|ao|à|pel[oa])s?\s+)+/i, "");

// The most used name, or else the first description, or else the first mention.
function labelFrom(mentions) {
  const uses = new Map();
  for (const mention of mentions.filter(({ kind }) => kind === "name")) {
    uses.set(bare(mention.text), (uses.get(bare(mention.text)) ?? 0) + 1);
  }
  const [commonest] = [...uses.keys()].sort((a, b) => uses.get(b) - uses.get(a));
  return commonest ?? (mentions.find(isNominal) ?? mentions[0])?.text ?? "";
}

const labelOf = (chain) => shortened(chain.label ?? labelFrom(chain.mentions));

function matches(chain, query) {
  const wanted = folded(query.trim());
  return String(chain.id) === wanted || folded(labelOf(chain)).includes(wanted);
}

function nearestMention(chain, offset) {
  const after = firstIndex(chain.mentions, (mention) => mention.start >= offset);
  const around = chain.mentions.slice(Math.max(after - 1, 0), after + 1);
  return around.sort((a, b) => Math.abs(a.start - offset) - Math.abs(b.start - offset))[0];
}

// The given mentions, and all that are linked to them, directly or not.
function withDependents(chain, mentions) {
  const keys = new Set(mentions.map((mention) => mention.key));
  for (const mention of chain.mentions) {
    if (keys.has(mention.antecedent)) keys.add(mention.key);
  }
  return chain.mentions.filter((mention) => keys.has(mention.key));
}
