// One side's decisions and phases: on the timeline, and the one in force in full.

class Decisions {
  #shown = null;

  constructor(duration, seek) {
    Object.assign(this, { duration, seek });
  }

  follow(side) {
    this.side = side;
    this.times = side.decisions.map((decision) => decision.seconds);
    this.#shown = null;
    find("#marks").replaceChildren(...this.times.map((seconds) => this.#mark(seconds)));
    find("#phases").replaceChildren(
      ...side.phases.map((phase, at) => this.#band(phase, side.phases[at + 1])),
    );
  }

  /** The time of the nearest decision after `seconds` (1) or before it (-1), if there is one. */
  beside(seconds, direction) {
    return direction > 0
      ? this.times.find((at) => at > seconds)
      : this.times.findLast((at) => at < seconds);
  }

  show(seconds) {
    const { decisions, decisionsMade, name } = this.side;
    find("#earlier").disabled = this.beside(seconds, -1) === undefined;
    find("#later").disabled = this.beside(seconds, 1) === undefined;
    const place = latestAt(this.times, seconds);
    if (place === this.#shown) return;
    this.#shown = place;
    [...find("#marks").children].forEach((mark, at) =>
      mark.classList.toggle("current", at === place),
    );
    const thinned = decisionsMade > decisions.length ? ` shown, out of ${decisionsMade}` : "";
    find("#place").textContent = decisions.length
      ? `${place + 1} of ${decisions.length}${thinned}`
      : "";
    const none = decisions.length ? "has not decided anything yet" : "reported no decisions";
    find("#decision").replaceChildren(
      ...(place < 0
        ? [element("p", "muted", `${name} ${none}.`)]
        : this.#account(decisions[place], place)),
    );
  }

  #mark(seconds) {
    const mark = Object.assign(element("button", ""), {
      title: `Decision at ${clock(seconds)}`,
      tabIndex: -1,
    });
    mark.addEventListener("click", () => this.seek(seconds));
    return styled(mark, { left: percent(Math.min(seconds / this.duration, 1)) });
  }

  #band({ seconds, number, name }, next) {
    const share = ((next?.seconds ?? this.duration) - seconds) / this.duration;
    const band = element("span", "", element("b", "", `${number}`), ` ${name}`);
    return styled(band, { width: percent(share), "--phase": number });
  }

  #account({ seconds, reason, plan, planIsNew, restraint, changes, facts, table }, place) {
    const phase = this.side.phases.findLast((each) => each.seconds <= seconds);
    const title = phase ? `Phase ${phase.number}: ${phase.name}` : "";
    const count = changes.length === 1 ? "1 change" : `${changes.length || "No"} changes`;
    const note = (label, text) => element("p", "note", element("b", "", label), text);
    return [
      element("h3", "", element("time", "", clock(seconds)), title),
      element("p", "reason", reason),
      (plan || planIsNew) && note(planIsNew ? "New plan" : "Plan", plan ?? "none"),
      restraint && note("Restraint", restraint),
      element("h4", "", `${count} to the ${place ? "" : "default "}parameters`),
      element("ul", "changes", ...changes.map(changeRow)),
      facts.length + table.length && element("h4", "", "Evidence"),
      element(
        "ul",
        "facts",
        ...facts.map(([key, value]) =>
          element("li", "", `${inWords(key)} `, element("b", "", value)),
        ),
      ),
      table.length && evidenceTable(table),
    ].filter(Boolean);
  }
}

/** The places are within the parameter's range, from 0 to 1. */
function changeRow([name, from, to, fromPlace, toPlace]) {
  const track = styled(element("span", "track"), {
    "--from": percent(fromPlace),
    "--to": percent(toPlace),
  });
  return element(
    "li",
    Number(to) > Number(from) ? "raised" : "lowered",
    Object.assign(element("span", "name", inWords(name)), { title: name }),
    track,
    element("span", "values", `${from} → `, element("b", "", to)),
  );
}

function evidenceTable([headings, ...rows]) {
  const line = (tag, cells) => element("tr", "", ...cells.map((cell) => element(tag, "", cell)));
  const body = element("tbody", "", ...rows.map((row) => line("td", row)));
  const head = element("thead", "", line("th", headings.map(inWords)));
  return element("div", "scrolls", element("table", "", head, body));
}
