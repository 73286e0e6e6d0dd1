const WHEEL_RATE = 0.0015;
const LINE_PIXELS = 30;

/** Reports dragging, pinching, the wheel and pointing, each in the element's own pixels. */
export function onGestures(element, { pan, zoom, point }) {
  const held = new Map();
  const spotOf = ({ clientX, clientY }) => {
    const { left, top } = element.getBoundingClientRect();
    return [clientX - left, clientY - top];
  };
  const grip = () => {
    const [a, b = a] = held.values();
    const middle = [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];
    return { middle, span: Math.hypot(a[0] - b[0], a[1] - b[1]) };
  };
  element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    element.setPointerCapture(event.pointerId);
    held.set(event.pointerId, spotOf(event));
    point(spotOf(event));
  });
  element.addEventListener("pointermove", (event) => {
    if (held.has(event.pointerId)) {
      const before = grip();
      held.set(event.pointerId, spotOf(event));
      const { middle, span } = grip();
      pan(middle.map((value, axis) => value - before.middle[axis]));
      if (span && before.span) zoom(span / before.span, middle);
    }
    point(spotOf(event));
  });
  element.addEventListener("lostpointercapture", ({ pointerId }) => held.delete(pointerId));
  // What a finger tapped stays named once the finger is lifted.
  element.addEventListener("pointerleave", (event) => event.pointerType === "touch" || point(null));
  const wheel = (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? LINE_PIXELS : 1);
    zoom(Math.exp(-pixels * WHEEL_RATE), spotOf(event));
  };
  element.addEventListener("wheel", wheel, { passive: false });
}

/** Calls back when an element's size or the page's colours change. */
export function onRestyle(element, redraw) {
  new ResizeObserver(redraw).observe(element);
  addEventListener("themechange", redraw);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", redraw);
}

/** Gives a canvas one pixel for each of the screen's, and returns its size in the page's. */
export function sharpen(canvas) {
  const size = [canvas.clientWidth, canvas.clientHeight];
  const [width, height] = size.map((value) => Math.round(value * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  return size;
}
