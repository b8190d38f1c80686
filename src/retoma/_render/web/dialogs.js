// Asking for a chain, and for a chain's name.

const MOST_CHOICES = 60;

// The form is never submitted, since a sandboxed frame may forbid that.
function ask(dialog, onAnswer) {
  const form = dialog.querySelector("form");
  const accept = (event) => {
    event.preventDefault();
    event.stopPropagation();
    if (!form.reportValidity()) return;
    dialog.close();
    onAnswer();
  };
  const isField = ({ target }) => target.matches("input, select[size]");
  form.elements.ok.onclick = accept;
  form.onkeydown = (event) => {
    if (event.key === "Enter" && !event.isComposing && isField(event)) accept(event);
  };
  dialog.showModal();
}

// Ask for a chain, and call `then` with its id and the value of the chosen option.
//   near:    an offset. The chains that are mentioned nearest to it come first.
//   except:  a chain not to offer.
//   none:    what to call the choice of no chain, whose id is null. It is first, if it is offered.
//   options: a title, and pairs of a text and a value.
function chooseChain(pane, { title, near, except, none, prefersNone, options }, then) {
  const dialog = document.getElementById("choose");
  const { option, query, chain: list } = dialog.querySelector("form").elements;
  const distance = (chain) => Math.abs(nearestMention(chain, near).start - near);
  const bySize = pane.view.entries.map(({ chain }) => chain).filter((chain) => chain !== except);
  const distances = new Map(bySize.map((chain) => [chain, distance(chain)]));
  const byDistance = bySize.toSorted((a, b) => distances.get(a) - distances.get(b));
  let ids = [];

  function offer() {
    const wanted = query.value.trim();
    const isWanted = (chain) => String(chain.id) === wanted;
    const found = wanted ? bySize.filter((chain) => matches(chain, wanted)) : byDistance;
    const chains = found.toSorted((a, b) => isWanted(b) - isWanted(a)).slice(0, MOST_CHOICES);
    const texts = chains.map((c) => `${c.id}  ${labelOf(c)}  ×${numeral(c.mentions.length)}`);
    const offersNone = none && !wanted;
    ids = [...(offersNone ? [null] : []), ...chains.map((chain) => chain.id)];
    list.replaceChildren(...[...(offersNone ? [none] : []), ...texts].map((text) => new Option(text)));
    list.selectedIndex = offersNone && !prefersNone && chains.length ? 1 : 0;
    query.setCustomValidity(ids.length ? "" : "No chain has this label or number.");
  }

  dialog.querySelector("h4").textContent = title;
  const { title: optionTitle = "", choices = [] } = options ?? {};
  option.parentElement.hidden = choices.length < 2;
  option.previousElementSibling.textContent = optionTitle;
  option.replaceChildren(...choices.map(([text]) => new Option(text)));
  query.value = "";
  query.oninput = offer;
  query.onkeydown = (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    list.selectedIndex = Math.min(Math.max(list.selectedIndex + step, 0), ids.length - 1);
  };
  list.ondblclick = () => list.form.elements.ok.click();
  offer();
  ask(dialog, () => then(ids[list.selectedIndex], choices[option.selectedIndex]?.[1]));
}

// Call `then` with the name, the type and the gender. Each is null if it is left empty.
function askName(pane, chain, then) {
  const dialog = document.getElementById("rename");
  const { given, type, gender } = dialog.querySelector("form").elements;
  const types = new Set(["person", ...[...pane.chains.values()].map((other) => other.type)]);
  dialog.querySelector("datalist").replaceChildren(...[...types].filter(Boolean).map((t) => new Option(t)));
  Object.assign(given, { value: chain.name ?? "", placeholder: labelOf(chain) });
  type.value = chain.type ?? "";
  gender.value = chain.gender ?? "";
  const valueOf = (field) => field.value.trim() || null;
  ask(dialog, () => then({ name: valueOf(given), type: valueOf(type), gender: valueOf(gender) }));
  given.select();
}
