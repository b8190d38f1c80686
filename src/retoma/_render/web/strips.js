// Where a chain appears, from the start of the text to its end.

const STRIP_STEPS = 1000;

// A click selects the nearest mention. `current`, a mention, is drawn apart.
function strip(pane, chain, current) {
  const stepOf = (mention) => Math.round((STRIP_STEPS * mention.start) / pane.length);
  const ticks = [...new Set(chain.mentions.map(stepOf))].map((step) => `M${step} 0v10`);
  const drawing = element("svg", {
    class: `strip ${pane.view.colour(chain.id)}`,
    viewBox: `0 0 ${STRIP_STEPS} 10`,
    preserveAspectRatio: "none",
    role: "img",
    "aria-label": `Where ${labelOf(chain)} appears`,
    onclick(event) {
      const { left, width } = drawing.getBoundingClientRect();
      const offset = (pane.length * (event.clientX - left)) / width;
      goTo(pane, nearestMention(chain, offset).key);
    },
  });
  drawing.append(element("path", { d: ticks.join("") }));
  if (current) drawing.append(element("path", { class: "now", d: `M${stepOf(current)} -2v14` }));
  return drawing;
}

// The strips of the biggest chains, above the text.
class Strips {
  constructor(view) {
    this.view = view;
    this.rows = element("div");
    const caption = element("figcaption", {}, "Where the main entities appear");
    this.figure = element("figure", { class: "strips" }, caption, this.rows);
    view.section.querySelector("article").before(this.figure);
  }

  render() {
    const [pane] = this.view.panes;
    const biggest = this.view.entries.slice(0, SETTINGS.ownColours);
    const chains = biggest.map(({ id }) => pane.chains.get(id));
    const rows = chains
      .filter((chain) => chain?.mentions.length > 1)
      .flatMap((chain) => [element("span", { class: "clipped" }, labelOf(chain)), strip(pane, chain)]);
    this.rows.replaceChildren(...rows);
    this.figure.hidden = rows.length === 0;
  }
}
