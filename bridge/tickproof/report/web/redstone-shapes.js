// Models of the parts whose outline does not show their state. Each is written facing north.

import { box, mixed, outlined, post, turned, warped } from "./parts.js";
import { isOn } from "./tracks.js";

export const WOOD = [196, 152, 92];
export const DARK = [78, 84, 96];
const STONE = [148, 154, 164];
const SLAB = [214, 217, 222];
const ON = [255, 44, 24];
const OFF = [96, 44, 48];
const GLOW = [255, 214, 64];
const OPEN = [48, 196, 108];
const SIDES = ["north", "east", "south", "west"];

const signal = (state) => (isOn(state) ? ON : OFF);

function dust(state) {
  const colour = isOn(state) ? mixed([200, 24, 24], [255, 72, 24], state.power / 15) : OFF;
  const arm = (side) => {
    const flat = box([6, 0, 0], [10, 0.5, 5], colour);
    const climbing = box([6, 0.5, 0], [10, 16, 0.5], colour);
    return turned(side, { side: [flat], up: [flat, climbing] }[state[side]] ?? []);
  };
  return [post(6, 0, 0.5, colour), ...SIDES.flatMap(arm)];
}

function stud(x, z, top, colour) {
  return box([x - 1.5, 2.3, z - 1.5], [x + 1.5, top, z + 1.5], colour);
}

/** The base of a repeater or a comparator, which faces its input. The arrow is to the output. */
function diode(state) {
  const wedge = [box([2, 2, 1], [14, 2.3, 16], isOn(state) ? [255, 168, 150] : STONE)];
  const arrow = warped(wedge, ([x, y, z]) => [8 + (x - 8) * (1.05 - z / 16), y, z]);
  return [post(16, 0, 2, SLAB), ...arrow];
}

function repeater(state) {
  const z = 11.5 - 2.3 * state.delay;
  const slider =
    state.locked === "true"
      ? box([1, 2.3, z - 1.5], [15, 5, z + 1.5], [36, 36, 44])
      : stud(8, z, 7, signal(state));
  return turned(state.facing, [...diode(state), slider, stud(8, 13, 7, signal(state))]);
}

function comparator(state) {
  const mode = state.mode === "subtract" ? stud(8, 13, 7, ON) : stud(8, 13, 4, OFF);
  const pair = [4, 12].map((x) => stud(x, 4, 7, signal(state)));
  return turned(state.facing, [...diode(state), ...pair, mode]);
}

function torch(state) {
  const flame = state.name.includes("redstone") ? signal(state) : GLOW;
  const parts = [post(2, 0, 8, WOOD), post(isOn(state) ? 5 : 3.5, 8, 12, flame)];
  if (!state.facing) return parts;
  const leaning = warped(parts, ([x, y, z]) => [x, y + 3, z + 7 - y * 0.4]);
  return turned(state.facing, leaning);
}

function lever(state) {
  const on = isOn(state);
  const handle = [
    box([6.8, 6.5, 5], [9.2, 9.5, 13], WOOD),
    box([5.5, 5.5, 1], [10.5, 10.5, 5], on ? ON : DARK),
  ];
  const thrown = warped(handle, ([x, y, z]) => [x, y + (13 - z) * (on ? -0.55 : 0.55), z]);
  const onWall = [box([3, 2, 13], [13, 14, 16], on ? GLOW : STONE), ...thrown];
  return turned(state.facing, turned({ floor: "up", ceiling: "down" }[state.face], onWall));
}

/** A slice of the cell, from its front. */
function slice(from, to, colour, inset = 0) {
  return box([inset, inset, from], [16 - inset, 16 - inset, to], colour);
}

function plate(sticky) {
  return [slice(0, 4, WOOD), ...(sticky ? [slice(-0.3, 0, [112, 200, 92], 2.5)] : [])];
}

function piston({ name, facing, extended }) {
  const front = extended === "true" ? [slice(0, 4, WOOD, 6)] : plate(name === "sticky_piston");
  return turned(facing, [...front, slice(4, 16, STONE)]);
}

function pistonHead({ facing, type }) {
  return turned(facing, [...plate(type === "sticky"), slice(4, 16, WOOD, 6)]);
}

function observer(state) {
  const eyes = [2, 10].map((x) => box([x, 8, -0.3], [x + 4, 11, 0], DARK));
  const body = [slice(0, 4, SLAB), slice(4, 13, DARK), slice(13, 16, signal(state))];
  return turned(state.facing, [...eyes, ...body]);
}

function dispenser(state) {
  const mouth = slice(-0.3, 0, [30, 30, 36], state.name === "dropper" ? 5.5 : 4.5);
  const rim = slice(0, 3, state.triggered === "true" ? ON : DARK);
  return turned(state.facing, [mouth, rim, slice(3, 16, STONE)]);
}

const CURVES = { north_east: "north", south_east: "east", south_west: "south", north_west: "west" };

function rail(state) {
  const metal = state.name === "powered_rail" ? [240, 190, 40] : SLAB;
  const third = (z) => [
    box([1.5, 0, z + 1.3], [14.5, 0.6, z + 4], [128, 96, 60]),
    ...[3, 11].map((x) => box([x, 0.6, z], [x + 2, 1.6, z + 16 / 3], metal)),
    ...(state.powered ? [box([6.5, 0.6, z], [9.5, 1, z + 16 / 3], signal(state))] : []),
  ];
  const straight = [0, 16 / 3, 32 / 3].flatMap(third);
  const [first, second] = (state.shape ?? "").split("_");
  const slope = ([x, y, z]) => [x, y + 16 - z, z];
  const bend = ([x, y, z]) => {
    const angle = (z * Math.PI) / 32;
    return [16 - (16 - x) * Math.cos(angle), y, (16 - x) * Math.sin(angle)];
  };
  if (first === "ascending") return turned(second, warped(straight, slope));
  if (state.shape in CURVES) return turned(CURVES[state.shape], warped(straight, bend));
  return turned(first, straight);
}

/** The leaf, and a frame where it stands when shut, so that an open door shows a way through. */
function door(state, colour) {
  const open = state.open === "true";
  const trim = open ? OPEN : DARK;
  const frame = [-1.5, 16].map((x) => box([x, 0, 13], [x + 1.5, 16, 16], trim));
  if (state.half === "upper") frame.push(box([-1.5, 16, 13], [17.5, 17.5, 16], trim));
  else if (open) frame.push(box([0, -0.1, 0], [16, 0, 16], OPEN));
  return [...turned(state.facing, frame), ...outlined(state, colour)];
}

function trapdoor(state, colour) {
  const y = state.half === "top" ? 15 : 0;
  const edge = (side) => turned(side, [box([0, y, 0], [15, y + 1, 1], OPEN)]);
  return [...(state.open === "true" ? SIDES.flatMap(edge) : []), ...outlined(state, colour)];
}

function hopper(state) {
  const body = state.enabled === "false" ? mixed(DARK, ON, 0.4) : DARK;
  return outlined(state, body);
}

/** Each takes a state and its own colour. The first match wins. */
export const MODELS = [
  [/^redstone_wire$/, dust],
  [/^repeater$/, repeater],
  [/^comparator$/, comparator],
  [/torch$/, torch],
  [/^lever$/, lever],
  [/^piston_head$/, pistonHead],
  [/piston$/, piston],
  [/^observer$/, observer],
  [/^(dispenser|dropper)$/, dispenser],
  [/rail$/, rail],
  [/_door$/, door],
  [/_trapdoor$/, trapdoor],
  [/^hopper$/, hopper],
  [/_lamp$|_bulb$/, (state) => outlined(state, isOn(state) ? GLOW : [112, 78, 54])],
  [/button$|plate$|^tripwire|^target$/, (state, own) => outlined(state, isOn(state) ? ON : own)],
];
