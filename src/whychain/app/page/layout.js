// Places events so that causes come before their effects. It takes about linear time, which a force layout does not.
const RIGHTWARDS = {along: 215, across: 62, down: false}, DOWNWARDS = {along: 84, across: 170, down: true}, GAP = 30;
const ROUTED = 300;  // edges; among more, none is led around the events in its way

function groupBy(items, key) {
  const groups = new Map();
  for (const item of items) {
    if (!groups.has(key(item))) groups.set(key(item), []);
    groups.get(key(item)).push(item);
  }
  return groups;
}

// The events that edges lead to from a start, nearest first, the start included.
function reachable(start, next) {
  const found = new Set([start]);
  for (const event of found) for (const other of next(event)) found.add(other);
  return found;
}

// Each event's column: one past its furthest cause. A cycle is opened at its first event.
function columnsOf(part, causes, effects) {
  const waiting = new Map(part.map(event => [event, causes(event).length]));
  const column = new Map(), ready = part.filter(event => !waiting.get(event));
  for (let next = 0; column.size < part.length; ) {
    while (!ready.length && column.has(part[next])) next++;
    const event = ready.length ? ready.pop() : part[next];
    if (column.has(event)) continue;
    column.set(event, causes(event).reduce((last, cause) => Math.max(last, (column.get(cause) ?? -1) + 1), 0));
    for (const effect of effects(event)) {
      waiting.set(effect, waiting.get(effect) - 1);
      if (!waiting.get(effect)) ready.push(effect);
    }
  }
  for (const event of part.filter(event => !causes(event).length && effects(event).length)) {
    column.set(event, effects(event).reduce((first, effect) => Math.min(first, column.get(effect) - 1), Infinity));
  }
  return column;
}

// One connected part, in columns. An edge that skips a column has a bend there, which takes a place as an event does.
// Each column is ordered by its neighbours' places, and folded if it is too long.
function arrange(part, into, from, bends) {
  const column = columnsOf(part, event => into(event).map(edge => edge.cause), event => from(event).map(edge => edge.effect));
  const steps = part.flatMap(from).flatMap(edge => {
    const start = column.get(edge.cause), span = column.get(edge.effect) - start;
    const own = Array.from({length: bends ? Math.abs(span) - 1 : 0}, () => Symbol());
    own.forEach((bend, n) => column.set(bend, start + Math.sign(span) * (n + 1)));
    if (own.length) bends.set(edge, own);
    return [...own, edge.effect].map((next, n) => [n ? own[n - 1] : edge.cause, next]);
  });
  const neighbours = groupBy(steps.flatMap(([one, other]) => [[one, other], [other, one]]), ([one]) => one);
  const columns = [...groupBy(column.keys(), one => column.get(one))].sort((a, b) => a[0] - b[0]).map(([, own]) => own);
  const height = new Map();
  const pull = one => {
    const placed = (neighbours.get(one) ?? []).filter(([, other]) => height.has(other));
    return placed.reduce((sum, [, other]) => sum + height.get(other), 0) / (placed.length || 1);
  };
  for (const own of [...columns, ...[...columns].reverse(), ...columns]) {
    const pulls = new Map(own.map(one => [one, pull(one)]));
    own.sort((a, b) => pulls.get(a) - pulls.get(b));
    own.forEach((one, row) => height.set(one, row - (own.length - 1) / 2));
  }
  const longest = Math.max(14, Math.ceil(1.6 * Math.sqrt(column.size)));
  return columns.flatMap(own =>
    Array.from({length: Math.ceil(own.length / longest)}, (_, n) => own.slice(n * longest, (n + 1) * longest)));
}

function block(columns, {along, across, down}) {
  const rows = columns.reduce((most, own) => Math.max(most, own.length), 0), turned = (x, y) => down ? [y, x] : [x, y];
  const places = columns.flatMap((own, x) =>
    own.map((one, y) => [one, ...turned(x * along, (y + (rows - own.length) / 2) * across)]));
  const [width, height] = turned(columns.length * along + GAP, rows * across + GAP);
  return {places, width, height};
}

// The blocks are set in rows, largest first, to fill a view of this aspect. `size` is the height of that view.
function pack(blocks, aspect) {
  blocks.sort((a, b) => b.height - a.height || b.width - a.width);
  const area = blocks.reduce((sum, one) => sum + one.width * one.height, 0), positions = new Map();
  const width = blocks.reduce((widest, one) => Math.max(widest, one.width), Math.sqrt(area * aspect));
  let left = 0, top = 0, bottom = 0;
  for (const one of blocks) {
    if (left && left + one.width > width) [left, top] = [0, bottom];
    for (const [event, x, y] of one.places) positions.set(event, {x: left + x, y: top + y});
    left += one.width;
    bottom = Math.max(bottom, top + one.height);
  }
  return {positions, size: Math.max(bottom, width / aspect)};
}

// A position for each event, and the points that an edge passes. Arrows run down if that makes the map much larger.
function layOut(events, edges, aspect) {
  const proper = edges.filter(edge => edge.cause !== edge.effect);
  const [into, from] = ["effect", "cause"].map(side => groupBy(proper, edge => edge[side])).map(own => event => own.get(event) ?? []);
  const seen = new Set(), parts = [], bends = new Map();
  for (const event of events) {
    if (seen.has(event)) continue;
    const part = [...reachable(event, one => [...into(one), ...from(one)].flatMap(edge => [edge.cause, edge.effect]))];
    part.forEach(one => seen.add(one));
    parts.push(arrange(part, into, from, edges.length <= ROUTED && bends));
  }
  const [right, down] = [RIGHTWARDS, DOWNWARDS].map(way => pack(parts.map(columns => block(columns, way)), aspect));
  const {positions} = right.size > 600 && right.size > 1.25 * down.size ? down : right;
  return {positions, route: edge => (bends.get(edge) ?? []).map(bend => positions.get(bend))};
}

// Points as Cytoscape takes them: how far each lies along the straight line between two others, and to its side.
function relativeTo(start, end, points) {
  const [dx, dy] = [end.x - start.x, end.y - start.y], length = Math.hypot(dx, dy);
  return {
    shares: points.map(({x, y}) => ((x - start.x) * dx + (y - start.y) * dy) / length ** 2),
    offsets: points.map(({x, y}) => ((y - start.y) * dx - (x - start.x) * dy) / length),
  };
}
