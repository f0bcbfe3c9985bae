// The pieces of the side panel. Users' text enters the page as text nodes alone.
const LISTED = 100;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const button = (label, onclick) => element("button", {onclick}, label);
const small = text => element("small", {}, text);
const counted = (number, thing) => `${number.toLocaleString("en")} ${thing}${number === 1 ? "" : "s"}`;
const documentOf = link => link.row === null ? link.source : `${link.source}, row ${link.row}`;

// A long list is built a part at a time.
function list(items, render) {
  const made = element("ul", {});
  const extend = start => {
    made.append(...items.slice(start, start + LISTED).map(item => element("li", {}, render(item))));
    if (start + LISTED >= items.length) return;
    const more = element("li", {}, button(`Show more of the ${items.length.toLocaleString("en")}`, () => {
      more.remove();
      extend(start + LISTED);
    }));
    made.append(more);
  };
  extend(0);
  return made;
}

// Offsets count code points, which a string's own indices do not.
function markedSentence(link) {
  const characters = Array.from(link.sentence), made = element("p", {});
  let done = 0;
  for (const side of ["cause", "effect"].sort((a, b) => link[a].start - link[b].start)) {
    made.append(characters.slice(done, link[side].start - link.sentence_start).join(""));
    made.append(element("mark", {className: side, title: side}, link[side].text));
    done = link[side].end - link.sentence_start;
  }
  made.append(characters.slice(done).join(""));
  return made;
}

const isNews = step => step.relation !== "similar" || step.head.toLowerCase() !== step.tail.toLowerCase();

function stepText(step) {
  if (step.relation === "similar") return `“${step.head}” is like “${step.tail}”`;
  return `“${step.head}” ${step.relation} “${step.tail}” (${step.source}${step.sentence ? `: ${step.sentence}` : ""})`;
}

function linkCard(link) {
  const {cues, chains, path, note, gates} = link.evidence;
  const facts = [documentOf(link), link.probability.toFixed(2), link.hedged && "hedged", `cue “${cues.join(" … ")}”`];
  const steps = [...chains, path].filter(own => own.length).map(own => list(own.filter(isNews), stepText));
  const shares = gates && Object.entries(gates).map(([kind, share]) => `${kind} ${share.toFixed(2)}`);
  const remarks = [shares && `gates: ${shares.join(", ")}`, note].filter(Boolean);
  return element("article", {}, markedSentence(link), small(facts.filter(Boolean).join(" · ")),
    ...steps, ...remarks.map(text => element("p", {}, small(text))));
}
