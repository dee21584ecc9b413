// Building the page. Names and reasons come from users, so they only ever become text nodes.

const find = (selector) => document.querySelector(selector);
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const mix = (from, to, share) => from + (to - from) * share;
const percent = (share) => `${(100 * share).toFixed(3)}%`;
const inWords = (name) => name.replaceAll("_", " ");

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

function styled(made, properties) {
  for (const [name, value] of Object.entries(properties)) made.style.setProperty(name, value);
  return made;
}

function clock(seconds) {
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
}

/** The last index whose time is not after `seconds`, or -1. */
function latestAt(times, seconds) {
  let [low, high] = [0, times.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (times[middle] <= seconds) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

/** Makes a row of buttons a choice of one. Returns the function that presses one, by its place. */
function choice(group, onChoose) {
  const buttons = [...group.children];
  const choose = (place) => {
    buttons.forEach((button, each) => button.setAttribute("aria-pressed", each === place));
    onChoose(place);
  };
  buttons.forEach((button, place) => button.addEventListener("click", () => choose(place)));
  return choose;
}
