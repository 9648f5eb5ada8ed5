import { Vector2 } from "three";
import type { Drag, Viewer } from "../viewer";

/** Pixels that a press may wander and still be a click. */
const SLACK = 4;

/** Whether a key is meant for a field, a button or the browser, and not for the game. */
export function isTaken(event: KeyboardEvent): boolean {
  const { target, code } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || target instanceof HTMLSelectElement) return true;
  if (target instanceof HTMLInputElement) return /^(Arrow|Page|Home|End)/.test(code);
  return code === "Space" && target instanceof Element && target.matches("button, summary");
}

/** The mouse, touch and keys, for the camera and for whatever tool the viewer has. */
export class Controls {
  readonly held = new Set<string>();
  private readonly pointers = new Map<number, Vector2>();
  private press?: { at: Vector2; hasMoved: boolean; orbits: boolean; drag?: Drag };

  constructor(
    private readonly viewer: Viewer,
    private readonly surface: HTMLElement,
  ) {
    const options = { signal: viewer.closing.signal };
    surface.addEventListener("pointerdown", (event) => this.down(event));
    surface.addEventListener("pointermove", (event) => this.move(event));
    surface.addEventListener("pointerup", (event) => this.up(event));
    surface.addEventListener("pointercancel", (event) => this.up(event));
    surface.addEventListener("contextmenu", (event) => event.preventDefault());
    surface.addEventListener("wheel", (event) => {
      event.preventDefault();
      viewer.camera.zoom(Math.exp(event.deltaY * (event.deltaMode ? 0.04 : 0.0012)));
      viewer.redraw();
    });
    addEventListener("keydown", (event) => isTaken(event) || this.held.add(event.code), options);
    addEventListener("keyup", (event) => this.held.delete(event.code), options);
    addEventListener("blur", () => this.held.clear(), options);
  }

  /** 1, -1 or 0, by which of two keys is down. */
  axis(more: string, less: string): number {
    return Number(this.held.has(more)) - Number(this.held.has(less));
  }

  tick(seconds: number) {
    const [right, ahead, turn] = [
      this.axis("KeyD", "KeyA"),
      this.axis("KeyW", "KeyS"),
      this.axis("KeyQ", "KeyE"),
    ];
    if (!(right || ahead || turn) || this.viewer.tool.aim) return;
    const { camera } = this.viewer;
    if (right || ahead)
      this.pan(right * camera.distance * seconds * 0.6, ahead * camera.distance * seconds * 0.6);
    camera.orbit(turn * seconds * 1.6, 0);
    this.viewer.redraw();
  }

  private pan(right: number, ahead: number) {
    this.viewer.view = "free";
    this.viewer.camera.pan(right, ahead);
  }

  private place(event: PointerEvent): Vector2 {
    const { left, top } = this.surface.getBoundingClientRect();
    return new Vector2(event.clientX - left, event.clientY - top);
  }

  private down(event: PointerEvent) {
    const at = this.place(event);
    if (!document.pointerLockElement) this.surface.setPointerCapture(event.pointerId);
    this.pointers.set(event.pointerId, at);
    const drag = event.button === 0 ? this.viewer.tool.press?.(at, event) : undefined;
    this.press = {
      at,
      drag,
      hasMoved: this.pointers.size > 1,
      orbits: event.button > 0 || event.ctrlKey || event.shiftKey,
    };
  }

  private move(event: PointerEvent) {
    const { viewer, press } = this;
    const [at, last] = [this.place(event), this.pointers.get(event.pointerId)];
    if (!press || !last) return viewer.hover(at);
    press.hasMoved ||= at.distanceTo(press.at) > SLACK;
    if (!press.hasMoved) return;
    const moved = at.clone().sub(last);
    const other = [...this.pointers.values()].find((pointer) => pointer !== last);
    this.pointers.set(event.pointerId, at);
    if (press.drag) press.drag.move(at, moved);
    else if (other) {
      viewer.camera.zoom(last.distanceTo(other) / Math.max(at.distanceTo(other), 1));
      viewer.camera.orbit(at.clone().sub(other).angle() - last.clone().sub(other).angle(), 0);
    } else if (press.orbits) viewer.camera.orbit(-moved.x * 0.006, moved.y * 0.005);
    else {
      moved.multiplyScalar(viewer.pixelAt(viewer.camera.focus));
      this.pan(-moved.x, moved.y / Math.max(Math.sin(viewer.camera.pitch), 0.3));
    }
    viewer.redraw();
  }

  private up(event: PointerEvent) {
    const { viewer, press } = this;
    this.pointers.delete(event.pointerId);
    if (!press || this.pointers.size > 0) return;
    this.press = undefined;
    if (press.hasMoved) press.drag?.end?.();
    else if (viewer.tool.click) viewer.tool.click(press.at, event);
    else viewer.select(viewer.actorAt(press.at)?.looks.name);
    viewer.redraw();
  }
}
