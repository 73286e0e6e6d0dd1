// The shape of each block and entity: the game's outline and map colour, or a model of our own.

import { extent } from "./camera.js";
import { hueOf } from "./dom.js";
import { box, mixed, outlined, post, turned } from "./parts.js";
import { DARK, MODELS, WOOD } from "./redstone-shapes.js";
import { parseState } from "./tracks.js";

const WATER = [56, 120, 232, 0.5];
const LAVA = [255, 122, 24];
const FILL = [16, 190, 214];
const CUBE = "0,0,0,1,1,1";

// Where a map's colour would mislead, or would hide what is behind. The first match wins.
const COLOURS = [
  [/^slime_block/, [112, 208, 92, 0.78]],
  [/^honey_block/, [244, 176, 48, 0.8]],
  [/^redstone_block/, [232, 44, 32]],
  [/^iron_(trap)?door/, [206, 224, 246]],
  [/^sand$/, [232, 214, 156]],
  [/^note_block/, [146, 98, 200]],
  [/^(trapped_)?chest|^barrel|^composter/, WOOD],
  [/leaves$/, [66, 148, 94, 0.7]],
  [/^(barrier|light|structure_void)$/, [220, 120, 120, 0.15]],
];

function colourOf({ name, colour }) {
  const own = COLOURS.find(([pattern]) => pattern.test(name))?.[1];
  // Building blocks are paler than on a map, so that the redstone on them stands out.
  const pale = mixed(colour, [236, 238, 242], 0.4);
  return own ?? (/glass|^ice$/.test(name) ? [...pale, 0.3] : pale);
}

/** A source is 8 ninths deep, each level is one less, and a falling fluid fills its cell. */
function fluid(level, colour) {
  return post(16, 0, level >= 8 ? 16 : (16 * (8 - level)) / 9, colour);
}

function partsOf(state) {
  const { name, level } = state;
  if (name === "water" || name === "lava") return [fluid(level, name === "lava" ? LAVA : WATER)];
  const model = MODELS.find(([pattern]) => pattern.test(name))?.[1] ?? outlined;
  const parts = model(state, colourOf(state));
  if (name === "composter") parts.push(...gauge(parts, (level / 8) ** 2, true));
  if (/._cauldron$/.test(name)) {
    parts.push(post(12, 4, 6 + 3 * (level ?? 3), name === "lava_cauldron" ? LAVA : WATER));
  }
  if (state.waterlogged === "true" || /^bubble_column|^kelp|seagrass$/.test(name)) {
    parts.push(fluid(0, WATER));
  }
  return parts;
}

/** A level on a container's sides and top. It goes by the square root, so that one item shows. */
function gauge(parts, fullness, onSides) {
  if (!fullness || !parts.length) return [];
  const corners = parts.flatMap((part) => part.corners);
  const [[x0, x1], [y0, y1], [z0, z1]] = [0, 1, 2].map((axis) => extent(corners, axis));
  const share = Math.max(0.1, Math.sqrt(fullness));
  const top = box([x0 + 2, y1, z0 + 2], [x0 + 2 + (x1 - x0 - 4) * share, y1 + 0.3, z1 - 2], FILL);
  const inset = Math.max(x0, z0);
  const side = [
    box([inset + 2, y0, inset - 0.4], [14 - inset, y0 + (y1 - y0) * share, inset], FILL),
  ];
  const sides = onSides ? ["north", "east", "south", "west"] : [];
  return [top, ...sides.flatMap((facing) => turned(facing, side))];
}

/** `reach` is how far it extends from its cell's centre, and `height` where its top is. */
function shape(parts, extras = {}) {
  const corners = parts.flatMap((part) => part.corners);
  const reach = Math.max(0, ...corners.map(([x, y, z]) => Math.hypot(x - 8, y - 8, z - 8))) / 16;
  return { parts, reach, height: extent(corners, 1)[1] / 16, ...extras };
}

/** The same object for the same look, so that its sprite is drawn once. Air has none. */
export function blockShape(state, fullness = 0) {
  if (/(^|_)air$|^moving_piston$/.test(state.name)) return null;
  state.shapes ??= new Map();
  if (!state.shapes.has(fullness)) {
    const parts = partsOf(state);
    const opaque = String(state.outline) === CUBE && parts.every(({ colour }) => !colour[3]);
    const caption = state.name === "redstone_wire" && state.power > 0 ? state.power : null;
    const level = gauge(parts, fullness, state.name !== "hopper");
    state.shapes.set(fullness, shape([...parts, ...level], { opaque, caption }));
  }
  return state.shapes.get(fullness);
}

function entityParts({ type, size: [width, height] }, fullness) {
  if (!type.includes("minecart")) {
    const tint = [0, 120, 240].map(
      (at) => 170 + 60 * Math.cos(((hueOf(type) - at) * Math.PI) / 180),
    );
    return [post(Math.max(3, width * 16), 0, Math.max(3, height * 16), [...tint, 0.85])];
  }
  const tub = post(15, 1.5, 8, [76, 106, 140]);
  if (type === "minecart") return [tub];
  const cargo = [post(11, 8, 16, { chest_minecart: WOOD, tnt_minecart: LAVA }[type] ?? DARK)];
  return [tub, ...cargo, ...gauge(cargo, fullness, true)];
}

const entityShapes = new Map();

/** An entity's shape, in a cell whose floor is centred on its position. */
export function entityShape(entity, fullness = 0) {
  const key = `${entity.type} ${entity.block?.text} ${fullness}`;
  if (!entityShapes.has(key)) {
    const parts = entity.block ? partsOf(parseState(entity.block)) : entityParts(entity, fullness);
    entityShapes.set(key, shape(parts));
  }
  return entityShapes.get(key);
}

export const OPERATOR = shape([
  post(6, 0, 21, [60, 154, 220, 0.6]),
  post(7, 22, 29, [165, 204, 232, 0.7]),
]);
