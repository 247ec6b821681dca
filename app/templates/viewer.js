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
    this.numbers = new Map(this.mentions.map(({ start, end }, n) => [`${start},${end}`, n]));
    this.wrong = this.mentions.flatMap((mention, n) => (mention.differences ? [n] : []));
    this.marked = [];
  }

  at(place) {
    return this.numbers.get(`${place}`);
  }

  choose(n) {
    if (!this.spans[n]) return;
    const mention = this.mentions[n];
    const members = (this.entities[mention.entity]?.members ?? []).map((e) => this.nearest(e, n));
    const chain = this.chains[mention.entity] ?? [];
    const anchors = mention.bridge ? [this.nearest(mention.bridge.anchor, n)] : [];
    const gold = mention.gold ? [this.at(mention.gold)] : [];
    this.marked.forEach((span) => span.classList.remove("chosen", "related", "gold"));
    this.marked = [n, ...chain, ...members, ...anchors].map((other) => this.spans[other]);
    this.marked.forEach((span) => span.classList.add(span === this.spans[n] ? "chosen" : "related"));
    gold.forEach((other) => this.spans[other].classList.add("gold"));
    this.marked.push(...gold.map((other) => this.spans[other]));
    this.current = n;
    this.spans[n].focus();
    this.panel.querySelector(".why").replaceChildren(...this.explain(mention, this.spans[n].textContent));
    this.panel.querySelector("nav output")?.replaceChildren(this.wrong.includes(n) ? `${this.wrong.indexOf(n) + 1} of ${this.wrong.length}` : "");
    this.panel.scrollTop = 0;
    this.keepInSight(this.spans[n]);
    const linked = mention.antecedent ? [this.at(mention.antecedent)] : chain.filter((other) => other < n).slice(-1);
    this.draw(n, { link: mention.status === "split" ? members : linked, bridge: anchors, gold });
  }

  // On a narrow screen the panel lies over the foot of the text.
  keepInSight(span) {
    const [word, panel] = [span, this.panel].map((part) => part.getBoundingClientRect());
    if (panel.left <= word.left && word.bottom > panel.top - 8) scrollBy(0, word.top - panel.top / 2);
  }

  step(direction) {
    const n = this.current ?? -1;
    const next = direction > 0 ? this.wrong.find((other) => other > n) : this.wrong.findLast((other) => other < n);
    this.choose(next ?? this.wrong.at(direction > 0 ? 0 : -1));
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
    this.svg.replaceChildren(...Object.entries(targets).flatMap(([kind, own]) => own.map((target) => {
      const [[x1, y1], [x2, y2]] = [top(n), top(target)];
      const path = document.createElementNS(this.svg.namespaceURI, "path");
      path.setAttribute("d", `M${x1} ${y1} C${x1} ${y1 - 22} ${x2} ${y2 - 22} ${x2} ${y2} m-4 -6 l4 6 l4 -6`);
      path.classList.add(`to-${kind}`);
      return path;
    })));
  }

  *explain(mention, text) {
    const entity = this.entities[mention.entity];
    yield element("h2", `“${text}”: ${mention.type ?? mention.status}`);
    if (entity) {
      const members = entity.members.map((member) => `#${member} ${this.entities[member].name}`);
      const facts = [entity.type, entity.gender, entity.number].filter(Boolean).join(", ");
      yield element("p", `Entity #${entity.id}, ${entity.name}`, members.length ? ` = ${members.join(" + ")}` : "", facts && ` (${facts})`);
    }
    if (mention.speaker !== undefined) yield element("p", `Said by ${this.entities[mention.speaker].name}.`);
    if (mention.bridge) {
      const { anchor, type, score } = mention.bridge;
      yield element("p", `Depends on #${anchor}, ${this.entities[anchor].name} (${type}, ${percent(score)}).`);
    }
    for (const [error, expected] of mention.differences ?? []) {
      yield element("p", element("b", `✗ ${error}. `), "Gold: ", this.button(mention.gold, expected));
    }
    const why = mention.why;
    if (!why) return;
    if (why.steps) return yield* [element("h2", this.strings[why.decision]), element("pre", why.steps.join("\n"))];
    if (why.members) yield* this.ranked("Members, each judged by itself", why.members);
    if (why.anchors) yield* this.ranked("Anchors", why.anchors);
    yield* this.ranked("Antecedents", why.candidates ?? []);
    yield element("p.note", this.strings[why.decision]);
    if (why.runnerUp) {
      const [other, sentence, contrasts] = why.runnerUp;
      const items = contrasts.map(([winner, loser]) => element("li", `${this.strings[winner]}, but: ${this.strings[loser]}`));
      yield* [element("h2", `Why not “${other}”?`), element("p", sentence), element("ul.sentences", ...items)];
    }
    for (const [name, question] of Object.entries(this.questions)) {
      const [judgement, rule] = [why.detectors?.[name], why.standIns?.[name]];
      if (rule) yield* [element("h2", question), element("p", rule)];
      else if (judgement) yield* [element("h2", `${question} ${percent(judgement[0])}`), ...this.reasons(judgement)];
    }
    if (why.counts) {
      const row = (tag, cells) => element("tr", ...cells.map((cell) => element(tag, cell)));
      yield element("h2", "What fills the gap in raw text");
      yield element("table", row("th", ["", "it", "they", "pronoun", "rare", "any"]), ...why.counts.map((cells) => row("td", cells)));
    }
    if (why.brief) yield element("p.note", `This far into a long text, the reasons are left out. See them with: antecede explain FILE --at ${mention.start}`);
  }

  button(place, text) {
    const n = this.at(place);
    return Object.assign(element(n === undefined ? "span" : "button", text), { onclick: () => this.choose(n) });
  }

  *ranked(title, candidates) {
    yield element("h2", title);
    for (const [start, end, chosen, judgement, text, barredBy] of candidates) {
      const mark = chosen ? " ✓ chosen" : barredBy ? ` barred by ${barredBy}` : "";
      yield element("p", `${percent(judgement[0])} `, this.button([start, end], text), element("b", mark));
      yield* this.reasons(judgement);
    }
  }

  *reasons([, score, sentences, numbers]) {
    if (!numbers) return;
    const items = sentences.map(([sentence, isFor]) => element("li", element("b", isFor ? "for: " : "against: "), this.strings[sentence]));
    const row = (value, ...words) => element("tr", element("td", signed(value)), element("td", ...words));
    const rows = numbers.map(([name, description, value, contribution]) =>
      row(contribution, `${this.strings[name]} = ${value}`, element("small", this.strings[description].replaceAll("*", ""))));
    const rest = numbers.reduce((left, reason) => left - reason[3], score);
    const table = element("table.reasons", ...rows, row(rest, "the other features and the start"), row(score, element("b", "log odds")));
    yield* [element("ul.sentences", ...items), element("details", element("summary", "The numbers"), table)];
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
  if (target.dataset.step) viewOf(target).step(Number(target.dataset.step));
  if (target.dataset.entity) viewOf(target).choose(viewOf(target).chains[target.dataset.entity][0]);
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
    d: () => view.step(1),
    D: () => view.step(-1),
    e: () => view.panel.focus(),
    Escape: () => view.spans[n]?.focus(),
    ...(onMention && { Enter: () => view.choose(n), " ": () => view.choose(n) }),
  };
  if (Object.hasOwn(actions, event.key)) {
    event.preventDefault();
    actions[event.key]();
  }
});
