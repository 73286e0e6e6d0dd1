const PADDING = 22;
const [LARGEST_FITTED, LARGEST, SMALLEST] = [72, 220, 1];
const [YAW, PITCH] = [35, 40];

export const plus = (a, b) => a.map((value, axis) => value + b[axis]);
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** A view without perspective, from one of four corners or from above. */
export class Camera {
  /** Pixels to a block. */
  scale = 1;
  origin = [0, 0];

  constructor(turns, fromAbove) {
    const degrees = fromAbove ? [90 * turns, 90] : [90 * turns + YAW, PITCH];
    const [yaw, pitch] = degrees.map((angle) => (angle * Math.PI) / 180);
    const [sin, cos] = [Math.sin(yaw), Math.cos(yaw)];
    this.right = [cos, 0, -sin];
    this.down = [sin * Math.sin(pitch), -Math.cos(pitch), cos * Math.sin(pitch)];
    this.toward = [sin * Math.cos(pitch), Math.sin(pitch), cos * Math.cos(pitch)];
  }

  /** Where a point is on the screen. */
  project(point) {
    return [
      this.origin[0] + dot(point, this.right) * this.scale,
      this.origin[1] + dot(point, this.down) * this.scale,
    ];
  }

  /** Shows all of some cells. */
  fit(cells, width, height) {
    const flat = cells.map((cell) => [dot(cell, this.right), dot(cell, this.down)]);
    const [[left, right], [top, bottom]] = [0, 1].map((axis) => extent(flat, axis));
    // A cell is about one and a half blocks across, and a label stands above it.
    const fits = [
      (width - PADDING) / (right - left + 1.5),
      (height - 2 * PADDING) / (bottom - top + 1.5),
    ];
    this.scale = Math.max(SMALLEST, Math.min(LARGEST_FITTED, ...fits));
    const middle = [0.5, 0.5, 0.5];
    this.origin = [
      width / 2 - ((left + right) / 2 + dot(middle, this.right)) * this.scale,
      (height + PADDING) / 2 - ((top + bottom) / 2 + dot(middle, this.down)) * this.scale,
    ];
  }

  pan(by) {
    this.origin = plus(this.origin, by);
  }

  /** Zooms, and keeps what is at one spot of the screen there. */
  zoom(factor, spot) {
    const scale = Math.min(LARGEST, Math.max(SMALLEST, this.scale * factor));
    const moved = (value, axis) => spot[axis] + ((value - spot[axis]) * scale) / this.scale;
    [this.origin, this.scale] = [this.origin.map(moved), scale];
  }

  /** Pans until a point is at a spot of the screen. */
  put(point, [x, y]) {
    const [fromX, fromY] = this.project(point);
    this.pan([x - fromX, y - fromY]);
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
