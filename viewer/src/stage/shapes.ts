import {
  BufferGeometry,
  Color,
  DoubleSide,
  Float32BufferAttribute,
  GreaterDepth,
  Group,
  LessEqualDepth,
  Mesh,
  MeshBasicMaterial,
  Plane,
  ShapeUtils,
  Vector2,
  Vector3,
} from "three";
import { LineMaterial } from "three/addons/lines/LineMaterial.js";
import { LineSegments2 } from "three/addons/lines/LineSegments2.js";
import { LineSegmentsGeometry } from "three/addons/lines/LineSegmentsGeometry.js";
import type { Shape } from "../data/recording";
import { entry } from "../data/track";
import { type Style, styleOf } from "./styles";

/** Metres above the ground, which a walking surface only roughly follows. */
const LIFT = 0.12;
/** The opacity that is left of a shape behind something. */
const BEHIND = 0.28;
const DASHES = { dashed: [9, 6], dotted: [1, 9] };

/** Debug shapes, as lines of constant width and tinted areas. */
export class Shapes {
  readonly group = new Group();
  /** Shapes of other storeys are cut away, as the level is. */
  private readonly storey = [new Plane(new Vector3(0, -1, 0)), new Plane(new Vector3(0, 1, 0))];
  private readonly lines = new Map<string, LineMaterial[]>();
  private readonly fills = this.passes(
    () => new MeshBasicMaterial({ vertexColors: true, side: DoubleSide, forceSinglePass: true }),
  );
  private geometries: BufferGeometry[] = [];

  private passes<M extends MeshBasicMaterial | LineMaterial>(make: () => M): M[] {
    return [true, false].map((isBehind) =>
      Object.assign(make(), {
        transparent: true,
        depthWrite: false,
        depthFunc: isBehind ? GreaterDepth : LessEqualDepth,
        opacity: isBehind ? BEHIND : 1,
        clippingPlanes: this.storey,
      }),
    );
  }

  /** `pixel` is the metres that one spans at the focus. */
  adjust(pixel: number, [bottom, top]: [number, number], seesThrough: boolean) {
    [this.storey[0].constant, this.storey[1].constant] = [top, -bottom];
    for (const [behind, before] of [this.fills, ...this.lines.values()]) {
      behind.visible = seesThrough;
      for (const material of [behind, before])
        if (material instanceof LineMaterial) material.dashScale = 1 / pixel;
    }
  }

  /** Markers are `size` metres from the middle to the rim. */
  show(shapes: Shape[], size: number, up: Vector3) {
    this.geometries.forEach((geometry) => geometry.dispose());
    this.group.clear();
    const [places, colours]: number[][] = [[], []];
    const segments = new Map<string, number[]>();
    for (const shape of shapes) {
      const style = styleOf(shape.meaning);
      const { lines, triangles } = trace(shape, style, size, up);
      const ends = entry(segments, shape.meaning, () => []);
      for (const line of lines) line.slice(1).forEach((to, i) => ends.push(...line[i], ...to));
      const isDot = shape.form === "points" && style.marker === "dot";
      const colour = [
        ...new Color(style.colour),
        (isDot ? 0.85 : style.fill) * (0.12 + 0.88 * shape.strength),
      ];
      for (const corner of triangles) {
        places.push(...corner);
        colours.push(...colour);
      }
    }
    const areas = new BufferGeometry()
      .setAttribute("position", new Float32BufferAttribute(places, 3))
      .setAttribute("color", new Float32BufferAttribute(colours, 4));
    this.geometries = [areas];
    this.group.add(...this.fills.map((fill) => Object.assign(new Mesh(areas, fill), { renderOrder: 1 })));
    for (const [meaning, ends] of segments) {
      const { colour, width, dash } = styleOf(meaning);
      if (ends.length === 0) continue;
      const geometry = new LineSegmentsGeometry().setPositions(ends);
      const [dashSize, gapSize] = dash ? [DASHES[dash][0] + width / 2, DASHES[dash][1]] : [1, 0];
      const make = () =>
        new LineMaterial({ color: colour, linewidth: width || 2, dashed: !!dash, dashSize, gapSize });
      for (const material of entry(this.lines, meaning, () => this.passes(make))) {
        this.group.add(
          Object.assign(new LineSegments2(geometry, material).computeLineDistances(), {
            renderOrder: 2 + width / 10,
          }),
        );
      }
      this.geometries.push(geometry);
    }
  }
}

function trace(shape: Shape, style: Style, size: number, up: Vector3) {
  const lift = (point: Vector3) =>
    point.clone().addScaledVector(up, style.floats ? 0 : Math.max(LIFT, size / 4));
  const points = shape.points.map(lift);
  const [lines, triangles]: [Vector3[][], Vector3[]] = [[], []];
  if (shape.form === "line") lines.push(points);
  else if (shape.form === "area" && points.length > 2) {
    const rings = [points, ...(shape.holes ?? []).map((hole) => hole.map(lift))];
    const [across, along] = tangents(up);
    const [outline, ...holes] = rings.map((ring) =>
      ring.map((point) => new Vector2(point.dot(across), point.dot(along))),
    );
    const faces = ShapeUtils.triangulateShape(outline, holes);
    // Triangulating drops a ring's last point if it repeats the first.
    const all = rings.flatMap((ring, i) => ring.slice(0, [outline, ...holes][i].length));
    for (const index of faces.flat()) triangles.push(all[index]);
    if (style.width > 0) lines.push(...rings.map((ring) => [...ring, ring[0]]));
  } else {
    for (const middle of points) {
      const radius = shape.form === "discs" ? (shape.radius ?? 0) : style.marker ? size * 0.4 : size;
      const isCross = shape.form === "points" && style.marker === "cross";
      const rim = circle(middle, radius, up, isCross ? 8 : radius < size ? 10 : 32);
      if (isCross) lines.push([rim[1], rim[5]], [rim[3], rim[7]]);
      else rim.slice(1).forEach((to, i) => triangles.push(middle, rim[i], to));
      if (style.width > 0 && (shape.form === "discs" || !style.marker)) lines.push(rim);
    }
  }
  return { lines, triangles };
}

function tangents(up: Vector3): [Vector3, Vector3] {
  const across = (Math.abs(up.x) < 0.9 ? new Vector3(1, 0, 0) : new Vector3(0, 0, 1))
    .projectOnPlane(up)
    .normalize();
  return [across, across.clone().cross(up)];
}

/** Its last point is its first. */
function circle(middle: Vector3, radius: number, up: Vector3, sides: number): Vector3[] {
  const spoke = tangents(up)[0].multiplyScalar(radius);
  return Array.from({ length: sides + 1 }, (_, i) =>
    spoke
      .clone()
      .applyAxisAngle(up, (2 * Math.PI * i) / sides)
      .add(middle),
  );
}
