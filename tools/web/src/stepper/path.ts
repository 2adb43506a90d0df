// The look-up path. It is no part of the graph, so the boxes stay where they are from one step to the next.

import type { Reasoning } from "../engine/protocol";

interface Point {
  x: number;
  y: number;
}

const halo = 3;
const tag = { width: 36, height: 19, gap: 2 };
/** How far an arrow may bow to either side, as a part of its length. */
const bows = [0, 0.2, -0.2, 0.4, -0.4, 0.7, -0.7];

function add(parent: Element, name: string, attributes: Record<string, string | number>) {
  const element = parent.appendChild(document.createElementNS("http://www.w3.org/2000/svg", name));
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
  return element;
}

const centreOf = (box: DOMRect): Point => ({ x: box.x + box.width / 2, y: box.y + box.height / 2 });

const holds = (box: DOMRect, { x, y }: Point) =>
  box.x < x && x < box.x + box.width && box.y < y && y < box.y + box.height;

const between = (one: Point, other: Point, part: number): Point => ({
  x: one.x + (other.x - one.x) * part,
  y: one.y + (other.y - one.y) * part,
});

/** Where a line from the middle of a box towards a point leaves its halo. */
function edgeOf(box: DOMRect, towards: Point): Point {
  const centre = centreOf(box);
  const across = (box.width / 2 + halo) / Math.abs(towards.x - centre.x);
  const down = (box.height / 2 + halo) / Math.abs(towards.y - centre.y);
  return between(centre, towards, Math.min(across, down));
}

/** A quadratic curve between two boxes, and how much of it lies where it should not. */
function curveOf(from: DOMRect, to: DOMRect, bow: number, isBlocked: (point: Point) => boolean) {
  const [one, other] = [centreOf(from), centreOf(to)];
  const middle = between(one, other, 0.5);
  const aim = { x: middle.x - (other.y - one.y) * bow, y: middle.y + (other.x - one.x) * bow };
  const [start, end] = [edgeOf(from, aim), edgeOf(to, aim)];
  const bend = bow === 0 ? between(start, end, 0.5) : aim;
  const samples = 24;
  const crossings = Array.from({ length: samples }, (_, index) => index / samples)
    .map((part) => between(between(start, bend, part), between(bend, end, part), part))
    .filter(isBlocked);
  return { start, bend, end, crossings: crossings.length };
}

function addArrow(layer: Element, from: DOMRect, to: DOMRect, isBlocked: (point: Point) => boolean) {
  const { start, bend, end } = bows
    .map((bow) => curveOf(from, to, bow, isBlocked))
    .reduce((best, curve) => (curve.crossings < best.crossings ? curve : best));
  add(layer, "path", { class: "hop", d: `M${start.x} ${start.y}Q${bend.x} ${bend.y} ${end.x} ${end.y}` });
  const degrees = (Math.atan2(end.y - bend.y, end.x - bend.x) * 180) / Math.PI;
  const transform = `translate(${end.x} ${end.y}) rotate(${degrees})`;
  add(layer, "path", { class: "tip", d: "M2 0l-13-6v12z", transform });
}

function traceLink(layer: Element, link: SVGGElement) {
  add(layer, "path", { class: "hop", d: link.querySelector("path")?.getAttribute("d") ?? "" });
  add(layer, "polygon", {
    class: "tip",
    points: link.querySelector("polygon")?.getAttribute("points") ?? "",
  });
}

function addHalo(layer: Element, { x, y, width, height }: DOMRect, kind: string) {
  const outline = { x: x - halo, y: y - halo, width: width + 2 * halo, height: height + 2 * halo };
  add(layer, "rect", { class: kind, rx: 5, ...outline });
}

function addTag(
  layer: Element,
  box: DOMRect,
  place: number,
  { number, found }: { number: number; found: boolean },
) {
  const x = box.x - tag.width / 3 + place * (tag.width + tag.gap);
  const group = add(layer, "g", {
    class: found ? "tag found" : "tag",
    transform: `translate(${x} ${box.y - tag.height + 3})`,
  });
  add(group, "rect", { width: tag.width, height: tag.height, rx: tag.height / 2 });
  add(group, "text", { x: tag.width / 2, y: 14 }).textContent = `${number} ${found ? "✓" : "✗"}`;
}

/** The whole width of a row of a generic function's box. Its heading and each row have two texts. */
function rowOf(node: SVGGElement, row: number): DOMRect | undefined {
  const text = node.querySelectorAll("text")[2 * (row + 1)]?.getBBox();
  const { x, width } = node.getBBox();
  return text && new DOMRect(x, text.y, width, text.height);
}

/** `parts` holds the diagram's nodes and edges, by their names in DOT. */
export function drawPath(
  svg: SVGSVGElement,
  parts: Map<string, SVGGElement>,
  { searches, winner }: Reasoning,
) {
  const layer = add(svg, "g", { class: "look-up-path" });
  const nameOf = (box: number | null | undefined) => `p0n${box ?? ""}`;
  const boxes = [...svg.querySelectorAll<SVGGElement>(".node")].map((node) => node.getBBox());
  const isBlocked = (point: Point) =>
    !holds(svg.viewBox.baseVal, point) || boxes.some((box) => holds(box, point));
  const stops = searches.flatMap(({ box, found }, index) => {
    const name = nameOf(box);
    const outline = parts.get(name)?.getBBox();
    return outline ? [{ name, outline, found, number: index + 1 }] : [];
  });

  stops.forEach(({ name, outline }, index) => {
    const last = stops[index - 1];
    if (!last || last.name === name) return;
    // A parent link is written from the parent to the child.
    const link = parts.get(`${name}->${last.name}`);
    if (link?.querySelector("polygon[fill=none]")) traceLink(layer, link);
    else addArrow(layer, last.outline, outline, isBlocked);
  });

  const generic = parts.get(nameOf(winner?.box));
  const row = winner && generic && rowOf(generic, winner.row);
  if (row) addHalo(layer, row, "winner");

  for (const [name, outline] of new Map(stops.map((stop) => [stop.name, stop.outline]))) {
    const here = stops.filter((stop) => stop.name === name);
    addHalo(layer, outline, here.some(({ found }) => found) ? "found" : "missed");
    here.forEach((stop, place) => addTag(layer, outline, place, stop));
  }
}
