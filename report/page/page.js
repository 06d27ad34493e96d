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

const markOf = ([key, slot, label, kind, from, to, referent, number, verdict, text, question]) =>
  ({key, slot, label, kind, from, to, referent, number, text, question, verdict: ['', 'right', 'wrong'][verdict]});

// Letters and digits of words such as English ones would run together without a space.
const gapBetween = (before, after) => (/[A-Za-z0-9]$/.test(before) && /^[A-Za-z0-9]/.test(after) ? ' ' : '');

function sentencesOf(source) {
  const words = new Map(source.sentences.flatMap((sentence) => sentence.words));
  const faults = source.rows.map((row) => new Set(row.faults));
  const home = new Map();
  const sentences = source.sentences.map((sentence, place) => ({
    id: sentence.id, own: sentence.words, place, words, home, faults, rows: source.rows,
    gold: [], marks: source.rows.map(() => []),
  }));
  for (const sentence of sentences) {
    for (const [number] of sentence.own) home.set(number, sentence);
  }
  const homeOf = (mark) => home.get(mark.from) ?? sentences[0];
  for (const mark of source.gold.map(markOf)) homeOf(mark).gold.push(mark);
  source.rows.forEach((row, system) => {
    for (const mark of row.marks.map(markOf)) homeOf(mark).marks[system].push(mark);
  });
  return sentences;
}

const allMarksOf = (sentence) => [sentence.gold, ...sentence.marks].flat();
const marksInView = (sentence, view) => [sentence.gold, ...view.pair.map((system) => sentence.marks[system])].flat();
const targetOf = (mark) => mark.to ?? (mark.referent || mark.from);
const wordOf = (sentence, number) => sentence.words.get(number) ?? String(number);
// A card with neither words nor marks would show nothing.
const sentences = data.documents.flatMap(sentencesOf)
    .filter((sentence) => sentence.own.length > 0 || allMarksOf(sentence).length > 0);

// Only arguments of predicates have no text of their own, and without words a card is a world or a node.
const arePlain = sentences.some((sentence) => allMarksOf(sentence).some((mark) => mark.text));
const cardNoun = arePlain && sentences.every((sentence) => sentence.own.length === 0) ? 'item' : 'sentence';
if (cardNoun === 'item') byId('cards-title').textContent = 'Items with a true atom';
if (arePlain) {
  byId('case-title').textContent = 'Label';
  byId('marks-help').textContent = 'Each mark is one answer; an arc runs from the first word that it names to the second.';
}

// Finding. Widths and letter cases count alike.

const folded = (text) => text.normalize('NFKC').toLowerCase();

// The sentence's words as one text, and where each of them lies in it.
function searchableOf(sentence) {
  let text = '';
  const spans = sentence.own.map(([number, word]) => {
    const spelt = folded(word);
    text += gapBetween(text, spelt) + spelt;
    return {number, begin: text.length - spelt.length, end: text.length};
  });
  return {text, spans};
}

// What a mark shows besides the words of its sentence.
function ownTextOf(sentence, mark) {
  if (mark.text) return mark.from === null ? mark.text : '';
  return mark.to === null ? mark.referent + mark.number : wordOf(sentence, mark.to);
}

const hasTerm = (text, view) => view.terms.some((term) => folded(text).includes(term));

function hasAllTerms(sentence, view) {
  if (view.terms.length === 0) return true;
  sentence.searchable ??= searchableOf(sentence);
  const others = [sentence.id, ...marksInView(sentence, view).map((mark) => ownTextOf(sentence, mark))];
  const text = `${sentence.searchable.text}\n${folded(others.join('\n'))}`;
  return view.terms.every((term) => text.includes(term));
}

// The words and referents that hold a term, or a part of one.
function hitsOf(sentence, view) {
  const hits = new Set();
  for (const term of view.terms) {
    const {text, spans} = sentence.searchable;
    for (let at = text.indexOf(term); at >= 0; at = text.indexOf(term, at + 1)) {
      for (const {number, begin, end} of spans) {
        if (begin < at + term.length && at < end) hits.add(number);
      }
    }
  }
  for (const mark of marksInView(sentence, view)) {
    if (!mark.text && hasTerm(ownTextOf(sentence, mark), view)) hits.add(targetOf(mark));
  }
  return hits;
}

// Filters

function readView() {
  const view = Object.fromEntries(new FormData(filters));
  view.system = Number(view.system);
  view.against = data.systems[view.system].against;
  const all = data.systems.map((_, index) => index);
  view.pair = [view.against, view.system].filter((index) => index !== null);
  view.shown = all.length <= MOST_SYSTEMS_AT_ONCE ? all : view.pair;
  view.terms = folded(view.find).split(/\s+/).filter((term) => term);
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
  if (!hasAllTerms(sentence, view)) return null;
  for (const mark of marksInView(sentence, view)) {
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
  filters.elements.system.options[Math.max(compared, 0)].defaultSelected = true;
}

// The address holds the filters, so that a view can be passed on.
function readAddress() {
  filters.reset();
  for (const [name, value] of new URLSearchParams(location.hash.slice(1))) {
    const control = filters.elements.namedItem(name);
    if (!control) continue;
    control.value = value;
    if (control.selectedIndex < 0) control.selectedIndex = 0;
  }
}

// Drawing a sentence

// Such as ↑2 for the last sentence but one.
function distanceTo(other, sentence) {
  return `${other.place < sentence.place ? '↑' : '↓'}${Math.abs(sentence.place - other.place)}`;
}

function boxOf(sentence, end) {
  const home = sentence.home.get(end);
  const word = wordOf(sentence, end);
  if (home && home !== sentence) return {text: `${distanceTo(home, sentence)} ${word}`, style: 'elsewhere'};
  return {text: word, style: !home && sentence.own.length > 0 ? 'referent' : ''};
}

// A box for each word, after those for referents and for the words of other sentences.
function layOut(sentence, rows, hits) {
  const own = new Set(sentence.own.map(([number]) => number));
  const ends = new Set(rows.flatMap(({drawn}) => drawn.flatMap((mark) => [mark.from, targetOf(mark)])));
  const outside = [...ends].filter((end) => !own.has(end)).sort((a, b) =>
    sentence.home.has(a) - sentence.home.has(b) || String(a).localeCompare(String(b), 'en', {numeric: true}));
  const boxes = new Map();
  let x = 1;
  for (const end of [...outside, ...own]) {
    const {text, style} = boxOf(sentence, end);
    const tags = rows.flatMap(({drawn}) => drawn.filter((mark) => mark.from === end && targetOf(mark) === end));
    const width = Math.max(36, widthOf(text, 15) + 12, ...tags.map((mark) => widthOf(mark.label, 12) + 20));
    boxes.set(end, {x, width, text, style: hits.has(end) ? `${style} hit` : style, middle: x + width / 2});
    x += width + GAP;
  }
  return {boxes, width: x};
}

// The other sentences that hold an argument, with that in bold.
function drawContext(sentence, boxes) {
  const others = new Set([...boxes.keys()].map((end) => sentence.home.get(end) ?? sentence));
  others.delete(sentence);
  return [...others].map((other) => html('p', {class: 'context quiet'}, `${distanceTo(other, sentence)} `,
      other.own.flatMap(([number, word], index) =>
        [gapBetween(other.own[index - 1]?.[1] ?? '', word), boxes.has(number) ? html('b', {}, word) : word])));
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
  const tag = svg('g', {class: 'label', 'data-middle': middle, 'data-width': width,
    'data-slack': Math.max(0, (Math.abs(end - start) - width) / 2 - 6)},
  svg('rect', {x: middle - width / 2, y: y - 8, width, height: 16, rx: 3}),
  svg('text', {x: middle, y: y + 4}, label));
  return svg('g', {}, line, tag);
}

// Each label slides along its arc, as far as it must to be seen. Scroll bars may be hidden, so the
// edges also show where the sentence goes on.
function keepLabelsInView(scroller) {
  const left = scroller.scrollLeft;
  const right = left + scroller.clientWidth - scroller.querySelector('.name').offsetWidth;
  scroller.classList.toggle('more-left', left > 0);
  scroller.classList.toggle('more-right', left + scroller.clientWidth < scroller.scrollWidth - 1);
  for (const label of scroller.querySelectorAll('.label')) {
    const [middle, width, slack] = ['middle', 'width', 'slack'].map((name) => Number(label.dataset[name]));
    const wanted = Math.min(Math.max(middle, left + width / 2 + GAP), right - width / 2 - GAP);
    label.setAttribute('transform', `translate(${Math.min(Math.max(wanted - middle, -slack), slack)})`);
  }
}

// A long sentence starts where the filters found something, or else at its first arc.
function scrollToFirstFind(scroller) {
  const boxesOf = (selector) => [...scroller.querySelectorAll(selector)].map((node) => node.getBBox());
  const found = [boxesOf('.word.hit'), boxesOf('g.mark:not(.dim)')].find((boxes) => boxes.length > 0) ?? [];
  const first = found.sort((a, b) => a.x + a.width - b.x - b.width)[0];
  const room = scroller.clientWidth - scroller.querySelector('.name').offsetWidth;
  if (first && first.x + first.width > room) scroller.scrollLeft = first.x + first.width - room * 0.8;
}

function drawWord({x, width, text, style, middle}, floor) {
  return svg('g', {class: `word ${style}`},
      svg('rect', {x, y: floor, width, height: WORD_HEIGHT - 1, rx: 4}),
      svg('text', {x: middle, y: floor + 18}, text));
}

function drawRow(row, layout, activate) {
  const suffix = (mark) => ({wrong: ' ✗', missed: ' ?'})[row.styleOf(mark)] ?? '';
  const arcs = placeArcs(row.drawn, layout.boxes);
  const floor = Math.max(0, ...arcs.map((arc) => arc.level)) * LEVEL_HEIGHT + 9;
  const picture = svg('svg', {width: layout.width, height: floor + WORD_HEIGHT},
      [...layout.boxes.values()].map((box) => drawWord(box, floor)),
      // Labels of low arcs stay on top of the legs of high ones.
      arcs.reverse().map((arc) => activate(drawArc(arc, arc.mark.label + suffix(arc.mark), floor), arc.mark, row)));
  const listed = row.listed.slice(0, MOST_LISTED).map((mark) =>
    activate(html('button', {type: 'button'}, (mark.text || mark.label) + suffix(mark)), mark, row));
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

function describeFiller(sentence, mark) {
  return mark.to === null ? mark.referent + mark.number : boxOf(sentence, mark.to).text;
}

function describeMark(sentence, mark) {
  const kind = mark.kind ? ` (${mark.kind})` : '';
  return mark.text || `${wordOf(sentence, mark.from)} ← ${mark.label}: ${describeFiller(sentence, mark)}${kind}`;
}

const evidenceOf = (row, mark) => row.evidence.find(([key]) => key === mark.key);

// Two atoms are rivals if they differ only in their labels.
function areRivals(mark, other) {
  const unlabelled = ({key, label}) => (key.endsWith(`, "${label}")`) ? key.slice(0, -label.length - 3) : key);
  return mark.slot === other.slot || unlabelled(mark) === unlabelled(other);
}

function describeLack(sentence, mark, system) {
  const rivals = sentence.marks[system].filter((other) => areRivals(mark, other)).map((other) => {
    const [, , , score = null] = evidenceOf(sentence.rows[system], other) ?? [];
    const notes = [other.verdict, score === null ? '' : `local score ${signed(score)}`].filter((note) => note);
    return (other.text || describeFiller(sentence, other)) + (notes.length ? ` (${notes.join(', ')})` : '');
  });
  if (rivals.length > 0) return `It has ${rivals.join(' and ')} instead.`;
  const isFine = data.hasGold && !sentence.faults[system].has(mark.slot);
  return `It has nothing in its place${isFine ? ', which is right' : ''}.`;
}

// `explain` refuses a plain atom with a constant that the model lacks, and another system may have one.
const labelsBySystem = new Map();
function knowsLabel(system, label) {
  if (!labelsBySystem.has(system)) {
    labelsBySystem.set(system, new Set(sentences.flatMap((one) => one.marks[system].map((mark) => mark.label))));
  }
  return labelsBySystem.get(system).has(label);
}

async function copy(code, button) {
  try {
    await navigator.clipboard.writeText(code.textContent);
    button.textContent = 'Copied';
  } catch {
    getSelection().selectAllChildren(code);
    button.textContent = document.execCommand('copy') ? 'Copied' : 'Selected';
  }
}

// A file of answers does not say which model wrote it, so the reader does.
const modelsBySystem = new Map();

function drawCommand(row, system, question) {
  if (!row.command) return [];
  const code = html('code', {});
  const button = html('button', {type: 'button'});
  const spell = () => {
    const model = modelsBySystem.get(system) || 'MODEL';
    code.textContent = (row.hasModel ? row.command : row.command.replace('MODEL', () => model)) + question;
    button.textContent = 'Copy';
  };
  spell();
  button.addEventListener('click', () => copy(code, button));
  const command = html('div', {class: 'command'}, code, button);
  if (row.hasModel) return [command];
  const input = html('input', {value: modelsBySystem.get(system) ?? '', placeholder: 'MODEL'});
  input.addEventListener('input', () => {
    modelsBySystem.set(system, input.value.trim());
    spell();
  });
  return [html('p', {}, html('label', {}, 'The model that wrote it ', input)), command];
}

function drawEvidence(sentence, mark, system) {
  const row = sentence.rows[system];
  const hasIt = sentence.marks[system].some((other) => other.key === mark.key);
  const [, question, obstacle, score = null, ...features] = evidenceOf(row, mark) ?? [];
  const reason = hasIt ? '' : data.phrases[obstacle];
  const mayAsk = question !== undefined || !mark.text || !row.hasModel || knowsLabel(system, mark.label);
  return html('section', {},
      html('p', {}, html('b', {}, data.systems[system].name), hasIt ? ' has it' : ' lacks it',
          reason ? `, as ${reason}` : '', score === null ? '. ' : `; local score ${signed(score)}. `,
          hasIt ? '' : describeLack(sentence, mark, system)),
      html('table', {}, features.map(([name, gain]) =>
        html('tr', {}, html('td', {class: 'number'}, signed(gain)), html('td', {}, data.phrases[name])))),
      mayAsk ? drawCommand(row, system, question ?? mark.question) : []);
}

// One panel is open at a time, under the card of the chosen mark.

function closePanel() {
  const chosen = document.querySelector('.chosen');
  const panel = document.querySelector('.evidence');
  if (panel?.contains(document.activeElement)) chosen.focus();
  chosen?.classList.remove('chosen');
  chosen?.setAttribute('aria-expanded', false);
  panel?.remove();
}

function togglePanel(node, sentence, mark, view) {
  const wasChosen = node.classList.contains('chosen');
  const top = node.getBoundingClientRect().top;
  closePanel();
  // A panel that was open further up must not pull this card away.
  scrollBy(0, node.getBoundingClientRect().top - top);
  if (wasChosen) return;
  const panel = html('div', {class: 'evidence'}, html('p', {}, describeMark(sentence, mark)),
      html('div', {class: 'systems'}, view.shown.map((system) => drawEvidence(sentence, mark, system))));
  node.classList.add('chosen');
  node.setAttribute('aria-expanded', true);
  node.closest('.card').append(panel);
  panel.scrollIntoView({block: 'nearest'});
}

function drawCard({sentence, slots}, view) {
  const activate = (node, mark, row) => {
    const dim = view.narrows && !slots.has(mark.slot) ? ' dim' : '';
    const hit = mark.from === null && hasTerm(mark.text, view) ? ' hit' : '';
    fill(node, {class: `mark ${row.styleOf(mark)}${dim}${hit}`, tabindex: 0, role: 'button',
      'aria-expanded': false, 'aria-label': describeMark(sentence, mark)}, []);
    node.addEventListener('click', () => togglePanel(node, sentence, mark, view));
    node.addEventListener('keydown', (event) => {
      if (event.key !== 'Enter' && event.key !== ' ') return;
      event.preventDefault();
      togglePanel(node, sentence, mark, view);
    });
    return node;
  };
  const rows = rowsOf(sentence, view, slots);
  const layout = layOut(sentence, rows, hitsOf(sentence, view));
  const id = hasTerm(sentence.id, view) ? html('mark', {}, sentence.id) : sentence.id;
  const scroller = html('div', {class: 'rows'}, rows.flatMap((row) => drawRow(row, layout, activate)));
  scroller.addEventListener('scroll', () => keepLabelsInView(scroller));
  return html('article', {class: 'card'},
      html('h3', {class: 'quiet'}, id, outcomesOf([{slots}], view).map((outcome) => ` · ${outcome}`)),
      drawContext(sentence, layout.boxes), scroller);
}

// Only the cards that the reader reaches are drawn.

let current = {view: null, waiting: []};

function drawMore() {
  const cards = current.waiting.splice(0, CARDS_AT_ONCE).map((match) => drawCard(match, current.view));
  byId('cards').append(...cards);
  byId('more').hidden = current.waiting.length === 0;
  const long = cards.map((card) => card.querySelector('.rows')).filter((rows) => rows.scrollWidth > rows.clientWidth);
  long.forEach(scrollToFirstFind);
  long.forEach(keepLabelsInView);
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

const topOfCards = () => scrollY + byId('browser').getBoundingClientRect().top;

function followAddress() {
  readAddress();
  update();
  if (location.hash.includes('=')) scrollTo(0, topOfCards());
}

byId('colours').hidden = !data.hasGold;
drawCurves();
offerChoices();
followAddress();
addEventListener('hashchange', followAddress);
addEventListener('keydown', ({key}) => key === 'Escape' && closePanel());
addEventListener('resize', () => document.querySelectorAll('.rows').forEach(keepLabelsInView));
filters.addEventListener('submit', (event) => event.preventDefault());
filters.addEventListener('input', () => {
  history.replaceState(null, '', `#${new URLSearchParams(new FormData(filters))}`);
  scrollTo(0, Math.min(scrollY, topOfCards()));
  update();
});
byId('more').addEventListener('click', drawMore);
new IntersectionObserver(([entry]) => entry.isIntersecting && drawMore(), {rootMargin: '600px'}).observe(byId('more'));
// What is scrolled into view must stay clear of the filters, which may take several lines.
new ResizeObserver(() => document.documentElement.style.setProperty('--filters', `${filters.offsetHeight}px`))
    .observe(filters);
