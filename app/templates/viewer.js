"use strict";
// The user's text reaches the page only as text nodes, never as markup.
const views = new WeakMap();
const percent = (p) => `${Math.round(100 * p)}%`;
const signed = (x) => (x < 0 ? "−" : "+") + Math.abs(x).toFixed(2);

function element(tag, ...children) {
  const [name, className = ""] = tag.split(".");
  const made = Object.assign(document.createElement(name), { className });
  made.append(...children);
  return made;
}

class View {
  constructor(section) {
    Object.assign(this, JSON.parse(section.querySelector(":scope > script").textContent));
    this.spans = section.querySelectorAll(".mention");
    this.panel = section.querySelector(".explanation");
    this.svg = section.querySelector(".links");
    this.chains = this.entities.map(() => []);
    this.mentions.forEach((mention, n) => this.chains[mention.entity]?.push(n));
    this.marked = [];
  }

  choose(n) {
    if (!this.spans[n]) return;
    const mention = this.mentions[n];
    const members = (this.entities[mention.entity]?.members ?? []).map((e) => this.nearest(e, n));
    const chain = this.chains[mention.entity] ?? [];
    this.marked.forEach((span) => span.classList.remove("chosen", "related"));
    this.marked = [n, ...chain, ...members].map((other) => this.spans[other]);
    this.marked.forEach((span) => span.classList.add(span === this.spans[n] ? "chosen" : "related"));
    this.current = n;
    this.spans[n].focus();
    this.draw(n, mention.status === "split" ? members : chain.filter((other) => other < n).slice(-1));
    this.panel.replaceChildren(...this.explain(mention, this.spans[n].textContent));
    this.panel.scrollTop = 0;
  }

  nearest(entity, n) {
    return this.chains[entity].findLast((other) => other < n) ?? this.chains[entity][0];
  }

  draw(n, targets) {
    const origin = this.svg.getBoundingClientRect();
    const top = (m) => {
      const box = this.spans[m].getClientRects()[0] ?? origin;
      return [box.left + box.width / 2 - origin.left, box.top - origin.top];
    };
    this.svg.replaceChildren(...targets.map((target) => {
      const [[x1, y1], [x2, y2]] = [top(n), top(target)];
      const path = document.createElementNS(this.svg.namespaceURI, "path");
      path.setAttribute("d", `M${x1} ${y1} C${x1} ${y1 - 22} ${x2} ${y2 - 22} ${x2} ${y2} m-4 -6 l4 6 l4 -6`);
      return path;
    }));
  }

  *explain(mention, text) {
    const entity = this.entities[mention.entity];
    yield element("h2", `“${text}”: ${mention.type ?? mention.status}`);
    if (entity) {
      const members = entity.members.map((member) => `#${member} ${this.entities[member].name}`);
      yield element("p", `Entity #${entity.id}, ${entity.name}`, members.length ? ` = ${members.join(" + ")}` : "");
    }
    for (const [error, expected] of mention.differences ?? []) {
      yield element("p", element("b", `✗ ${error}. `), `Gold: ${expected}`);
    }
    const why = mention.why;
    if (!why) return;
    if (why.members) yield* this.ranked("Members, each judged by itself", why.members);
    yield* this.ranked("Antecedents", why.candidates ?? []);
    yield element("p.note", why.candidates ? this.decisions[why.decision ?? 0] : "No earlier phrase came close.");
    for (const [name, question] of Object.entries(this.questions)) {
      const judgement = why.detectors?.[name];
      if (judgement) yield* [element("h2", `${question} ${percent(judgement[0])}`), this.reasons(judgement)];
    }
    if (why.counts) {
      const row = (tag, cells) => element("tr", ...cells.map((cell) => element(tag, cell)));
      yield element("h2", "What fills the gap in raw text");
      yield element("table", row("th", ["", "it", "they", "pronoun", "rare", "any"]), ...why.counts.map((cells) => row("td", cells)));
    }
    if (why.brief) yield element("p.note", `This far into a long text, the features are left out. See them with: antecede explain FILE --at ${mention.start}`);
  }

  *ranked(title, candidates) {
    yield element("h2", title);
    for (const [start, end, chosen, judgement, text] of candidates) {
      const n = this.mentions.findIndex((other) => other.start === start && other.end === end);
      const name = element(n < 0 ? "span" : "button", text);
      name.onclick = () => this.choose(n);
      yield element("p", `${percent(judgement[0])} `, name, element("b", chosen ? " ✓ chosen" : ""));
      yield this.reasons(judgement);
    }
  }

  reasons([, score, reasons]) {
    if (!reasons) return "";
    const row = (value, ...words) => element("tr", element("td", signed(value)), element("td", ...words));
    const rows = reasons.map(([feature, value, contribution]) => {
      const [name, description] = this.features[feature];
      return row(contribution, `${name} = ${value}`, element("small", description.replaceAll("*", "")));
    });
    const rest = reasons.reduce((left, reason) => left - reason[2], score);
    return element("table.reasons", ...rows, row(rest, "the other features and the start"), row(score, element("b", "log odds")));
  }
}

function viewOf(target) {
  const section = target.closest?.(".document");
  if (section && !views.has(section)) views.set(section, new View(section));
  return views.get(section);
}

document.addEventListener("click", ({ target }) => {
  const span = target.closest(".mention");
  if (span) viewOf(span).choose(Number(span.dataset.n));
});

document.addEventListener("keydown", (event) => {
  const view = viewOf(event.target === document.body ? document.querySelector(".document") ?? {} : event.target);
  if (!view || event.ctrlKey || event.metaKey || event.altKey) return;
  const onMention = event.target.matches(".mention");
  const n = onMention ? Number(event.target.dataset.n) : view.current ?? -1;
  const chain = view.chains[view.mentions[n]?.entity] ?? [];
  const actions = {
    ArrowRight: () => view.choose(n + 1),
    ArrowLeft: () => view.choose(n - 1),
    n: () => view.choose(chain.find((other) => other > n)),
    p: () => view.choose(chain.findLast((other) => other < n)),
    d: () => view.choose(view.mentions.findIndex((mention, other) => other > n && mention.differences)),
    e: () => view.panel.focus(),
    Escape: () => view.spans[n]?.focus(),
    ...(onMention && { Enter: () => view.choose(n), " ": () => view.choose(n) }),
  };
  if (Object.hasOwn(actions, event.key)) {
    event.preventDefault();
    actions[event.key]();
  }
});
