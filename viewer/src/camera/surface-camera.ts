import { MathUtils, type PerspectiveCamera, Quaternion, Vector3 } from "three";
import type { Level } from "../stage/level";

export const UP = new Vector3(0, 1, 0);
/** Metres that the focus steps up by as it pans: a stair, but not a table. */
const STEP = 0.6;

/**
 * A camera that looks at a place on the level and pans along the ground. It carries its heading
 * with it, so it has no poles, and when it clings it goes round an asteroid or up a wall.
 */
export class SurfaceCamera {
  readonly focus = new Vector3();
  readonly up = UP.clone();
  readonly heading = new Vector3(-0.35, 0, -1).normalize();
  /** Radians above the ground. */
  pitch = 0.92;
  distance = 30;
  /** From the focus to where the camera still looks, after a jump that it has not caught up with. */
  readonly lag = new Vector3();
  private clinging = false;
  /** The way out of the surface at the focus, which `up` turns toward. */
  private readonly outward = UP.clone();

  constructor(private readonly level: Level) {}

  get clings() {
    return this.clinging;
  }

  set clings(clings: boolean) {
    this.clinging = clings;
    if (clings) this.cling();
    else this.outward.copy(UP);
  }

  get right() {
    return this.heading.clone().cross(this.up);
  }

  /** The way from the focus to the camera. */
  get back() {
    return this.up
      .clone()
      .multiplyScalar(Math.sin(this.pitch))
      .addScaledVector(this.heading, -Math.cos(this.pitch));
  }

  moveTo(place: Vector3, up = UP) {
    this.focus.copy(place);
    if (!this.clinging) return;
    this.outward.copy(up);
    this.cling();
  }

  /** In metres along the surface. */
  pan(right: number, ahead: number) {
    const steps = Math.min(Math.ceil(Math.hypot(right, ahead) / 0.5), 40);
    for (let step = 0; step < steps; step++) {
      const turn = new Quaternion().setFromUnitVectors(this.up, this.outward);
      const stride = this.right.multiplyScalar(right / steps).addScaledVector(this.heading, ahead / steps);
      this.focus.add(stride.applyQuaternion(turn));
      if (this.clinging) this.cling();
      else this.followGround(stride.length());
    }
  }

  /** Rolls a ball over the surface, which passes over what is smaller than the view. */
  private cling() {
    const hover = this.focus.clone().addScaledVector(this.outward, Math.max(this.distance / 6, 0.5));
    const nearest = this.level.nearest(hover);
    if (!nearest || nearest.equals(hover)) return;
    this.focus.copy(nearest);
    this.outward.subVectors(hover, nearest).normalize();
  }

  private followGround(stride: number) {
    const reach = Math.max(STEP, stride);
    const ground = this.level.cast(
      this.focus.clone().addScaledVector(UP, reach),
      UP.clone().negate(),
      2 * reach,
    );
    // Over a drop it keeps its height, so that it does not fall off a storey.
    if (ground) this.focus.y = ground.point.y;
    this.focus.clamp(this.level.bounds.min, this.level.bounds.max.clone().setY(Infinity));
  }

  orbit(turn: number, tilt: number) {
    this.heading.applyAxisAngle(this.up, turn);
    this.pitch = MathUtils.clamp(this.pitch + tilt, 0.08, 1.56);
  }

  zoom(factor: number) {
    const farthest = 2 * this.level.bounds.getSize(new Vector3()).length() + 30;
    this.distance = MathUtils.clamp(this.distance * factor, 2, farthest);
  }

  /** Turns upright and catches up for `seconds`, and says whether it had to. */
  settle(seconds: number): boolean {
    if (this.up.angleTo(this.outward) < 0.005 && this.lag.length() < this.distance / 1000) return false;
    this.lag.multiplyScalar(Math.exp(-8 * seconds));
    const turn = new Quaternion().slerp(
      new Quaternion().setFromUnitVectors(this.up, this.outward),
      1 - Math.exp(-6 * seconds),
    );
    this.up.applyQuaternion(turn).normalize();
    this.heading.applyQuaternion(turn).projectOnPlane(this.up).normalize();
    return true;
  }

  aim(camera: PerspectiveCamera) {
    camera.position.copy(this.focus).addScaledVector(this.back, this.distance);
    camera.up.copy(this.up);
    camera.lookAt(this.focus);
    camera.position.add(this.lag);
    camera.fov = 38;
    camera.near = this.distance / 20;
  }
}
