// Places events so that causes lie left of their effects. It takes about linear time, which a force layout does not.
const COLUMN = 215, ROW = 62, GAP = 30;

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

// One connected part, as a block. Each column is ordered by its neighbours' heights, and folded if it is too tall.
function block(part, causes, effects) {
  const column = columnsOf(part, causes, effects), height = new Map();
  const columns = [...groupBy(part, event => column.get(event))].sort((a, b) => a[0] - b[0]).map(([, events]) => events);
  const pull = event => {
    const placed = [...causes(event), ...effects(event)].filter(other => height.has(other));
    return placed.reduce((sum, other) => sum + height.get(other), 0) / (placed.length || 1);
  };
  for (const events of [...columns, ...[...columns].reverse(), ...columns]) {
    const pulls = new Map(events.map(event => [event, pull(event)]));
    events.sort((a, b) => pulls.get(a) - pulls.get(b));
    events.forEach((event, row) => height.set(event, row - (events.length - 1) / 2));
  }
  const tallest = Math.max(14, Math.ceil(1.6 * Math.sqrt(part.length)));
  const folded = columns.flatMap(events =>
    Array.from({length: Math.ceil(events.length / tallest)}, (_, n) => events.slice(n * tallest, (n + 1) * tallest)));
  const rows = folded.reduce((most, events) => Math.max(most, events.length), 0);
  const places = folded.flatMap((events, x) =>
    events.map((event, y) => [event, x * COLUMN, (y + (rows - events.length) / 2) * ROW]));
  return {places, width: folded.length * COLUMN + GAP, height: rows * ROW + GAP};
}

// A position for each event. The blocks are set in rows, largest first, to fill a view of this aspect.
function layOut(events, edges, aspect) {
  const proper = edges.filter(edge => edge.cause !== edge.effect);
  const into = groupBy(proper, edge => edge.effect), from = groupBy(proper, edge => edge.cause);
  const causes = event => (into.get(event) ?? []).map(edge => edge.cause);
  const effects = event => (from.get(event) ?? []).map(edge => edge.effect);
  const seen = new Set(), blocks = [], positions = new Map();
  for (const event of events) {
    if (seen.has(event)) continue;
    const part = [...reachable(event, one => [...causes(one), ...effects(one)])];
    part.forEach(one => seen.add(one));
    blocks.push(block(part, causes, effects));
  }
  blocks.sort((a, b) => b.height - a.height || b.width - a.width);
  const area = blocks.reduce((sum, one) => sum + one.width * one.height, 0);
  const width = blocks.reduce((widest, one) => Math.max(widest, one.width), Math.sqrt(area * aspect));
  let left = 0, top = 0, bottom = 0;
  for (const one of blocks) {
    if (left && left + one.width > width) [left, top] = [0, bottom];
    for (const [event, x, y] of one.places) positions.set(event, {x: left + x, y: top + y});
    left += one.width;
    bottom = Math.max(bottom, top + one.height);
  }
  return positions;
}
