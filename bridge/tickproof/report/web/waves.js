// Draws the rows of the waveform. The colours come from the canvas's style in replay.css.

const MARGIN = 5;
const LEAST_GAP = 56;

function visible({ from, to }, spans) {
  return spans.filter((span) => span.to > from && span.from < to);
}

/** Writes as much of a text as fits between two places, or nothing if too little does. */
function write({ pen, width, style }, text, [left, right], y, colour) {
  const [start, room] = [Math.max(0, left) + 4, Math.min(width, right) - Math.max(0, left) - 6];
  Object.assign(pen, { font: `11px ${style.fontFamily}`, textBaseline: "middle" });
  const fits = Math.floor(room / pen.measureText("0").width);
  if (fits < text.length && fits < 5) return;
  pen.fillStyle = colour;
  pen.fillText(fits < text.length ? `${text.slice(0, fits - 1)}…` : text, start, y);
}

function band({ pen }, [left, right], [top, bottom], colour, opacity) {
  Object.assign(pen, { fillStyle: colour, globalAlpha: opacity });
  pen.fillRect(left, top, Math.max(1, right - left), bottom - top);
  pen.globalAlpha = 1;
}

function needle(sheet) {
  const { x, clock, height, style } = sheet;
  band(sheet, [x(clock), x(clock + 1)], [0, height], style.caretColor, 0.15);
  band(sheet, [x(clock), x(clock) + 1], [0, height], style.caretColor, 1);
}

/** Ticks counted from `first`, and under them the cases. */
export function drawAxis(sheet, first, cases) {
  const { x, from, to, height, style } = sheet;
  if (!sheet.width) return;
  const steps = [1, 10, 100, 1e3, 1e4, 1e5].flatMap((power) => [power, 2 * power, 5 * power]);
  const step = steps.find((ticks) => x(from + ticks) >= LEAST_GAP) ?? to - from;
  for (let tick = Math.ceil((from - first) / step) * step; first + tick < to; tick += step) {
    const left = x(first + tick);
    band(sheet, [left, left], [2, 14], style.color, 0.4);
    write(sheet, String(tick), [left, left + LEAST_GAP], 8, style.color);
  }
  const ended = cases.map((each, at) => ({ ...each, to: cases[at + 1]?.from ?? to }));
  for (const each of visible(sheet, ended)) {
    band(sheet, [x(each.from), x(each.to) - 2], [16, height - 1], style.color, 0.12);
    write(sheet, each.name, [x(each.from), x(each.to)], (16 + height) / 2, style.color);
  }
  needle(sheet);
}

/** `missed` is the clock at which this signal failed, or null. */
export function drawSignal(sheet, signal, missed) {
  (signal.isBit ? drawBit : drawValues)(sheet, signal);
  needle(sheet);
  if (missed === null) return;
  const { x, height, style } = sheet;
  const left = Math.min(x(missed), sheet.width - 3);
  band(
    sheet,
    [left, Math.max(left + 3, x(missed + 1))],
    [0, height],
    style.textDecorationColor,
    0.6,
  );
}

/** A line that is high or low, inside a band where it was expected. The band is pale until due. */
function drawBit(sheet, { actual, expected }) {
  const { pen, x, height, style } = sheet;
  const level = (value) => (value ? MARGIN + 2 : height - MARGIN - 2);
  for (const { from, due, to, value } of visible(sheet, expected)) {
    const rows = [level(value) - 4, level(value) + 4];
    band(sheet, [x(from), x(to)], rows, style.borderColor, 0.24);
    if (due < to) band(sheet, [x(due), x(to)], rows, style.borderColor, 0.4);
  }
  pen.beginPath();
  for (const { from, to, value } of visible(sheet, actual)) {
    pen.lineTo(x(from), level(value));
    pen.lineTo(x(to), level(value));
    if (value) band(sheet, [x(from), x(to)], [level(1), level(0)], style.color, 0.1);
  }
  Object.assign(pen, { strokeStyle: style.color, lineWidth: 1.5 });
  pen.stroke();
}

/** A box for each value, above a box for each expectation. */
function drawValues(sheet, { actual, expected }) {
  const { x, height, style } = sheet;
  const split = expected.length ? height / 2 : height - MARGIN;
  const top = expected.length ? 1 : MARGIN;
  for (const { from, to, value } of visible(sheet, actual)) {
    band(sheet, [x(from), x(to) - 1], [top, split], style.color, 0.14);
    band(sheet, [x(from), x(from)], [top, split], style.color, 1);
    write(sheet, String(value), [x(from), x(to)], (top + split) / 2 + 1, style.color);
  }
  for (const { from, due, to, value } of visible(sheet, expected)) {
    const rows = [split + 1, height - 1];
    band(sheet, [x(from), x(to) - 1], rows, style.borderColor, 0.14);
    if (due < to) band(sheet, [x(due), x(to) - 1], rows, style.borderColor, 0.3);
    write(sheet, String(value), [x(from), x(to)], split * 1.5 + 1, style.color);
  }
}
