'use strict';

// The data's text reaches the page only as text nodes, never as markup.

const data = JSON.parse(document.getElementById('data').textContent);
const byId = (id) => document.getElementById(id);
const filters = byId('filters');

const CARDS_AT_ONCE = 20;
const MOST_SYSTEMS_AT_ONCE = 3;
const MOST_ARCS = 300; // Beyond this a row lists its marks instead of drawing them.
const MOST_LISTED = 1000;
const WORD_HEIGHT = 26;
const LEVEL_HEIGHT = 18;
const GAP = 6;

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  for (const child of children.flat()) node.append(child);
  return node;
}
const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
// The parser gives the frame's svg element its namespace.
const SVG = byId('shapes').namespaceURI;
const svg = (tag, attributes, ...children) => fill(document.createElementNS(SVG, tag), attributes, children);

const ruler = document.createElement('canvas').getContext('2d');
function widthOf(text, size) {
  ruler.font = `${size}px system-ui, sans-serif`;
  return Math.ceil(ruler.measureText(text).width);
}

const signed = (number) => (number > 0 ? '+' : '') + number.toFixed(3);
const counted = (count, noun) => `${count} ${noun}${count === 1 ? '' : 's'}`;

// Learning curves

const seriesClass = (index) => `series${index % 5}${index >= 5 ? ' dashed' : ''}`;

function chart(title, field) {
  const series = data.systems.map((system) => system[field]);
  const values = series.flat();
  if (values.length === 0) return [];
  const [width, height, left, top, bottom] = [440, 210, 60, 28, 24];
  const low = values.reduce((a, b) => Math.min(a, b));
  const range = values.reduce((a, b) => Math.max(a, b)) - low || 1;
  const epochs = Math.max(...series.map((points) => points.length));
  const x = (epoch) => left + 10 + (epoch / Math.max(1, epochs - 1)) * (width - left - 24);
  const y = (value) => height - bottom - ((value - low) / range) * (height - top - bottom);

  const figure = svg('svg', {width, height, role: 'img', 'aria-label': title},
      svg('text', {x: (width + left) / 2, y: 14}, title));
  for (const value of [0, 1, 2, 3].map((step) => low + (range * step) / 3)) {
    figure.append(svg('path', {class: 'grid', d: `M${left} ${y(value)}H${width}`}),
        svg('text', {class: 'tick quiet', x: left - 6, y: y(value) + 4}, value.toFixed(range > 30 ? 0 : 1)));
  }
  for (let epoch = 0; epoch < epochs; epoch += Math.ceil(epochs / 10)) {
    figure.append(svg('text', {class: 'quiet', x: x(epoch), y: height - 6}, epoch + 1));
  }
  series.forEach((points, index) => {
    const line = points.map((value, epoch) => `${epoch ? 'L' : 'M'}${x(epoch)} ${y(value)}`).join('');
    const dots = points.map((value, epoch) => svg('circle', {cx: x(epoch), cy: y(value), r: 3},
        svg('title', {}, `${data.systems[index].name}, epoch ${epoch + 1}: ${value}`)));
    figure.append(svg('g', {class: seriesClass(index)}, svg('path', {d: line}), dots));
  });
  return [figure];
}

function drawCurves() {
  const charts = [...chart('Held-out F by epoch', 'heldOut'), ...chart('Training loss by epoch', 'loss')];
  byId('learning').hidden = charts.length === 0;
  byId('charts').append(...charts);
  data.systems.forEach(({name, loss}, index) => {
    if (loss.length === 0) return;
    byId('legend').append(html('span', {class: seriesClass(index)}, `${index >= 5 ? '╍╍' : '━━'} ${name}`), ' ');
  });
}

// Sentences. Each holds the marks whose predicate is in it: the gold ones, and each system's.

const markOf = ([key, slot, label, kind, from, to, referent, verdict, isAtom]) =>
  ({key, slot, label, kind, from, to, referent, isAtom, verdict: ['', 'right', 'wrong'][verdict]});

function sentencesOf(source) {
  const words = new Map(source.sentences.flatMap((sentence) => sentence.words));
  const faults = source.rows.map((row) => new Set(row.faults));
  const sentences = source.sentences.map((sentence) => ({
    id: sentence.id, own: sentence.words, words, faults, rows: source.rows,
    text: sentence.words.map(([, word]) => word).join(''),
    gold: [], marks: source.rows.map(() => []),
  }));
  const home = new Map(sentences.flatMap((sentence) => sentence.own.map(([number]) => [number, sentence])));
  const homeOf = (mark) => home.get(mark.from) ?? sentences[0];
  for (const mark of source.gold.map(markOf)) homeOf(mark).gold.push(mark);
  source.rows.forEach((row, system) => {
    for (const mark of row.marks.map(markOf)) homeOf(mark).marks[system].push(mark);
  });
  return sentences;
}

const allMarksOf = (sentence) => [sentence.gold, ...sentence.marks].flat();
// A card with neither words nor marks would show nothing.
const sentences = data.documents.flatMap(sentencesOf)
    .filter((sentence) => sentence.own.length > 0 || allMarksOf(sentence).length > 0);

// Plain atoms are not arguments of predicates, and without words a card is a world or a node.
const arePlain = sentences.some((sentence) => allMarksOf(sentence).some((mark) => mark.isAtom));
const cardNoun = arePlain && sentences.every((sentence) => sentence.own.length === 0) ? 'item' : 'sentence';
if (cardNoun === 'item') byId('cards-title').textContent = 'Items with a true atom';
if (arePlain) {
  byId('case-title').textContent = 'Label';
  byId('marks-help').textContent = 'Each mark is a true atom; an arc runs from its first argument to its second.';
}

// Filters

function readView() {
  const view = Object.fromEntries(new FormData(filters));
  view.system = Number(view.system);
  view.against = data.systems[view.system].against;
  const all = data.systems.map((_, index) => index);
  view.pair = [view.against, view.system].filter((index) => index !== null);
  view.shown = all.length <= MOST_SYSTEMS_AT_ONCE ? all : view.pair;
  view.find = view.find.replace(/\s/g, '');
  view.narrows = Boolean(view.show || view.case || view.kind);
  return view;
}

// What became of a slot, going from the baseline to the chosen system.
function outcomeOf(sentence, slot, view) {
  const isWrong = sentence.faults[view.system].has(slot);
  if (view.against !== null && sentence.faults[view.against].has(slot) !== isWrong) {
    return isWrong ? 'broken' : 'mended';
  }
  return isWrong ? 'wrong' : 'right';
}

// The slots that pass the filters, each with its outcome. Null if the sentence is not to be shown.
function slotsOf(sentence, view) {
  const slots = new Map();
  if (!sentence.text.replace(/\s/g, '').includes(view.find) && !sentence.id.includes(view.find)) return null;
  for (const mark of [sentence.gold, ...view.pair.map((system) => sentence.marks[system])].flat()) {
    if ((view.case && mark.label !== view.case) || (view.kind && mark.kind !== view.kind)) continue;
    const outcome = outcomeOf(sentence, mark.slot, view);
    const isError = view.show === 'wrong' && outcome === 'broken';
    if (!view.show || view.show === outcome || isError) slots.set(mark.slot, outcome);
  }
  return view.narrows && slots.size === 0 ? null : slots;
}

function outcomesOf(matches, view) {
  const outcomes = matches.flatMap(({slots}) => [...slots.values()]);
  return ['mended', 'broken', 'wrong'].flatMap((name) => {
    const count = outcomes.filter((outcome) => outcome === name).length;
    return count ? [`${count} ${name === 'wrong' && view.against !== null ? 'wrong in both' : name}`] : [];
  });
}

function offer(name, choices) {
  const select = filters.elements[name];
  fill(select, {}, choices.map(([value, text]) => html('option', {value}, text)));
  select.parentElement.hidden = choices.length < 2;
}

function offerChoices() {
  const marks = sentences.flatMap(allMarksOf);
  const found = (field) => {
    const counts = new Map();
    for (const mark of marks) counts.set(mark[field], (counts.get(mark[field]) ?? 0) + 1);
    counts.delete('');
    return [['', 'all'], ...[...counts].sort((a, b) => b[1] - a[1]).map(([value]) => [value, value])];
  };
  const compared = data.systems.findIndex(({against}) => against !== null);
  offer('system', data.systems.map(({name}, index) => [index, name]));
  offer('show', [
    ['', 'all'],
    ...(compared >= 0 ? [['mended', 'mended'], ['broken', 'broken']] : []),
    ...(data.hasGold ? [['wrong', 'errors']] : []),
  ]);
  offer('case', found('label'));
  offer('kind', found('kind'));
  filters.elements.system.value = Math.max(compared, 0);
  // The address holds the filters, so that a view can be passed on.
  for (const [name, value] of new URLSearchParams(location.hash.slice(1))) {
    const control = filters.elements.namedItem(name);
    if (!control) continue;
    control.value = value;
    if (control.selectedIndex < 0) control.selectedIndex = 0;
  }
}

// Drawing a sentence

const targetOf = (mark) => mark.to ?? (mark.referent || mark.from);
const wordOf = (sentence, number) => sentence.words.get(number) ?? String(number);

// A box for each word, after those for what the marks name outside the sentence.
function layOut(sentence, rows) {
  const own = new Set(sentence.own.map(([number]) => number));
  const ends = new Set(rows.flatMap(({drawn}) => drawn.flatMap((mark) => [mark.from, targetOf(mark)])));
  const outside = [...ends].filter((end) => !own.has(end))
      .sort((a, b) => String(a).localeCompare(String(b), 'en', {numeric: true}));
  const boxes = new Map();
  let x = 1;
  for (const end of [...outside, ...own]) {
    const text = wordOf(sentence, end);
    const tags = rows.flatMap(({drawn}) => drawn.filter((mark) => mark.from === end && targetOf(mark) === end));
    const width = Math.max(36, widthOf(text, 15) + 12, ...tags.map((mark) => widthOf(mark.label, 12) + 20));
    boxes.set(end, {x, width, text, isOutside: own.size > 0 && !own.has(end), middle: x + width / 2});
    x += width + GAP;
  }
  return {boxes, width: x};
}

// Short arcs lie low. The ends on one word are spread out so that nested arcs do not cross.
function placeArcs(marks, boxes) {
  const arcs = marks.map((mark) => ({mark, from: boxes.get(mark.from), to: boxes.get(targetOf(mark))}));
  const length = (arc) => Math.abs(arc.to.middle - arc.from.middle);
  arcs.sort((a, b) => length(a) - length(b));
  for (const box of new Set(arcs.flatMap((arc) => [arc.from, arc.to]))) {
    const touching = arcs.filter((arc) => arc.from !== arc.to && (arc.from === box || arc.to === box));
    const goesLeft = (arc) => Math.min(arc.from.x, arc.to.x) < box.x;
    const ordered = [...touching.filter(goesLeft), ...touching.filter((arc) => !goesLeft(arc)).reverse()];
    const step = Math.min(9, box.width / (ordered.length + 1));
    ordered.forEach((arc, index) => {
      arc[arc.from === box ? 'start' : 'end'] = box.middle + (index - (ordered.length - 1) / 2) * step;
    });
  }
  arcs.forEach((arc, index) => {
    arc.start ??= arc.from.middle;
    arc.end ??= arc.to.middle;
    const overlaps = (other) => Math.max(other.start, other.end) >= Math.min(arc.start, arc.end) &&
        Math.min(other.start, other.end) <= Math.max(arc.start, arc.end);
    arc.level = 1 + Math.max(0, ...arcs.slice(0, index).filter(overlaps).map((other) => other.level));
  });
  return arcs;
}

function drawArc({start, end, level}, label, floor) {
  const y = floor - level * LEVEL_HEIGHT + 2;
  const turn = Math.sign(end - start) * 6;
  const middle = (start + end) / 2;
  const width = widthOf(label, 12) + 6;
  const line = start === end ? [] : [
    svg('path', {d: `M${start} ${floor}V${y + 6}q0 -6 ${turn} -6H${end - turn}q${turn} 0 ${turn} 6V${floor - 5}`}),
    svg('path', {class: 'head', d: `M${end} ${floor}l-3.5 -7h7z`}),
  ];
  return svg('g', {}, line, svg('rect', {x: middle - width / 2, y: y - 8, width, height: 16, rx: 3}),
      svg('text', {x: middle, y: y + 4}, label));
}

function drawWord({x, width, text, isOutside, middle}, floor) {
  return svg('g', {class: isOutside ? 'word outside' : 'word'},
      svg('rect', {x, y: floor, width, height: WORD_HEIGHT - 1, rx: 4}),
      svg('text', {x: middle, y: floor + 18}, text));
}

function drawRow(row, layout, activate) {
  const suffix = (mark) => ({wrong: ' ✗', missed: ' ?'})[row.styleOf(mark)] ?? '';
  const arcs = placeArcs(row.drawn, layout.boxes);
  const floor = Math.max(0, ...arcs.map((arc) => arc.level)) * LEVEL_HEIGHT + 8;
  const picture = svg('svg', {width: layout.width, height: floor + WORD_HEIGHT},
      [...layout.boxes.values()].map((box) => drawWord(box, floor)),
      // Labels of low arcs stay on top of the legs of high ones.
      arcs.reverse().map((arc) => activate(drawArc(arc, arc.mark.label + suffix(arc.mark), floor), arc.mark, row)));
  const listed = row.listed.slice(0, MOST_LISTED).map((mark) =>
    activate(html('button', {type: 'button'}, (mark.isAtom ? mark.key : mark.label) + suffix(mark)), mark, row));
  if (row.listed.length > MOST_LISTED) listed.push(` and ${row.listed.length - MOST_LISTED} more`);
  return [html('div', {class: 'row'}, html('div', {class: 'name quiet'}, row.name), picture),
    html('div', {class: 'atoms'}, listed)];
}

function rowsOf(sentence, view, slots) {
  const rows = view.shown.map((system) =>
    ({name: data.systems[system].name, marks: sentence.marks[system], styleOf: (mark) => mark.verdict}));
  if (data.hasGold) {
    const found = new Set(sentence.marks[view.system].map((mark) => mark.key));
    const isMissed = (mark) => sentence.faults[view.system].has(mark.slot) && !found.has(mark.key);
    rows.unshift({name: 'gold', marks: sentence.gold, styleOf: (mark) => (isMissed(mark) ? 'missed' : '')});
  }
  return rows.map((row) => {
    const marks = row.marks.length > MOST_ARCS ? row.marks.filter((mark) => slots.has(mark.slot)) : row.marks;
    const isDrawn = (mark) => mark.from !== null && marks.length <= MOST_ARCS;
    return {...row, drawn: marks.filter(isDrawn), listed: marks.filter((mark) => !isDrawn(mark))};
  });
}

// What each system that is shown makes of a mark

function describeMark(sentence, mark) {
  if (mark.isAtom) return mark.key;
  const kind = mark.kind ? ` (${mark.kind})` : '';
  return `${wordOf(sentence, mark.from)} ← ${mark.label}: ${wordOf(sentence, targetOf(mark))}${kind}`;
}

// For another system's mistake there are no features, but its command serves if the worlds are alike.
function borrowedCommand(sentence, mark, row) {
  const worldOf = ([, rest]) => rest.slice(0, rest.indexOf(' --atom '));
  const theirs = sentence.rows.flatMap((other) => other.evidence).filter(([key]) => key === mark.key)
      .find((item) => row.evidence.some((own) => worldOf(own) === worldOf(item)));
  return theirs && row.command ? [html('code', {}, row.command + theirs[1])] : [];
}

function drawEvidence(sentence, mark, system) {
  const row = sentence.rows[system];
  const hasIt = sentence.marks[system].some((other) => other.key === mark.key);
  const section = html('section', {}, html('b', {}, data.systems[system].name), hasIt ? ' has it' : ' lacks it');
  const evidence = row.evidence.find(([key]) => key === mark.key);
  if (!evidence) return fill(section, {}, borrowedCommand(sentence, mark, row));
  const [, rest, score, ...features] = evidence;
  if (score !== null) section.append(`; local score ${signed(score)}`);
  else section.append(row.hasModel ? '; it is not a candidate' : '; put your model in place of MODEL');
  section.append(
      html('table', {}, features.map(([name, gain]) =>
        html('tr', {}, html('td', {class: 'number'}, signed(gain)), html('td', {}, data.features[name])))),
      row.command ? html('code', {}, row.command + rest) : '');
  return section;
}

function drawCard({sentence, slots}, view) {
  const panel = html('div', {class: 'evidence', hidden: ''});
  const choose = (node, mark) => {
    const wasChosen = node.classList.contains('chosen');
    panel.parentElement.querySelector('.chosen')?.classList.remove('chosen');
    node.classList.toggle('chosen', !wasChosen);
    panel.hidden = wasChosen;
    panel.replaceChildren(html('p', {}, describeMark(sentence, mark)),
        ...view.shown.map((system) => drawEvidence(sentence, mark, system)));
  };
  const activate = (node, mark, row) => {
    const dim = view.narrows && !slots.has(mark.slot) ? ' dim' : '';
    fill(node, {class: `mark ${row.styleOf(mark)}${dim}`, tabindex: 0, role: 'button',
      'aria-label': describeMark(sentence, mark)}, []);
    node.addEventListener('click', () => choose(node, mark));
    if (node instanceof SVGElement) node.addEventListener('keydown', ({key}) => key === 'Enter' && choose(node, mark));
    return node;
  };
  const rows = rowsOf(sentence, view, slots);
  const layout = layOut(sentence, rows);
  return html('article', {class: 'card'},
      html('h3', {class: 'quiet'}, [sentence.id, ...outcomesOf([{slots}], view)].join(' · ')),
      html('div', {class: 'rows'}, rows.flatMap((row) => drawRow(row, layout, activate))), panel);
}

// Only the cards that the reader reaches are drawn.

let current = {view: null, waiting: []};

function drawMore() {
  byId('cards').append(...current.waiting.splice(0, CARDS_AT_ONCE).map((match) => drawCard(match, current.view)));
  byId('more').hidden = current.waiting.length === 0;
}

function update() {
  const view = readView();
  const matches = sentences.map((sentence) => ({sentence, slots: slotsOf(sentence, view)})).filter(({slots}) => slots);
  const against = view.against === null ? [] : [`against ${data.systems[view.against].name}`];
  byId('count').textContent = [counted(matches.length, cardNoun), ...outcomesOf(matches, view), ...against].join(' · ');
  current = {view, waiting: matches};
  byId('cards').replaceChildren();
  drawMore();
}

byId('verdicts').hidden = !data.hasGold;
drawCurves();
offerChoices();
update();
filters.addEventListener('submit', (event) => event.preventDefault());
filters.addEventListener('input', () => {
  history.replaceState(null, '', `#${new URLSearchParams(new FormData(filters))}`);
  update();
});
byId('more').addEventListener('click', drawMore);
new IntersectionObserver(([entry]) => entry.isIntersecting && drawMore(), {rootMargin: '600px'}).observe(byId('more'));
