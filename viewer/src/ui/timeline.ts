import { isTaken } from "../camera/controls";
import { teamColour } from "../stage/styles";
import type { Viewer } from "../viewer";
import { button, cleared, clock, h, icon, menu, onChange } from "./dom";

const ICONS = {
  play: "M4 2l10 6-10 6z",
  pause: "M3 2h4v12H3zM9 2h4v12H9z",
  stepBack: "M11 3v10L4 8z",
  stepOn: "M5 3v10l7-5z",
  eventBack: "M13 3v10L6 8zM3 3h2v10H3z",
  eventOn: "M3 3v10l7-5zM11 3h2v10h-2z",
};
const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16];

/** Playing, stepping and scrubbing, over a strip with a mark for each event. */
export class Timeline {
  readonly element: HTMLElement;
  private readonly play = button("Play", () => this.toggle(), icon(ICONS.play));
  private readonly slider = h("input", { type: "range", step: "any", ariaLabel: "Time" });
  private readonly marks = h("canvas");
  private readonly time = h("output", { ariaLabel: "Clock" });
  private readonly changed = { marks: onChange(), play: onChange() };

  constructor(private readonly viewer: Viewer) {
    const speed = menu(
      "Speed",
      SPEEDS.map((times) => [String(times), `${times}×`]),
      (times) => (viewer.speed = Number(times)),
    );
    speed.value = "1";
    const [frames, events] = [viewer.recording.frames.times, viewer.recording.events.times];
    this.element = h(
      "footer",
      {},
      button("Previous event", () => this.jump(events, -1), icon(ICONS.eventBack)),
      button("Step back", () => this.jump(frames, -1), icon(ICONS.stepBack)),
      this.play,
      button("Step on", () => this.jump(frames, 1), icon(ICONS.stepOn)),
      button("Next event", () => this.jump(events, 1), icon(ICONS.eventOn)),
      h("div", { className: "strip" }, this.marks, this.slider),
      this.time,
      speed,
    );
    this.play.className = "primary";
    this.slider.oninput = () => viewer.seek(this.slider.valueAsNumber);
    this.slider.onpointerup = () => this.slider.blur();
    this.slider.onpointermove = (event) => this.describe(event.offsetX / this.slider.clientWidth);
    addEventListener(
      "keydown",
      (event) => {
        const way = { ArrowLeft: -1, ArrowRight: 1 }[event.code];
        if (isTaken(event) || !(way || event.code === "Space")) return;
        event.preventDefault();
        if (way) this.jump(event.shiftKey ? events : frames, way);
        else this.toggle();
      },
      { signal: viewer.closing.signal },
    );
  }

  private toggle() {
    const { viewer } = this;
    if (!viewer.isPlaying && viewer.time >= viewer.recording.end) viewer.seek(viewer.recording.start);
    viewer.isPlaying = !viewer.isPlaying;
    viewer.redraw();
  }

  private jump(times: number[], way: number) {
    const { time } = this.viewer;
    this.viewer.isPlaying = false;
    this.viewer.seek(
      (way > 0 ? times.find((t) => t > time + 1e-6) : times.findLast((t) => t < time - 1e-6)) ?? time,
    );
  }

  private describe(share: number) {
    const { events, start, end } = this.viewer.recording;
    const [time, near] = [start + share * (end - start), (5 * (end - start)) / this.slider.clientWidth];
    const told = events.values.filter((_, i) => Math.abs(events.times[i] - time) < near).slice(0, 6);
    this.slider.title = [clock(time), ...told.map((event) => event.text)].join("\n");
  }

  update() {
    const { recording, time, isPlaying, selected } = this.viewer;
    Object.assign(this.slider, { min: recording.start, max: recording.end, value: time });
    this.time.value = `${clock(time)} / ${clock(recording.end)}`;
    this.changed.play([isPlaying], () => {
      this.play.replaceChildren(icon(isPlaying ? ICONS.pause : ICONS.play));
      this.play.ariaLabel = this.play.title = isPlaying ? "Pause" : "Play";
    });
    this.changed.marks([selected, this.marks.clientWidth], () => {
      const pen = cleared(this.marks);
      const scale = (this.marks.clientWidth - 2) / (recording.end - recording.start || 1);
      const actors = new Map(recording.actors.map((looks) => [looks.values[0].name, looks]));
      recording.events.values.forEach(({ who }, i) => {
        const team = actors.get(who ?? "")?.at(recording.events.times[i])?.team;
        const isFaint = selected !== undefined && who !== selected;
        [pen.fillStyle, pen.globalAlpha] = [
          team === undefined ? "#ffd95e" : teamColour(recording, team),
          isFaint ? 0.3 : 1,
        ];
        pen.fillRect(
          (recording.events.times[i] - recording.start) * scale,
          isFaint ? 9 : 5,
          2,
          isFaint ? 10 : 18,
        );
      });
    });
  }
}
