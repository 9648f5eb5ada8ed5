import { Box3, OrthographicCamera, Raycaster, Vector2, Vector3 } from "three";
import type { Pose } from "../data/recording";
import { UNCUT } from "../stage/glsl";
import { teamColour } from "../stage/styles";
import { context, h } from "../ui/dom";
import type { Viewer } from "../viewer";

/** In the canvas's pixels, which are half those of the page: a map's side, and the column of storeys. */
const SIDE = 288;
const COLUMN = 64;

/**
 * An upright level is a plan of the storey that is cut open, beside a column with everyone's height.
 * Any other is its near side and its far side, so that nothing is stretched and nothing is out of sight.
 */
export class Minimap {
  readonly element = h("canvas", { className: "minimap", height: SIDE, ariaLabel: "Minimap" });
  private readonly picture = h("canvas", { width: 2 * SIDE, height: SIDE });
  private readonly region: Box3;
  private readonly isRound: boolean;
  private readonly hasColumn: boolean;
  private cameras: OrthographicCamera[] = [];
  private drawn = "";

  /** `action` holds the actors. Far beyond it, a large level is left out. */
  constructor(
    private readonly viewer: Viewer,
    action: Box3,
  ) {
    const { bounds } = viewer.stage.level;
    const margin = Math.max(action.getSize(new Vector3()).length() / 2, 45);
    this.isRound = viewer.recording.header.anyWayUp;
    this.region = this.isRound ? bounds : action.clone().expandByScalar(margin).intersect(bounds);
    if (this.region.isEmpty()) this.region = bounds;
    this.hasColumn = !this.isRound && viewer.storeys.floors.length > 3 && viewer.storeys.cutFor() !== UNCUT;
    this.element.width = this.isRound ? 2 * SIDE : SIDE + (this.hasColumn ? COLUMN : 0);
    this.element.addEventListener("click", (event) => {
      const scale = this.element.width / this.element.clientWidth;
      this.goTo(event.offsetX * scale, event.offsetY * scale);
    });
  }

  private lookAlong(back: Vector3, top: Vector3): OrthographicCamera {
    const size = this.region.getSize(new Vector3());
    const half = 0.52 * Math.max(size.x, size.z, this.isRound ? size.y : 0);
    const depth = this.viewer.stage.level.bounds.getSize(new Vector3()).length() + 1;
    const camera = new OrthographicCamera(-half, half, half, -half, 0, 2 * depth);
    const middle = this.region.getCenter(new Vector3());
    camera.position.copy(middle).addScaledVector(back, depth);
    camera.up.copy(top);
    camera.lookAt(middle);
    camera.updateMatrixWorld();
    return camera;
  }

  draw(poses: Pose[]) {
    const { stage, camera, recording } = this.viewer;
    const turned = this.isRound ? [...camera.up, ...camera.heading].map((part) => part.toFixed(2)) : [];
    const wanted = [stage.shared.cut.value, stage.fog.version, turned].join();
    if (wanted !== this.drawn) {
      this.drawn = wanted;
      this.cameras = this.isRound
        ? [camera.up, camera.up.clone().negate()].map((back) => this.lookAlong(back, camera.heading))
        : [this.lookAlong(new Vector3(0, 1, 0), new Vector3(0, 0, -1))];
      this.cameras.forEach((view, i) => stage.copyLevel(view, context(this.picture), i * SIDE, SIDE));
    }
    const pen = context(this.element);
    pen.clearRect(0, 0, this.element.width, SIDE);
    pen.drawImage(this.picture, 0, 0);
    pen.font = "19px system-ui, sans-serif";
    pen.fillStyle = "#aab4c5";
    if (this.isRound)
      ["near side", "far side"].forEach((text, i) => pen.fillText(text, i * SIDE + 10, SIDE - 10));
    if (this.hasColumn) this.drawColumn(pen);
    poses.forEach((pose, index) => {
      const dot = ({ x, y }: Vector2) => {
        pen.beginPath();
        pen.arc(x, y, poses.length > 100 ? 2.5 : 6, 0, 7);
        if (poses.length <= 100) pen.stroke();
        pen.fill();
      };
      pen.fillStyle = teamColour(recording, pose.looks.team);
      [pen.strokeStyle, pen.lineWidth] = [this.viewer.isMarked(pose) ? "#fff" : "#10141c", 4];
      if (this.hasColumn)
        dot(new Vector2(SIDE + 16 + ((index * 13) % (COLUMN - 30)), this.rowOf(pose.feet.y) - 6));
      const isElsewhere = this.hasColumn && !this.viewer.isInStorey(pose.feet);
      if (!isElsewhere) dot(this.pixelOf(pose.feet, this.isRound && pose.up.dot(camera.up) < 0 ? 1 : 0));
    });
    if (!this.viewer.tool.aim) this.drawCamera(pen);
  }

  private drawCamera(pen: CanvasRenderingContext2D) {
    const { focus, heading } = this.viewer.camera;
    const [at, ahead] = [focus, focus.clone().add(heading)].map((place) => this.pixelOf(place, 0));
    const angle = ahead.sub(at).angle();
    pen.beginPath();
    pen.moveTo(at.x, at.y);
    pen.arc(at.x, at.y, 34, angle - 0.55, angle + 0.55);
    pen.closePath();
    [pen.fillStyle, pen.strokeStyle, pen.lineWidth] = ["#ffffff55", "#fff", 2];
    pen.fill();
    pen.stroke();
  }

  private drawColumn(pen: CanvasRenderingContext2D) {
    const cut = this.viewer.stage.shared.cut.value;
    for (const floor of this.viewer.storeys.floors) {
      const isOpen = floor < cut && floor > cut - 3;
      pen.fillStyle = isOpen ? "#ffd95e" : "#566075";
      pen.fillRect(SIDE + 8, this.rowOf(floor), COLUMN - 16, isOpen ? 4 : 2);
    }
  }

  private rowOf(height: number): number {
    const { floors } = this.viewer.storeys;
    return SIDE - 12 - ((height - floors[0]) / (floors[floors.length - 1] - floors[0])) * (SIDE - 32);
  }

  private pixelOf(place: Vector3, side: number): Vector2 {
    const { x, y } = place.clone().project(this.cameras[side]);
    return new Vector2((side + (1 + x) / 2) * SIDE, ((1 - y) / 2) * SIDE);
  }

  private goTo(x: number, y: number) {
    const { camera, stage, storeys } = this.viewer;
    const side = Math.floor(x / SIDE);
    this.viewer.view = "free";
    if (side < this.cameras.length) {
      const caster = new Raycaster();
      caster.setFromCamera(
        new Vector2((2 * x) / SIDE - 2 * side - 1, 1 - (2 * y) / SIDE),
        this.cameras[side],
      );
      const hit = stage.level.cast(caster.ray.origin, caster.ray.direction, Infinity, true);
      if (hit) camera.moveTo(hit.point, hit.normal);
    } else {
      const miss = (floor: number) => Math.abs(this.rowOf(floor) - 6 - y);
      const floor = storeys.floors.reduce((best, other) => (miss(other) < miss(best) ? other : best));
      camera.focus.y = storeys.step(floor, 1) ?? floor;
    }
    this.viewer.redraw();
  }
}
