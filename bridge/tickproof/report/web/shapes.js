// Our own simple shapes and colours. A shape is a list of boxes in a unit cell.

import { hueOf } from "./dom.js";
import { DIRECTIONS } from "./tracks.js";

const WOOD = [34, 48, 58];
const IRON = [215, 12, 60];
const DARK = [220, 10, 40];
const LIT = [4, 85, 56];
const UNLIT = [4, 40, 32];

// Hue, saturation, lightness and perhaps opacity. The first match wins.
const COLOURS = [
  [/slime/, [112, 55, 58, 0.78]],
  [/honey/, [40, 90, 58, 0.8]],
  [/glass|ice/, [195, 60, 80, 0.35]],
  [/leaves/, [140, 38, 42, 0.7]],
  [/redstone_block/, LIT],
  [/sand/, [46, 62, 76]],
  [/note_block/, [268, 48, 58]],
  [/chest|barrel|composter|planks|log|door/, WOOD],
  [/hopper|observer|dropper|dispenser|obsidian/, DARK],
  [/stone|iron|concrete|quartz|piston/, IRON],
];

const box = (low, high, colour) => ({ low, high, colour });
const flat = (inset, top, colour, bottom = 0) =>
  box([inset, bottom, inset], [1 - inset, top, 1 - inset], colour);

/** A box that reaches from `start` to `end` in the direction of `facing`. */
function along(facing, start, end, inset, colour) {
  const span = (step) => {
    if (!step) return [inset, 1 - inset];
    return step > 0 ? [start, end] : [1 - end, 1 - start];
  };
  const spans = (DIRECTIONS[facing] ?? DIRECTIONS.up).map(span);
  return box(
    spans.map(([low]) => low),
    spans.map(([, high]) => high),
    colour,
  );
}

function colourOf(name) {
  return COLOURS.find(([pattern]) => pattern.test(name))?.[1] ?? [hueOf(name), 32, 62];
}

function signal(state) {
  return [state.lit, state.powered].includes("true") || state.power > 0 ? LIT : UNLIT;
}

function piston({ facing, extended }) {
  const body = along(facing, 0, 0.75, 0, IRON);
  return [body, along(facing, 0.75, 1, extended === "true" ? 0.38 : 0, WOOD)];
}

function rail({ name, shape = "" }) {
  const colour = name === "rail" ? IRON : [44, 90, 55];
  const turned = (point) => (/east_west|g_east|g_west/.test(shape) ? point.toReversed() : point);
  const bar = (x) => box(turned([x, 0, 0]), turned([x + 0.12, 0.08, 1]), colour);
  return [bar(0.16), bar(0.72)];
}

function door({ facing, open }) {
  const turned = { north: "east", east: "south", south: "west", west: "north" }[facing];
  return [along(open === "true" ? turned : facing, 0, 0.19, 0, WOOD)];
}

const SHAPES = [
  [/(^|_)air$|moving_piston/, () => []],
  [
    /piston_head/,
    ({ facing }) => [along(facing, 0, 0.75, 0.38, WOOD), along(facing, 0.75, 1, 0, WOOD)],
  ],
  [/piston$/, piston],
  [/rail$/, rail],
  [/redstone_wire/, (state) => [flat(0.2, 0.05, signal(state))]],
  [/torch|lever|button/, (state) => [flat(0.4, 0.55, signal(state))]],
  [/repeater|comparator/, (state) => [flat(0, 0.13, IRON), flat(0.38, 0.4, signal(state), 0.13)]],
  [/lamp|bulb/, ({ lit }) => [flat(0, 1, lit === "true" ? [46, 100, 66] : [28, 35, 34])]],
  [/trapdoor/, ({ facing, open }) => [along(open === "true" ? facing : "up", 0, 0.19, 0, WOOD)]],
  [/door/, door],
  [/plate|carpet/, ({ name }) => [flat(0.06, 0.07, colourOf(name))]],
  [
    /slab/,
    ({ name, type }) => [
      flat(0, type === "bottom" ? 0.5 : 1, colourOf(name), type === "top" ? 0.5 : 0),
    ],
  ],
  [/hopper/, () => [flat(0.28, 0.6, DARK), flat(0, 1, DARK, 0.6)]],
  [/chest/, () => [flat(0.06, 0.88, WOOD)]],
];

export function blockShape(state) {
  const shape = SHAPES.find(([pattern]) => pattern.test(state.name));
  return shape ? shape[1](state) : [flat(0, 1, colourOf(state.name))];
}

/** An entity's shape, in a cell whose floor is centred on its position. */
export function entityShape({ type, block }) {
  if (type === "falling_block") return [flat(0.01, 0.98, colourOf(block ?? "sand"))];
  if (!type.includes("minecart")) return [flat(0.35, 0.3, colourOf(type))];
  const tub = flat(0.03, 0.55, [212, 30, 42], 0.08);
  return type === "minecart" ? [tub] : [tub, flat(0.16, 0.95, colourOf(type), 0.55)];
}

export const OPERATOR = [
  flat(0.32, 1.3, [205, 70, 55, 0.85]),
  flat(0.28, 1.8, [205, 60, 78, 0.9], 1.36),
];
