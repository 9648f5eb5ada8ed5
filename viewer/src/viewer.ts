import { Box3, Color, MathUtils, PerspectiveCamera, Raycaster, Vector2, Vector3 } from "three";
import { Controls } from "./camera/controls";
import { Minimap } from "./camera/minimap";
import { Storeys } from "./camera/storeys";
import { SurfaceCamera } from "./camera/surface-camera";
import type { Pose, Recording, Shape } from "./data/recording";
import type { FogChoice } from "./stage/fog";
import { UNCUT } from "./stage/glsl";
import type { Hit } from "./stage/level";
import { Stage } from "./stage/stage";
import { teamColour } from "./stage/styles";
import { h, onChange } from "./ui/dom";
import { Labels } from "./ui/labels";
import { Timeline } from "./ui/timeline";
import { Toolbar } from "./ui/toolbar";
import { Why } from "./ui/why";

export type View = "free" | "follow" | "eyes";

export interface Drag {
  move(at: Vector2, by: Vector2): void;
  end?(): void;
}

/** What a player does in the viewer, in place of what a watcher does. */
export interface Tool {
  press?(at: Vector2, event: PointerEvent): Drag | undefined;
  click?(at: Vector2, event: PointerEvent): void;
  tick?(seconds: number): void;
  /** Changes the poses before they are drawn. */
  adjust?(poses: Pose[]): void;
  /** Takes over the camera, and says whether that is within the subject's head. */
  aim?(lens: PerspectiveCamera, subject: Pose): boolean;
  marked?: Set<string>;
  shapes?: Shape[];
}

/** Metres below a cut that count as its storey. */
const STOREY = 4;

/** Shows a recording at one time, and draws it again only when something has changed. */
export class Viewer {
  readonly closing = new AbortController();
  readonly stage: Stage;
  readonly camera: SurfaceCamera;
  readonly storeys: Storeys;
  readonly controls: Controls;
  readonly lens = new PerspectiveCamera();
  readonly size = new Vector2();
  readonly fog: FogChoice;
  readonly hiddenLayers = new Set<string>();
  readonly screen = h("main");
  readonly element: HTMLElement;
  readonly toolbar: Toolbar;
  tool: Tool = {};
  onceDrawn?: () => void;
  time: number;
  speed = 1;
  isPlaying = false;
  selected?: string;
  view: View = "free";
  /** The actors who were last drawn. */
  shown: Pose[] = [];
  private shapes: Shape[] = [];
  private isStale = true;
  private readonly sample: Pose[];
  private readonly labels = new Labels(this);
  private readonly minimap: Minimap;
  private readonly why: Why;
  private readonly timeline?: Timeline;
  private readonly changed = { size: onChange(), shapes: onChange() };

  /** A game that `isLive` has no timeline, and is always shown as it is now. */
  constructor(
    readonly recording: Recording,
    private readonly isLive: boolean,
    quality: string | null,
  ) {
    this.stage = new Stage(recording, quality);
    this.camera = new SurfaceCamera(this.stage.level);
    this.sample = recording.samplePoses();
    this.storeys = new Storeys(this.stage.level, this.sample, recording.header.anyWayUp);
    this.fog = { team: [...recording.fogs.keys()][0], isBlack: false, fades: false };
    this.time = recording.start;
    this.minimap = new Minimap(this, this.frameAction());
    this.toolbar = new Toolbar(this);
    this.why = new Why(this);
    this.timeline = isLive ? undefined : new Timeline(this);
    this.controls = new Controls(this, this.labels.element);
    this.screen.append(
      this.stage.renderer.domElement,
      this.labels.element,
      this.toolbar.roster,
      this.toolbar.news,
      this.minimap.element,
    );
    this.element = h(
      "div",
      { className: "viewer" },
      this.toolbar.element,
      this.screen,
      this.why.element,
      this.timeline?.element,
    );
    const sizes = new ResizeObserver(() => this.redraw());
    sizes.observe(this.screen);
    this.stage.renderer.domElement.addEventListener("webglcontextrestored", () => this.redraw());
    let last = performance.now();
    const loop = (now: number) => {
      if (this.closing.signal.aborted) return sizes.disconnect();
      this.tick(MathUtils.clamp((now - last) / 1000, 0, 0.5));
      last = now;
      requestAnimationFrame(loop);
    };
    requestAnimationFrame(loop);
  }

  /** Points the camera at where the actors go, and gives the box round that. */
  private frameAction(): Box3 {
    const { camera, recording, stage } = this;
    const inSight = this.sample.filter((pose) => !this.isFogged(pose));
    const action = new Box3().setFromPoints(inSight.map((pose) => pose.feet));
    if (action.isEmpty())
      action.setFromCenterAndSize(
        new Vector3(...recording.header.focus).divideScalar(100),
        new Vector3(30, 0, 30),
      );
    const [middle, size] = [action.getCenter(new Vector3()), action.getSize(new Vector3())];
    camera.distance = Math.max(1.35 * Math.hypot(size.x, size.z), 26);
    const cut = this.storeys.cutFor();
    if (cut !== UNCUT) camera.pitch = 1.08;
    camera.moveTo(middle.setY(cut === UNCUT ? action.min.y : cut - 2));
    if (recording.header.anyWayUp) {
      camera.distance = stage.level.bounds.getSize(new Vector3()).length();
      camera.pitch = 1.2;
      camera.clings = true;
      camera.moveTo(inSight[0]?.feet ?? middle, inSight[0]?.up);
      camera.settle(Infinity);
    }
    return action;
  }

  redraw() {
    this.isStale = true;
    this.element.ariaBusy = "true";
  }

  seek(time: number) {
    this.time = MathUtils.clamp(time, this.recording.start, this.recording.end);
    this.redraw();
  }

  select(name: string | undefined) {
    const pose = this.shown.find((pose) => pose.looks.name === name);
    if (pose) this.camera.lag.add(this.camera.focus).sub(pose.feet);
    this.selected = name;
    this.view = name === undefined ? "free" : this.view === "eyes" ? "eyes" : "follow";
    this.redraw();
  }

  hover(at: Vector2) {
    this.labels.pointer = at;
    if (!this.isStale) this.labels.draw(this.shapes);
  }

  close() {
    this.closing.abort();
    this.element.remove();
    this.stage.dispose();
  }

  isMarked({ looks }: Pose): boolean {
    return this.tool.marked?.has(looks.name) ?? looks.name === this.selected;
  }

  private isFogged(pose: Pose): boolean {
    return (
      this.fog.team !== undefined && this.fog.team < 24 && (pose.hiddenFrom & (1 << this.fog.team)) !== 0
    );
  }

  isInStorey({ y }: Vector3): boolean {
    const cut = this.stage.shared.cut.value;
    return cut === UNCUT || (y < cut && y > cut - STOREY);
  }

  /** The metres that one pixel spans at a place. */
  pixelAt(place: Vector3): number {
    return (
      (2 * Math.tan(MathUtils.degToRad(this.lens.fov / 2)) * place.distanceTo(this.lens.position)) /
      this.size.y
    );
  }

  /** Where a place is on the screen, unless it is behind the camera. */
  pixelOf(place: Vector3): Vector2 | undefined {
    const { x, y, z } = place.clone().project(this.lens);
    return Math.abs(z) < 1 ? new Vector2(1 + x, 1 - y).multiply(this.size).divideScalar(2) : undefined;
  }

  actorAt(at: Vector2): Pose | undefined {
    const miss = (pose: Pose) => {
      const reach = Math.max(16, 0.9 / this.pixelAt(pose.feet));
      return (this.pixelOf(pose.feet.clone().lerp(pose.eye, 0.5))?.distanceTo(at) ?? Infinity) / reach;
    };
    return this.shown.filter((pose) => miss(pose) < 1).sort((a, b) => miss(a) - miss(b))[0];
  }

  groundAt(at: Vector2): Hit | undefined {
    const caster = new Raycaster();
    caster.setFromCamera(new Vector2((2 * at.x) / this.size.x - 1, 1 - (2 * at.y) / this.size.y), this.lens);
    return this.stage.level.cast(caster.ray.origin, caster.ray.direction, Infinity, true);
  }

  private tick(seconds: number) {
    const { end } = this.recording;
    if (this.isLive) {
      // It runs a little behind the last frame, so that motion is smooth however frames arrive.
      if (this.time < end) this.seek(this.time + (end - this.time) * Math.min(seconds * 12, 1) + 0.001);
    } else if (this.isPlaying) {
      this.seek(this.time + seconds * this.speed);
      this.isPlaying = this.time < end;
    }
    this.controls.tick(seconds);
    this.tool.tick?.(seconds);
    if (this.camera.settle(seconds)) this.redraw();
    if (!this.isStale || !this.element.isConnected) return;
    this.isStale = false;
    this.draw();
    this.element.ariaBusy = "false";
    this.onceDrawn?.();
    this.onceDrawn = undefined;
  }

  private draw() {
    const { stage, recording, lens, time, tool } = this;
    this.why.element.hidden = this.selected === undefined || tool.click !== undefined;
    this.size.set(this.screen.clientWidth, this.screen.clientHeight).max(new Vector2(1, 1));
    this.changed.size([...this.size], () => stage.renderer.setSize(this.size.x, this.size.y, false));
    const poses = recording.posesAt(time).filter((pose) => !this.isFogged(pose));
    tool.adjust?.(poses);
    const subject = poses.find((pose) => pose.looks.name === this.selected);
    const { isWithin, isInHead } = this.aim(subject);
    if (this.isLive) this.storeys.notice(poses);
    const doors = recording.doorsAt(time);
    const cut = isWithin ? UNCUT : this.storeys.cutFor(subject);
    stage.level.swingDoors(doors);
    stage.level.cutAt(cut, () => [...this.sample, ...poses].slice(-300).map((pose) => pose.feet));
    if (recording.header.anyWayUp) {
      stage.shared.sky.value.copy(this.camera.up);
      stage.shared.sun.value
        .copy(this.camera.up)
        .addScaledVector(this.camera.right, -0.9)
        .addScaledVector(this.camera.heading, 0.2)
        .normalize();
    }
    const distance = isWithin ? 20 : this.camera.distance;
    stage.sun.shine(stage.renderer, stage.level, this.camera.focus, 1.3 * distance, doors.join());
    stage.sight.show(
      stage.renderer,
      stage.level,
      isWithin || this.hiddenLayers.has("sight") ? undefined : subject,
      doors.join(),
    );
    stage.fog.show(this.fog, time);
    const isHidden = (pose: Pose) =>
      pose.feet.y > cut ||
      this.isOverHorizon(pose) ||
      (pose.feet.y < cut - STOREY && cut !== UNCUT && this.isCovered(pose));
    this.shown = poses.filter((pose) => !(isInHead && pose === subject) && !isHidden(pose));
    const fogTeam = recording.fogs.get(this.fog.team ?? -1)?.name;
    const drawn = this.shown.map((pose) => ({
      pose,
      colour: new Color(teamColour(recording, pose.looks.team)),
      isMarked: this.isMarked(pose),
      isOwn: pose.looks.team === fogTeam,
    }));
    stage.figures.show(drawn, (place) => this.pixelAt(place), !isWithin);
    this.showShapes(isWithin ? 0.02 : this.pixelAt(this.camera.focus));
    stage.shapes.adjust(
      isWithin ? 0.02 : this.pixelAt(this.camera.focus),
      cut === UNCUT ? [-UNCUT, UNCUT] : [cut - STOREY, cut + 0.5],
      !isWithin && !recording.header.anyWayUp,
    );
    this.minimap.draw(poses);
    stage.draw(lens, distance, isWithin);
    if (isWithin) this.shown = this.shown.filter((pose) => !this.isCovered(pose));
    this.labels.draw(this.shapes);
    this.toolbar.update();
    this.timeline?.update();
    this.why.update(subject, this.shapes);
  }

  private isOverHorizon(pose: Pose): boolean {
    return this.recording.header.anyWayUp && this.isCovered(pose);
  }

  /** Whether the level is between the camera and an actor's head. */
  private isCovered({ eye }: Pose): boolean {
    const way = eye.clone().sub(this.lens.position);
    return (
      this.stage.level.cast(this.lens.position, way.clone().normalize(), way.length(), true) !== undefined
    );
  }

  /** Places the lens: outside the level, or within it by the subject. */
  private aim(subject: Pose | undefined) {
    const { lens, camera } = this;
    const isWithin = subject !== undefined && (this.view === "eyes" || this.tool.aim !== undefined);
    let isInHead = isWithin;
    if (subject && this.view !== "free") camera.moveTo(subject.feet, subject.up);
    if (isWithin) {
      lens.position.copy(subject.eye);
      lens.up.copy(subject.up);
      lens.lookAt(subject.eye.clone().add(subject.gaze));
      [lens.fov, lens.near] = [70, subject.looks.figure === "aircraft" ? 2 : 0.1];
      isInHead = this.tool.aim?.(lens, subject) ?? true;
    } else camera.aim(lens);
    lens.aspect = this.size.x / this.size.y;
    // A tall window keeps the width of view that a square one has.
    if (lens.aspect < 1)
      lens.fov = MathUtils.radToDeg(2 * Math.atan(Math.tan(MathUtils.degToRad(lens.fov / 2)) / lens.aspect));
    const { bounds } = this.stage.level;
    lens.far =
      bounds.distanceToPoint(lens.position) + bounds.getSize(new Vector3()).length() + 2 * camera.distance;
    lens.updateProjectionMatrix();
    lens.updateMatrixWorld();
    return { isWithin, isInHead };
  }

  private showShapes(pixel: number) {
    const { recording, time } = this;
    const owners = this.selected === undefined ? [null] : [null, this.selected];
    const size = 1.5 ** Math.round(Math.log(Math.max(11 * pixel, 0.3)) / Math.log(1.5));
    const sources = owners.map((owner) => recording.shapes.get(owner)?.at(time));
    this.changed.shapes([size, this.tool.shapes, ...sources, ...this.hiddenLayers], () => {
      const all = [
        ...owners.flatMap((owner) => recording.shapesAt(owner, time)),
        ...(this.tool.shapes ?? []),
      ];
      this.shapes = all.filter((shape) => !this.hiddenLayers.has(shape.layer));
      this.stage.shapes.show(this.shapes, size, this.camera.up);
    });
  }
}
