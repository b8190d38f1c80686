// The top of the side panel: the selected mention, its place in its chain, and its link.

class Inspector {
  constructor(view, nav) {
    this.view = view;
    this.part = (name) => nav.querySelector(`.inspector ${name}`);
  }

  render() {
    const isHere = selection?.pane.view === this.view;
    this.part(".hint").hidden = isHere;
    this.part(".selection").hidden = !isHere;
    if (!isHere) return;
    const { pane } = selection;
    const [chain, mention] = [selectedChain(), selectedMention()];
    const place = chain.mentions.indexOf(mention) + 1;
    this.part(".whose").replaceChildren(this.view.badge(chain.id), ` ${labelOf(chain)}`);
    this.part(".count").textContent = `${numeral(place)} of ${numeral(chain.mentions.length)}`;
    this.part(".where").replaceChildren(strip(pane, chain, mention));
    const fault = pane.faultOf(mention.key);
    const antecedent = pane.antecedentOf(mention);
    const facts = [
      fault && element("p", { class: "alarm" }, `${quoted(mention)} is ${fault.note}.`),
      (antecedent || !fault) && element("p", {}, ...linkInWords(pane, mention, place === 1)),
      antecedent && antecedentInContext(pane, antecedent),
      element("p", {}, speechInWords(pane, mention)),
    ];
    this.part(".facts").replaceChildren(...facts.filter(Boolean));
    this.part("[data-command=confirm]").disabled = mention.score === null;
    this.part("[data-command=split]").disabled = chain.mentions.length === 1;
  }
}

function linkInWords(pane, mention, isFirst) {
  const score = mention.score?.toFixed(2);
  if (pane.scores === "alignment") {
    const confidence = score ? `Alignment confidence ${score}. ` : "";
    return [`${quoted(mention)} is projected. ${confidence}The link and its score are the source's.`];
  }
  const antecedent = pane.antecedentOf(mention);
  if (!antecedent) {
    return [`${quoted(mention)} ${isFirst ? "starts its chain" : "has no recorded antecedent"}.`];
  }
  const subject = pane.faults ? `${pane.title}: its antecedent is ` : `${quoted(mention)} is linked to `;
  const pointer = element("button", { "data-command": "antecedent" }, quoted(antecedent));
  if (isWeak(mention)) {
    return [subject, pointer, ". ", element("b", { class: "alarm" }, `Weak link, score ${score}.`)];
  }
  return [subject, pointer, score ? `. Score ${score}.` : ". Certain."];
}

// The antecedent may be pages away, and `ele` alone says little.
function antecedentInContext(pane, { start, end, text }) {
  const before = pane.slice(start - CONTEXT / 2, start).split("\n").at(-1);
  const after = pane.slice(end, end + CONTEXT).split("\n")[0];
  const words = element("small", {}, `…${before}`, element("b", {}, shortened(text)), after);
  return element("p", { class: "clipped" }, words);
}

function speechInWords(pane, mention) {
  const turn = pane.turnOf(mention);
  const [speaker, addressee] = [turn?.speaker, turn?.addressee].map((id) => pane.chains.get(id));
  if (!speaker) return "";
  return `Said by ${labelOf(speaker)}${addressee ? ` to ${labelOf(addressee)}` : ""}.`;
}
