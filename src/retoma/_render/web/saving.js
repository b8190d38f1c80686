// Every document of the page as a line of JSON, in the form that retoma writes.

function save() {
  const lines = sections.map((section) => recordLine(viewOf(section).panes[0]));
  const url = URL.createObjectURL(new Blob(lines, { type: "application/x-ndjson" }));
  element("a", { href: url, download: `${SETTINGS.name || "chains"}.corrected.jsonl` }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
  corrections.saved();
}

// Each member is a name and its value as JSON text.
function objectText(members) {
  return `{${members.map(([name, json]) => `${JSON.stringify(name)}:${json}`).join(",")}}`;
}

function recordLine(pane) {
  const chains = [...pane.chains.values()].sort((a, b) => a.id - b.id);
  const parts = {
    text: JSON.stringify(pane.text),
    chains: `[${chains.map(chainText).join(",")}]`,
    turns: JSON.stringify(pane.turns),
  };
  const record = objectText(pane.fields.map(({ name, part, json }) => [name, json ?? parts[part]]));
  // These are legal in JSON, but some readers of lines break at them.
  const escaped = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return `${record.replace(/[\x85\u2028\u2029]/g, escaped)}\n`;
}

function chainText({ id, label, type, entity, mentions, ...optional }) {
  const indexOf = new Map(mentions.map((mention, n) => [mention.key, n]));
  const indexed = mentions.map(({ key, ...mention }) => ({
    ...mention,
    antecedent: indexOf.get(mention.antecedent) ?? null,
  }));
  const given = Object.entries(optional).filter(([, value]) => value !== null && value !== undefined);
  const members = [["id", id], ["label", label], ["type", type ?? null], ...given];
  return objectText([
    ...members.map(([name, value]) => [name, JSON.stringify(value)]),
    ...(entity ? [["entity", entity]] : []),
    ["mentions", JSON.stringify(indexed)],
  ]);
}
