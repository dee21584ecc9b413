// Who is winning, and both economies, over the whole match. A line is { seconds, values }.

// Wind and stalls make incomes jump from one still to the next.
const INCOME_SMOOTHING_SECONDS = 20;
const ESTIMATES = {
  chance: {
    title: "chance of winning",
    lead: (p) => 2 * p - 1,
    text: (p) => `${Math.round(100 * p)}%`,
  },
  fitness: {
    title: "fitness",
    lead: (f) => f / 100,
    text: (f) => (f >= 0.5 ? "+" : "") + (Math.round(f) || 0),
  },
};
const compact = new Intl.NumberFormat("en", { notation: "compact" }).format;

class Charts {
  #readings = [];

  constructor(film, sides, seek) {
    Object.assign(this, { film, seek });
    const isArmy = (type) => type.moves && !["commander", "builder"].includes(type.role);
    this.lead = element("div", "lead");
    this.worth = [0, 1].map((team) => this.#value(team, () => true));
    find("#charts").append(
      this.lead,
      this.#pair("Metal a second", (team) => this.#income(team, 0)),
      this.#pair("Energy a second", (team) => this.#income(team, 1)),
      this.#pair("Army value", (team) => this.#value(team, isArmy)),
      this.#pair("Value lost", (team) => this.#losses(team)),
    );
    this.sides = sides;
  }

  show(seconds) {
    for (const { output, line, text } of this.#readings) {
      const value = line.values[latestAt(line.seconds, Math.max(seconds, this.film.seconds[0]))];
      output.textContent = value === undefined ? "–" : text(value);
    }
  }

  /** The chart of who leads, with this side's own estimate if it has one. Up is good for it. */
  follow(team) {
    const [ours, theirs] = [this.worth[team], this.worth[1 - team]];
    const share = { ...ours, values: ours.values.map((n, at) => n / (n + theirs.values[at] || 1)) };
    const lead = this.#path(share, (value) => value);
    const area = (side, view) => {
      const half = drawing("svg", { ...view, height: 0.5, width: 1, preserveAspectRatio: "none" });
      half.append(drawing("path", { class: `area side-${side}`, d: `${lead}V.5H0z` }));
      half.append(drawing("path", { class: `line side-${side}`, d: lead }));
      return half;
    };
    const marks = [
      area(team, { viewBox: "0 0 1 .5" }),
      area(1 - team, { viewBox: "0 .5 1 .5", y: 0.5 }),
    ];
    this.#readings = this.#readings.filter(({ output }) => !this.lead.contains(output));
    const legend = [
      this.#legend(`side-${team}`, "share of all unit value", share, ESTIMATES.chance.text),
    ];
    const { estimate, name } = this.sides[team];
    if (estimate) {
      const kind = ESTIMATES[estimate.kind];
      const line = {
        seconds: estimate.points.map(([at]) => at),
        values: estimate.points.map(([, n]) => n),
      };
      marks.push(
        drawing("path", {
          class: "line estimate",
          d: this.#path(line, (n) => (kind.lead(n) + 1) / 2),
        }),
      );
      legend.push(this.#legend("estimate", `${kind.title}, by its own estimate`, line, kind.text));
    }
    const plot = this.#plot(marks);
    plot.append(
      element("span", `top side-${team}`, `${name} ahead`),
      element("span", `bottom side-${1 - team}`, `${this.sides[1 - team].name} ahead`),
    );
    this.lead.replaceChildren(
      element("header", "", element("h2", "", "Who is winning"), ...legend),
      plot,
      this.#axis(),
    );
  }

  #pair(title, lineOf) {
    const lines = [0, 1].map(lineOf);
    const highest = Math.max(...lines.flatMap((line) => line.values), 1);
    const marks = lines.flatMap((line, team) => {
      const d = this.#path(line, (value) => (0.94 * value) / highest);
      return [
        drawing("path", { class: `area side-${team}`, d: `${d}V1H0z` }),
        drawing("path", { class: `line side-${team}`, d }),
      ];
    });
    const readings = lines.map((line, team) => this.#reading(`side-${team}`, line, compact));
    const plot = this.#plot(marks);
    plot.append(element("span", "top muted", compact(highest)));
    return element("div", "pair", element("h3", "", title), element("p", "", ...readings), plot);
  }

  #legend(className, title, line, text) {
    return element("p", "muted", this.#reading(className, line, text), ` ${title}`);
  }

  #reading(className, line, text) {
    const output = element("b", className);
    this.#readings.push({ output, line, text });
    return output;
  }

  #path({ seconds, values }, heightOf) {
    const points = values.map((value, at) => [
      seconds[at] / this.film.duration,
      clamp(1 - heightOf(value), 0.01, 0.99),
    ]);
    return `M${points.map((point) => point.map((n) => n.toFixed(4))).join("L")}`;
  }

  #plot(marks) {
    const picture = drawing("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none" });
    picture.append(...marks);
    const plot = element("div", "plot", picture);
    const seek = (event) => {
      const { left, width } = plot.getBoundingClientRect();
      this.seek(((event.clientX - left) / width) * this.film.duration);
    };
    plot.addEventListener("click", seek);
    plot.addEventListener("mousemove", (event) => event.buttons === 1 && seek(event));
    return plot;
  }

  #axis() {
    const { duration } = this.film;
    const step = 60 * ([1, 2, 5, 10, 20, 60].find((minutes) => duration < 8 * 60 * minutes) ?? 180);
    const axis = element("div", "axis muted");
    for (let seconds = 0; seconds < 0.96 * duration; seconds += step) {
      axis.append(
        styled(element("span", "", clock(seconds)), { left: percent(seconds / duration) }),
      );
    }
    return axis;
  }

  #value(side, counts) {
    const {
      seconds,
      rowsOf,
      types,
      columns: { team, type, progress },
    } = this.film;
    const worth = (row) =>
      team[row] === side && counts(types[type[row]])
        ? (types[type[row]].value * progress[row]) / WHOLE
        : 0;
    return {
      seconds,
      values: rowsOf.map((rows) => rows.reduce((sum, row) => sum + worth(row), 0)),
    };
  }

  #income(team, resource) {
    const { seconds, incomes } = this.film;
    const values = seconds.map((at, still) => {
      const recent = incomes.slice(latestAt(seconds, at - INCOME_SMOOTHING_SECONDS) + 1, still + 1);
      return recent.reduce((sum, each) => sum + each[team][resource], 0) / recent.length;
    });
    return { seconds, values };
  }

  #losses(team) {
    const { seconds, deaths } = this.film;
    let [lost, next] = [0, 0];
    const values = seconds.map((at) => {
      for (; deaths[next]?.seconds <= at; next++) {
        if (deaths[next].team === team) lost += deaths[next].type.value * deaths[next].progress;
      }
      return lost;
    });
    return { seconds, values };
  }
}

function drawing(tag, attributes) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}
