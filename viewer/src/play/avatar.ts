import { MathUtils, type PerspectiveCamera, type Vector2, Vector3 } from "three";
import { isTaken } from "../camera/controls";
import { UP } from "../camera/surface-camera";
import { directionOut } from "../data/frame";
import type { Pose } from "../data/recording";
import { button, h, onChange } from "../ui/dom";
import type { Drag, Tool, Viewer } from "../viewer";
import type { Posture, Send, You } from "./messages";

/** Metres a second. */
const [WALK, RUN] = [1.6, 4];
/** Metres behind the head, in the third person. */
const BOOM = 3;
/** The least seconds between two orders. */
const PAUSE = 0.04;
const KEYS = "W A S D walk · Shift run · mouse or ← → look · C crouch · X lie down · V view";

/** What the states of the built-in rules ask of a player. */
const HINTS = new Map([
  ["gather", "Go to home, where the round starts."],
  ["wait", "Wait for the next round."],
  ["survey", "Find a hider."],
  ["seek", "Find a hider."],
  ["chase", "Catch them before they get home."],
  ["hide", "Hide!"],
  ["hidden", "The seeker is coming."],
  ["evade", "You are seen: run for home!"],
]);

/** A character that the player steers, or guides by menu. */
export class Avatar implements Tool {
  readonly aim?: Tool["aim"];
  private readonly status = h("p", { role: "status" });
  private readonly choices = h("div", { className: "choices" });
  private readonly blindfold = h(
    "div",
    { className: "blindfold", hidden: true },
    "Your eyes are shut while you count.",
  );
  private readonly changed = { choices: onChange(), order: onChange(), status: onChange() };
  private yaw: number;
  private pitch = 0;
  private posture: Posture = "stand";
  private isFirstPerson = true;
  private sinceOrder = 0;
  private role = "";

  constructor(
    private readonly viewer: Viewer,
    private readonly name: string,
    private readonly byMenu: boolean,
    private readonly send: Send,
  ) {
    const facing = viewer.recording.posesAt(viewer.time).find((pose) => pose.looks.name === name)?.facing;
    this.yaw = facing ? Math.atan2(facing.x, facing.z) : 0;
    viewer.select(name);
    viewer.screen.append(
      this.blindfold,
      h("section", { className: "card hud" }, this.status, byMenu ? this.choices : h("small", {}, KEYS)),
    );
    if (byMenu) return;
    viewer.element.classList.add("within");
    for (const layer of ["sight", "map", "search", "cover", "path"]) viewer.hiddenLayers.add(layer);
    this.aim = (lens, subject) => this.place(lens, subject);
    const options = { signal: viewer.closing.signal };
    // A hidden tab has no more ticks in which to stop walking.
    addEventListener("blur", () => this.tick(PAUSE), options);
    addEventListener(
      "mousemove",
      (event) => document.pointerLockElement && this.turn(event.movementX, event.movementY),
      options,
    );
    addEventListener(
      "keydown",
      (event) => isTaken(event) || event.repeat || this.pressKey(event.code),
      options,
    );
  }

  hear({ isBlind, choices, status }: You) {
    this.blindfold.hidden = !isBlind;
    this.role = status;
    this.changed.choices(choices, () => {
      const buttons = choices.map((choice, index) =>
        button(choice, () => this.send({ do: "choose", index })),
      );
      this.choices.replaceChildren(
        ...(buttons.length ? buttons : [h("small", {}, "There is nothing to choose just now.")]),
      );
    });
  }

  press(): Drag | undefined {
    return this.byMenu
      ? undefined
      : { move: (_, by: Vector2) => document.pointerLockElement || this.turn(by.x, by.y) };
  }

  click() {
    // Where the browser refuses, dragging still looks about.
    if (!this.byMenu) void this.viewer.screen.requestPointerLock()?.catch(() => undefined);
  }

  private turn(right: number, down: number) {
    this.yaw -= right * 0.003;
    this.pitch = MathUtils.clamp(this.pitch - down * 0.003, -1.3, 1.3);
    this.viewer.redraw();
  }

  private pressKey(code: string) {
    const posture = ({ KeyC: "crouch", KeyX: "prone" } as const)[code];
    if (posture) this.posture = this.posture === posture ? "stand" : posture;
    if (code === "KeyV") this.isFirstPerson = !this.isFirstPerson;
    this.viewer.redraw();
  }

  private get look(): Vector3 {
    return new Vector3().setFromSphericalCoords(1, Math.PI / 2 - this.pitch, this.yaw);
  }

  tick(seconds: number) {
    const { controls, recording } = this.viewer;
    const state = recording.thoughts.get(this.name)?.values.at(-1)?.nets[0]?.state ?? "";
    const status = `${this.role} ${HINTS.get(state) ?? ""}`;
    this.changed.status([status], () => (this.status.textContent = status));
    if (this.byMenu) return;
    const turn = controls.axis("ArrowRight", "ArrowLeft");
    if (turn) this.turn(turn * seconds * 700, 0);
    if ((this.sinceOrder += seconds) < PAUSE) return;
    const ahead = controls.axis("KeyW", "KeyS") || controls.axis("ArrowUp", "ArrowDown");
    const right = controls.axis("KeyD", "KeyA");
    const speed = !(ahead || right)
      ? 0
      : controls.held.has("ShiftLeft") || controls.held.has("ShiftRight")
        ? RUN
        : WALK;
    const { yaw, pitch, posture } = this;
    this.changed.order([ahead, right, speed, yaw, pitch, posture], () => {
      const way = new Vector3(-right, 0, speed ? ahead : 1).normalize().applyAxisAngle(UP, yaw);
      const [walk, look] = [way, this.look].map((direction) => directionOut(recording.header, direction));
      this.send({ do: "steer", walk, speed, look, posture });
      this.sinceOrder = 0;
    });
  }

  /** The head turns at once, without waiting for the server. */
  adjust(poses: Pose[]) {
    if (!this.byMenu) poses.find((pose) => pose.looks.name === this.name)?.gaze.copy(this.look);
  }

  private place(lens: PerspectiveCamera, { eye, gaze }: Pose): boolean {
    if (this.isFirstPerson) return true;
    const boom = gaze
      .clone()
      .negate()
      .addScaledVector(UP, 0.2)
      .addScaledVector(gaze.clone().cross(UP), 0.15)
      .normalize();
    const room = (this.viewer.stage.level.cast(eye, boom, BOOM + 0.3)?.distance ?? Infinity) - 0.3;
    lens.position.addScaledVector(boom, MathUtils.clamp(room, 0, BOOM));
    return room < 0.4;
  }
}
