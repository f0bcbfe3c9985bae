// What the map shows, and how its controls change that.
const DRAWN = 300;  // edges, until all are asked for
const $ = id => document.getElementById(id);
const data = JSON.parse($("data").textContent);
const nameOf = event => data.events[event].name;
const searchable = data.events.map(event => event.wordings.map(([wording]) => wording).join("\n").toLowerCase());

let edges = [];      // those with a link at or over the slider, best supported first
let focus = null;    // {event, way}, where way is "near", "causes" or "effects"
let drawAll = false;
let refreshPanel = showOverview;

const cy = cytoscape({
  container: $("graph"), minZoom: 0.01, maxZoom: 1.6, textureOnViewport: data.edges.length > DRAWN,
  boxSelectionEnabled: false,
  style: [
    {selector: "node", style: {
      label: "data(label)", shape: "round-rectangle", width: 150, height: 46, "background-color": "#e8edf4",
      "background-opacity": 0.7,  // an edge that passes behind an event must not seem to end there
      "border-width": 1, "border-color": "#9aa7b8", "font-size": 13, "text-valign": "center", "text-wrap": "wrap",
      "text-max-width": 142, "min-zoomed-font-size": 5, color: "#1d2733",
    }},
    {selector: "edge", style: {
      width: "data(width)", "curve-style": "bezier", "target-arrow-shape": "triangle", "line-color": "#7d8b9e",
      "target-arrow-color": "#7d8b9e",
    }},
    {selector: "edge[documents > 1]", style: {
      label: "data(documents)", "font-size": 12, "text-background-color": "#fff", "text-background-opacity": 1,
      "text-background-padding": 2, "min-zoomed-font-size": 5,
    }},
    {selector: "edge.bent", style: {
      "curve-style": "round-segments", "edge-distances": "node-position", "segment-weights": "data(shares)",
      "segment-distances": "data(offsets)", "segment-radii": 40,
    }},
    {selector: "edge[?hedged]", style: {"line-style": "dashed"}},
    {selector: "node.found", style: {"background-color": "#ffe3b3"}},
    {selector: "node:selected", style: {"border-width": 3, "border-color": "#1f66c1"}},
    {selector: "edge:selected", style: {"line-color": "#1f66c1", "target-arrow-color": "#1f66c1"}},
  ],
});

function filterEdges() {
  const lowest = Number($("probability").value);
  $("lowest").textContent = lowest.toFixed(2);
  edges = data.edges.flatMap((edge, number) => {
    const links = edge.links.filter(link => link.probability >= lowest);
    const documents = new Set(links.map(documentOf)).size;
    return links.length ? [{...edge, number, links, documents, hedged: links.every(link => link.hedged)}] : [];
  }).sort((a, b) => b.documents - a.documents || b.links[0].probability - a.links[0].probability);
}

const query = () => $("search").value.toLowerCase().split(/\s+/).filter(Boolean);
const matches = (event, words) => words.length > 0 && words.every(word => searchable[event].includes(word));

// The edges that lead to an event, or from it, however far: the nearest first.
function lineage(event, way) {
  const [near, far] = way === "causes" ? ["effect", "cause"] : ["cause", "effect"];
  const own = groupBy(edges, edge => edge[near]);
  return [...reachable(event, one => (own.get(one) ?? []).map(edge => edge[far]))].flatMap(one => own.get(one) ?? []);
}

function edgesInView() {
  if (focus && focus.way !== "near") return lineage(focus.event, focus.way);
  const words = query(), wanted = focus ? event => event === focus.event : event => !words.length || matches(event, words);
  return edges.filter(edge => wanted(edge.cause) || wanted(edge.effect));
}

function draw() {
  const wanted = edgesInView(), drawn = drawAll ? wanted : wanted.slice(0, DRAWN), words = query();
  const events = [...new Set([...(focus ? [focus.event] : []), ...drawn.flatMap(edge => [edge.cause, edge.effect])])];
  const {positions, route} = layOut(events, drawn, cy.width() / cy.height() || 1);
  const shortened = name => Array.from(name).length > 60 ? `${Array.from(name).slice(0, 58).join("")}…` : name;
  cy.batch(() => {
    cy.elements().remove();
    cy.add(events.map(event => ({
      data: {id: `event-${event}`, event, label: shortened(nameOf(event))}, position: positions.get(event),
      selected: event === focus?.event, classes: matches(event, words) ? "found" : "",
    })));
    cy.add(drawn.map(edge => {
      const {number, cause, effect, documents, hedged} = edge, points = route(edge);
      return {classes: points.length ? "bent" : "", data: {
        id: `edge-${number}`, source: `event-${cause}`, target: `event-${effect}`, number, documents, hedged,
        width: Math.min(7, 2 + 1.5 * Math.log2(documents)), ...relativeTo(positions.get(cause), positions.get(effect), points),
      }};
    }));
  });
  cy.fit(undefined, 24);
  const subject = focus && focus.way !== "near" ? `All ${focus.way} of “${shortened(nameOf(focus.event))}”: ` : "";
  $("status").replaceChildren(`${subject}${counted(drawn.length, "edge")} shown, of ${edges.length.toLocaleString("en")}.`);
  if (drawn.length < wanted.length) {
    $("status").append(" Search, or", button(`draw all ${wanted.length.toLocaleString("en")}`, () => { drawAll = true; draw(); }));
  }
}

function show(refresh, ...children) {
  refreshPanel = refresh;
  $("panel").replaceChildren(...children);
  $("panel").scrollTop = 0;
}

function look(at) {
  [focus, drawAll] = [at, false];
  draw();
  (at ? () => showEvent(at.event) : showOverview)();
}

const eventButton = (event, note) =>
  element("button", {onclick: () => look({event, way: "near"})}, nameOf(event), " ", small(note));

function showOverview() {
  const words = query(), sides = groupBy(edges.flatMap(edge => [edge.cause, edge.effect]), event => event);
  const events = [...sides.keys()].filter(event => !words.length || matches(event, words));
  events.sort((a, b) => sides.get(b).length - sides.get(a).length);
  const links = edges.flatMap(edge => edge.links), supported = links.filter(link => !link.evidence.note).length;
  show(showOverview,
    element("h2", {}, data.edges.length ? counted(events.length, words.length ? "matching event" : "event") : "No links were found"),
    element("p", {}, `${counted(links.length, "link")} from ${counted(new Set(links.map(documentOf)).size, "document")}, ` +
      `${supported.toLocaleString("en")} with graph evidence. Knowledge: ${data.knowledge}.`),
    element("p", {}, small("An arrow runs from cause to effect. Its number counts documents, and it is dashed if " +
      "every sentence hedges it. Click one for its sentences and evidence.")),
    list(events, event => eventButton(event, counted(sides.get(event).length, "edge"))));
}

function showEvent(event) {
  const {wordings} = data.events[event];
  const neighbours = (title, near, far) => {
    const own = edges.filter(edge => edge[near] === event);
    const item = edge => element("button", {onclick: () => showEdge(edge.number)},
      nameOf(edge[far]), " ", small(counted(edge.documents, "document") + (edge.hedged ? ", hedged" : "")));
    return own.length ? [element("h3", {}, title), list(own, item)] : [];
  };
  show(() => showEvent(event), element("h2", {}, nameOf(event)),
    button("All causes", () => look({event, way: "causes"})), button("All effects", () => look({event, way: "effects"})),
    ...neighbours("Direct causes", "effect", "cause"), ...neighbours("Direct effects", "cause", "effect"),
    ...(wordings.length > 1 ? [element("h3", {}, "Merged from"), list(wordings, ([text, count]) => `${text} (${count})`)] : []));
}

function showEdge(number) {
  const edge = edges.find(one => one.number === number);
  if (!edge) return showOverview();
  cy.elements(":selected").unselect();
  cy.getElementById(`edge-${number}`).select();
  show(() => showEdge(number), element("h2", {}, `${nameOf(edge.cause)} → ${nameOf(edge.effect)}`),
    element("p", {}, `${counted(edge.links.length, "sentence")} in ${counted(edge.documents, "document")}`),
    list(edge.links, linkCard));
}

function showMerged() {
  const merged = data.events.flatMap((event, number) => event.wordings.length > 1 ? [number] : []);
  show(showMerged, element("h2", {}, `${counted(merged.length, "event")} merged from several wordings`),
    list(merged, event => eventButton(event, `= ${data.events[event].wordings.map(([text]) => text).join(" = ")}`)));
}

let pending;
const soon = action => () => { clearTimeout(pending); pending = setTimeout(action, 80); };
$("search").oninput = soon(() => { filterEdges(); look(null); });
$("probability").oninput = soon(() => { filterEdges(); draw(); refreshPanel(); });
$("whole").onclick = () => { $("search").value = ""; look(null); };
$("merged").onclick = showMerged;
cy.on("tap", "edge", ({target}) => showEdge(target.data("number")));
cy.on("tap", "node", ({target}) => showEvent(target.data("event")));

const least = data.edges.reduce((lowest, edge) => Math.min(lowest, edge.links.at(-1).probability), 0.5);
$("probability").min = $("probability").value = Math.floor(100 * least) / 100;
filterEdges();
look(null);
