/** The lines of a recording, as crates/zaroff/src/replay writes them. */

export const VERSION = 1;

export type Triple = [number, number, number];

export interface Header {
  version: number;
  title: string;
  anyWayUp: boolean;
  focus: Triple;
  frame: { origin: Triple; scale: number; zUp: boolean; leftHanded: boolean };
}

export interface Hinge {
  pivot: Triple;
  axis: Triple;
  radians: number;
}

export interface MeshLine {
  door: number | null;
  colour: Triple;
  clear: boolean;
  points: number[];
  corners: number[];
}

export type Figure = "person" | "vehicle" | "aircraft";

export interface Looks {
  time: number;
  id: number;
  name: string;
  team: string;
  figure: Figure;
  view: [fov: number, range: number] | null;
}

export interface OutlineLine {
  meaning: string;
  layer: string;
  form: "points" | "line" | "area" | "discs";
  radius: number | null;
  label: string;
  points: number[];
}

export interface Transition {
  from: string | null;
  to: string;
  when: string;
}

export interface NetState {
  net: string;
  state: string;
  doing: string;
  fired: (Transition & { time: number }) | null;
  plan: string[];
}

export interface Thoughts {
  owner: string;
  beliefs: string[];
  awareness: { whom: string; level: number; inSight: boolean }[];
  nets: NetState[];
}

export interface Net {
  name: string;
  start: string;
  states: string[];
  arcs: Transition[];
}

export interface FogGrid {
  corner: Triple;
  cell: number;
  size: Triple;
  samples: number[];
}

export interface FogLine {
  team: number;
  name: string;
  samples: number[];
  levels: number[];
}

export type Line =
  | ({ is: "header" } & Header)
  | ({ is: "door" } & Hinge)
  | ({ is: "mesh" } & MeshLine)
  | ({ is: "actor" } & Looks)
  | { is: "frame"; time: number; actors: number[][]; doors: [number, number][] }
  | { is: "event"; kind: string; who: string | null; text: string }
  | ({ is: "outline" } & OutlineLine)
  | { is: "forget-outlines" }
  | { is: "shapes"; owner: string | null; outlines: number[]; strengths: number[] }
  | ({ is: "thoughts" } & Thoughts)
  | ({ is: "net" } & Net)
  | ({ is: "fog-grid" } & FogGrid)
  | ({ is: "fog" } & FogLine);

/** Undoes the differences between points of `width` numbers each. */
export function summed(differences: number[], width = 1): number[] {
  const sums = differences.slice();
  for (let i = width; i < sums.length; i++) sums[i] += sums[i - width];
  return sums;
}

/** The lines of a gzip file that is written in base 64. */
export async function* unpack(base64: string): AsyncGenerator<Line> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const reader = unpacked.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = chunk.value.split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? "";
    for (const line of lines) yield JSON.parse(line) as Line;
  }
}
