const COS = Math.cos(Math.PI / 6);
const PADDING = 26;
const LARGEST_BLOCK = 56;

/** An isometric projection from one of four corners, fitted around some points. */
export class Camera {
  constructor(turns, points, width, height) {
    // The signs of the x and z faces that are in view.
    this.toward = [
      [1, 1],
      [1, -1],
      [-1, -1],
      [-1, 1],
    ][turns % 4];
    [this.scale, this.origin] = [1, [0, 0]];
    const projected = points.map((point) => this.project(point));
    const [[left, right], [top, bottom]] = [0, 1].map((axis) => extent(projected, axis));
    const fit = (room, size) => (room - 2 * PADDING) / Math.max(1, size);
    this.scale = Math.min(LARGEST_BLOCK, fit(width, right - left), fit(height, bottom - top));
    this.origin = [
      (width - (left + right) * this.scale) / 2,
      (height - (top + bottom) * this.scale) / 2,
    ];
  }

  project([x, y, z]) {
    const [sx, sz] = this.toward;
    return [
      this.origin[0] + (x * sz - z * sx) * COS * this.scale,
      this.origin[1] + ((x * sx + z * sz) / 2 - y) * this.scale,
    ];
  }

  /** Greater is nearer. */
  depth([x, y, z]) {
    return x * this.toward[0] + y + z * this.toward[1];
  }

  /** The three faces of a box that are in view, each with its change in lightness. */
  faces([x0, y0, z0], [x1, y1, z1]) {
    const x = this.toward[0] > 0 ? x1 : x0;
    const z = this.toward[1] > 0 ? z1 : z0;
    return [
      [
        6,
        [
          [x0, y1, z0],
          [x1, y1, z0],
          [x1, y1, z1],
          [x0, y1, z1],
        ],
      ],
      [
        -14,
        [
          [x, y0, z0],
          [x, y1, z0],
          [x, y1, z1],
          [x, y0, z1],
        ],
      ],
      [
        -5,
        [
          [x0, y0, z],
          [x0, y1, z],
          [x1, y1, z],
          [x1, y0, z],
        ],
      ],
    ];
  }
}

/** The least and the greatest value of some points on one axis. */
export function extent(points, axis) {
  let [least, greatest] = [Infinity, -Infinity];
  for (const point of points) {
    least = Math.min(least, point[axis]);
    greatest = Math.max(greatest, point[axis]);
  }
  return [least, greatest];
}
