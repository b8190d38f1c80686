// What the buttons and the keys do.

const KINDS = [
  ["Not stated", null],
  ["Name", "name"],
  ["Noun phrase", "noun"],
  ["Pronoun", "pronoun"],
  ["Possessive", "possessive"],
  ["Demonstrative", "demonstrative"],
  ["Dropped subject, on its verb", "zero"],
];

let picker = null;

function stopPicking() {
  if (!picker) return;
  picker = null;
  say("");
}

// The document that is being worked on: that of the selection, or the first in sight.
function currentView() {
  const isInSight = (section) => section.getBoundingClientRect().bottom > innerHeight / 4;
  const section = selection?.pane.view.section ?? document.activeElement.closest("section");
  return viewOf(section ?? sections.find(isInSight) ?? sections.at(-1));
}

// A command that takes the pane, the chain and the mention that are selected.
function onSelection(command) {
  return () =>
    selection ? command(selection.pane, selectedChain(), selectedMention()) : say("Select a mention first.");
}

function walk(direction) {
  return onSelection((pane, { mentions }, mention) => {
    goTo(pane, mentions.at((mentions.indexOf(mention) + direction) % mentions.length).key);
  });
}

const READING = {
  previous: walk(-1),
  next: walk(1),
  antecedent: onSelection((pane, _, mention) => {
    if (pane.antecedentOf(mention)) goTo(pane, mention.antecedent);
  }),
  nextDoubt: () => currentView().lists.step(1),
  previousDoubt: () => currentView().lists.step(-1),
  find() {
    const { lists } = currentView();
    lists.open("Chains");
    lists.find.focus();
  },
  help: () => document.getElementById("help").showModal(),
  clear: clearSelection,
};

const CORRECTING = {
  confirm: onSelection((pane, _, { key, score }) => {
    if (score !== null) corrections.make(pane, { action: "confirm", key });
  }),
  remove: onSelection((pane, _, { key }) => corrections.make(pane, { action: "remove", key })),
  move: onSelection((pane, chain, mention) => {
    const { alone, linked, alike, later } = scopesOf(chain, mention);
    askToMove(pane, mention, `Move ${quoted(mention)} to`, [alone, linked, alike, later], false);
  }),
  split: onSelection((pane, chain, mention) => {
    const { alone, linked, alike, later } = scopesOf(chain, mention);
    const parts = [later, linked, alike, alone].filter(([, part]) => part.length < chain.mentions.length);
    if (parts.length) askToMove(pane, mention, `Split ${labelOf(chain)} at ${quoted(mention)}`, parts, true);
  }),
  merge: onSelection((pane, chain, { key, start }) => {
    const keys = chain.mentions.map((mention) => mention.key);
    const question = { title: `Merge ${labelOf(chain)} into`, near: start, except: chain };
    chooseChain(pane, question, (to) => corrections.make(pane, { action: "move", key, keys, to }));
  }),
  rename: onSelection((pane, chain, { key }) => {
    askName(pane, chain, (answer) => corrections.make(pane, { action: "rename", key, ...answer }));
  }),
  add() {
    const words = selectedWords();
    stopPicking();
    if (words) return askToAdd(words);
    const [pane] = currentView().panes;
    if (pane.length === 0) return;
    const offset = selection ? selectedMention().start : pane.offsetInSight();
    const word = wordFrom(pane, offset, 1) ?? wordFrom(pane, offset - 1, -1);
    if (word) picker = new WordPicker(pane, word);
  },
  undo: () => corrections.undo(),
  redo: () => corrections.redo(),
  undoAll: () => corrections.undoAll(),
  save,
};

// The groups of mentions that may leave a chain together, each with its description.
function scopesOf(chain, mention) {
  const wording = folded(bare(mention.text));
  const isAlike = (other) => folded(bare(other.text)) === wording;
  return {
    alone: ["Only this mention", [mention]],
    linked: ["This, and what is linked to it", withDependents(chain, [mention])],
    alike: [
      `Every “${shortened(bare(mention.text), 20)}”, and what is linked to them`,
      withDependents(chain, chain.mentions.filter(isAlike)),
    ],
    later: ["This, and all after it", chain.mentions.slice(chain.mentions.indexOf(mention))],
  };
}

function askToMove(pane, { key, start }, title, scopes, prefersNone) {
  const chain = pane.chainOf(key);
  const choices = scopes.map(([text, mentions]) => [`${text} (${numeral(mentions.length)})`, mentions]);
  const options = { title: "Which", choices };
  const question = { title, near: start, except: chain, none: "A new chain", prefersNone, options };
  chooseChain(pane, question, (to, mentions) => {
    if (to === null && mentions.length === chain.mentions.length) return say("That is the whole chain.");
    corrections.make(pane, { action: "move", key, keys: mentions.map((mention) => mention.key), to });
  });
}

function askToAdd({ pane, start, end }) {
  const title = `Add “${shortened(pane.slice(start, end))}” to`;
  const question = { title, near: start, none: "A new chain", options: { title: "Kind", choices: KINDS } };
  chooseChain(pane, question, (to, kind) => {
    getSelection().removeAllRanges();
    // The verb of a dropped subject may also be a mention of another kind.
    const isSame = (other) =>
      other.start === start && other.end === end && (other.kind === "zero") === (kind === "zero");
    const existing = pane.mentions().find(isSame);
    if (existing) {
      goTo(pane, existing.key);
      say("That is a mention already. Move it instead.");
    } else {
      corrections.make(pane, { action: "add", key: `${start}-${end}-${kind}`, start, end, kind, to });
    }
  });
}

function askWhoSpeaks(tag) {
  const pane = paneOf(tag);
  const turn = Number(tag.dataset.turn);
  const { start, end } = pane.turns[turn];
  const options = { title: "Change", choices: [["Who speaks", "speaker"], ["Who is spoken to", "addressee"]] };
  const question = { title: `“${shortened(pane.slice(start, end))}”`, near: start, none: "Unknown", options };
  chooseChain(pane, question, (to, role) => corrections.make(pane, { action: "attribute", turn, role, to }));
}
