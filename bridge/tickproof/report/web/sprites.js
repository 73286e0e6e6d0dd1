import { dot, extent } from "./camera.js";
import { FACES } from "./parts.js";

const SMALLEST_CAPTIONED = 30;
const TOUCHING = 0.01;

/** Each shape as one camera sees it, drawn once and then copied to wherever it stands. */
export class Sprites {
  #camera;
  #faces = new Map();
  #images = new Map();
  #scale = null;

  constructor(camera) {
    this.#camera = camera;
  }

  /** A shape's image in device pixels, and where it starts from the corner of its cell. */
  of(shape) {
    const scale = this.#camera.scale * devicePixelRatio;
    if (scale !== this.#scale) this.#images.clear();
    this.#scale = scale;
    if (!this.#images.has(shape)) this.#images.set(shape, this.#draw(shape, scale));
    return this.#images.get(shape);
  }

  /** Whether a shape covers a spot, which is given in blocks from the corner of its cell. */
  covers(shape, [x, y]) {
    return this.facesOf(shape).some(({ points }) =>
      points.every(([x0, y0], at) => {
        const [x1, y1] = points[(at + 1) % points.length];
        return (x1 - x0) * (y - y0) <= (y1 - y0) * (x - x0);
      }),
    );
  }

  /** The faces that are in view, the farthest first. */
  facesOf(shape) {
    if (!this.#faces.has(shape)) {
      const parts = farthestFirst(shape.parts, this.#camera.toward);
      this.#faces.set(
        shape,
        parts.flatMap((part) => this.#visible(part)),
      );
    }
    return this.#faces.get(shape);
  }

  #flat(corner) {
    return [dot(corner, this.#camera.right) / 16, dot(corner, this.#camera.down) / 16];
  }

  #visible({ corners, colour }) {
    return FACES.flatMap((face) => {
      const points = face.map((at) => corners[at]);
      const normal = normalOf(points);
      if (!(dot(normal, this.#camera.toward) > TOUCHING)) return [];
      const light = 0.78 + 0.24 * normal[1] - 0.1 * dot(normal, this.#camera.right);
      return { points: points.map((point) => this.#flat(point)), colour, light };
    });
  }

  #draw(shape, scale) {
    const faces = this.facesOf(shape);
    const points = [[0, 0], ...faces.flatMap((face) => face.points)];
    const [[left, right], [top, bottom]] = [0, 1].map((axis) => {
      const [least, greatest] = extent(points, axis);
      return [Math.floor(least * scale) - 1, Math.ceil(greatest * scale) + 1];
    });
    const image = new OffscreenCanvas(right - left, bottom - top);
    const pen = image.getContext("2d");
    pen.translate(-left, -top);
    Object.assign(pen, { lineJoin: "round", lineWidth: Math.min(1, scale / 30) });
    for (const { points, colour, light } of faces) {
      pen.beginPath();
      for (const [x, y] of points) pen.lineTo(x * scale, y * scale);
      pen.closePath();
      pen.fillStyle = shaded(colour, light);
      pen.strokeStyle = shaded(colour, light * 0.78);
      pen.fill();
      pen.stroke();
    }
    if (shape.caption && this.#camera.scale >= SMALLEST_CAPTIONED) {
      const font = `700 ${Math.round(scale * 0.27)}px system-ui, sans-serif`;
      Object.assign(pen, { font, textAlign: "center", textBaseline: "middle", fillStyle: "#fff" });
      pen.fillText(shape.caption, ...this.#flat([8, 0.5, 8]).map((value) => value * scale));
    }
    return { image: image.transferToImageBitmap(), left, top };
  }
}

function shaded([red, green, blue, opacity = 1], light) {
  return `rgb(${red * light} ${green * light} ${blue * light} / ${opacity})`;
}

function normalOf([a, b, c]) {
  const [[ux, uy, uz], [vx, vy, vz]] = [b, c].map((to) => to.map((value, axis) => value - a[axis]));
  const normal = [uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx];
  return normal.map((value) => value / Math.hypot(...normal));
}

/** Orders parts so that none is drawn over one that hides it. Parts that overlap keep their order. */
function farthestFirst(parts, toward) {
  const left = parts.map((part) => {
    const corners = part.corners.map((corner) => corner.map((at, axis) => at * toward[axis]));
    return { part, spans: [0, 1, 2].map((axis) => extent(corners, axis)) };
  });
  const axes = [0, 1, 2].filter((axis) => Math.abs(toward[axis]) > TOUCHING);
  const isPast = (a, b) => axes.some((axis) => a.spans[axis][1] <= b.spans[axis][0] + TOUCHING);
  const isBehind = (a, b) => isPast(a, b) && !isPast(b, a);
  return parts.map(() => {
    const next = left.findIndex((each) => !left.some((other) => isBehind(other, each)));
    return left.splice(Math.max(0, next), 1)[0].part;
  });
}
