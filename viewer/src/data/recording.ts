import { Vector3 } from "three";
import { FogLevels } from "./fog-levels";
import { summed, VERSION } from "./lines";
import type { FogGrid, Header, Hinge, Line, Looks, MeshLine, Net, OutlineLine, Thoughts } from "./lines";
import { entry, Track } from "./track";

/** An actor's numbers in a frame: where each begins, and how many there are. */
const COLUMN = { feet: 0, gaze: 3, facing: 6, up: 9, posture: 12, hidden: 13, walked: 14, id: 15, count: 16 };
/** Metres a second above which an actor was moved, and did not move. */
const JUMP = { person: 20, vehicle: 200, aircraft: 1000 };
/** The entries of each track that a live game keeps at least. */
const KEPT = 200;
/** The eye's height above the feet and its lead on them, standing, crouching and prone. */
const EYES = [
  [1.7, 0],
  [1.0, 0],
  [0.3, 0.7],
];

export interface Pose {
  looks: Looks;
  feet: Vector3;
  eye: Vector3;
  gaze: Vector3;
  facing: Vector3;
  up: Vector3;
  posture: number;
  /** A bit for each team whose fog hides it. */
  hiddenFrom: number;
  walked: number;
  speed: number;
}

export interface Shape extends Omit<OutlineLine, "points"> {
  points: Vector3[];
  holes?: Vector3[][];
  strength: number;
}

export interface GameEvent {
  kind: string;
  who: string | null;
  text: string;
}

/** A recording that is sound, but of a version that this page does not know. */
export class VersionError extends Error {}

/** All that has been recorded so far, to be asked about any time. */
export class Recording {
  readonly hinges: Hinge[] = [];
  readonly meshes: MeshLine[] = [];
  readonly frames = new Track<Int32Array>();
  readonly actors: Track<Looks>[] = [];
  readonly events = new Track<GameEvent>();
  readonly thoughts = new Map<string, Track<Thoughts>>();
  readonly nets = new Map<string, Net>();
  readonly fogs = new Map<number, { name: string; levels: FogLevels }>();
  readonly shapes = new Map<string | null, Track<{ outlines: OutlineLine[]; strengths: number[] }>>();
  /** In the order in which they appeared. */
  readonly teams: string[] = [];
  fogGrid?: FogGrid;
  /** Those that a line of shapes may still name, and the id of the first. */
  private outlines: OutlineLine[] = [];
  private firstOutline = 0;
  private readonly doors = new Map<number, Track<number>>();
  private readonly rows: Int32Array[] = [];

  constructor(readonly header: Header) {
    if (header.version !== VERSION)
      throw new VersionError(`The replay is of version ${header.version}, not ${VERSION}.`);
  }

  get start() {
    return this.frames.times[0] ?? 0;
  }

  get end() {
    return this.frames.times.at(-1) ?? 0;
  }

  add(line: Line) {
    switch (line.is) {
      case "door":
        return void this.hinges.push(line);
      case "mesh":
        return void this.meshes.push(line);
      case "outline":
        return void this.outlines.push(line);
      case "forget-outlines":
        this.firstOutline += this.outlines.length;
        return void (this.outlines = []);
      case "net":
        return void this.nets.set(line.name, line);
      case "event":
        return this.events.add(this.end, line);
      case "shapes":
        return entry(this.shapes, line.owner, () => new Track()).add(this.end, {
          outlines: summed(line.outlines).map((id) => this.outlines[id - this.firstOutline]),
          strengths: line.strengths,
        });
      case "thoughts":
        return entry(this.thoughts, line.owner, () => new Track()).add(this.end, line);
      case "fog-grid":
        return void (this.fogGrid = { ...line, samples: summed(line.samples) });
      case "fog": {
        const { levels } = entry(this.fogs, line.team, () => ({
          name: line.name,
          levels: new FogLevels(this.fogGrid?.samples.length ?? 0),
        }));
        return levels.changes.add(this.end, {
          samples: Uint32Array.from(summed(line.samples)),
          levels: Uint8Array.from(line.levels),
        });
      }
      case "actor":
        if (!this.teams.includes(line.team)) this.teams.push(line.team);
        return (this.actors[line.id] ??= new Track()).add(line.time, line);
      case "frame":
        for (const [door, open] of line.doors)
          entry(this.doors, door, () => new Track()).add(line.time, open / 100);
        return this.frames.add(line.time, this.frameOf(line.actors));
    }
  }

  /** A live game is never wound back, and may go on for hours. */
  forgetThePast() {
    const tracks = [
      this.frames,
      this.events,
      ...this.actors,
      ...this.doors.values(),
      ...this.thoughts.values(),
      ...this.shapes.values(),
    ];
    for (const track of tracks) track.keep(KEPT);
    for (const { levels } of this.fogs.values()) levels.keep(KEPT);
  }

  private frameOf(actors: number[][]): Int32Array {
    const frame = new Int32Array(actors.length * COLUMN.count);
    let id = -1;
    actors.forEach(([step, ...changes], index) => {
      id += step;
      const row = (this.rows[id] ??= new Int32Array(COLUMN.count));
      changes.forEach((change, column) => (row[column] += change));
      row[COLUMN.walked] += Math.round(Math.hypot(...changes.slice(0, 3)));
      row[COLUMN.id] = id;
      frame.set(row, index * COLUMN.count);
    });
    return frame;
  }

  posesAt(time: number): Pose[] {
    const { times, values } = this.frames;
    const index = Math.max(this.frames.indexAt(time), 0);
    const [now, next] = [values[index] ?? [], values[index + 1] ?? values[index] ?? []];
    const seconds = (times[index + 1] ?? Infinity) - times[index];
    const inNext = new Map<number, number>();
    for (let row = 0; row < next.length; row += COLUMN.count) inNext.set(next[row + COLUMN.id], row);
    const poses = [];
    for (let row = 0; row < now.length; row += COLUMN.count) {
      const id = now[row + COLUMN.id];
      const looks = this.actors[id].at(time) ?? this.actors[id].values[0];
      const later = inNext.get(id);
      const change = (column: number) => (later === undefined ? 0 : next[later + column] - now[row + column]);
      const speed = change(COLUMN.walked) / 100 / seconds || 0;
      const share = speed > JUMP[looks.figure] ? 0 : Math.max(time - times[index], 0) / seconds || 0;
      const number = (column: number) => (now[row + column] + change(column) * share) / 100;
      const vector = (column: number) => new Vector3(number(column), number(column + 1), number(column + 2));
      const [gaze, facing, up] = [COLUMN.gaze, COLUMN.facing, COLUMN.up].map((at) => vector(at).normalize());
      const [feet, posture] = [vector(COLUMN.feet), now[row + COLUMN.posture]];
      const [height, lead] = looks.figure === "aircraft" ? [0, 0] : EYES[posture];
      const eye = feet.clone().addScaledVector(up, height).addScaledVector(facing, lead);
      const [hiddenFrom, walked] = [now[row + COLUMN.hidden], number(COLUMN.walked)];
      poses.push({ looks, feet, eye, gaze, facing, up, posture, hiddenFrom, walked, speed });
    }
    return poses;
  }

  /** Poses from all through the recording, to judge where the action is. */
  samplePoses(): Pose[] {
    const count = this.actors.length > 50 || this.end === this.start ? 4 : 24;
    return Array.from({ length: count }, (_, i) =>
      this.posesAt(this.start + ((this.end - this.start) * i) / (count - 1)),
    ).flat();
  }

  doorsAt(time: number): number[] {
    return this.hinges.map((_, door) => this.doors.get(door)?.at(time) ?? 0);
  }

  shapesAt(owner: string | null, time: number): Shape[] {
    const shown = this.shapes.get(owner)?.at(time);
    if (!shown) return [];
    return shown.outlines.map((outline, index) => {
      const numbers = summed(outline.points, 3);
      const points = Array.from({ length: numbers.length / 3 }, (_, i) =>
        new Vector3().fromArray(numbers, 3 * i).divideScalar(100),
      );
      return {
        ...outline,
        points,
        radius: (outline.radius ?? 0) / 100,
        strength: shown.strengths[index] / 100,
      };
    });
  }
}
