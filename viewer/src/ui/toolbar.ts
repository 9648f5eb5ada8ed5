import { isTaken } from "../camera/controls";
import { UNCUT } from "../stage/glsl";
import { teamColour } from "../stage/styles";
import type { View, Viewer } from "../viewer";
import { button, clock, h, icon, menu, onChange, swatch } from "./dom";

const HELP = [
  ["Drag, or W A S D", "pan along the surface"],
  ["Right drag, or Q E", "turn and tilt"],
  ["Wheel", "zoom"],
  ["Click, Esc", "select a character, or nobody"],
  ["Page Up, Page Down", "cut open another storey"],
  ["Space", "play or pause"],
  ["← →", "step; with Shift, to an event"],
];
/** With more actors than this, the roster is a menu. */
const MOST_CHIPS = 14;
/** Seconds for which an event is told. */
const NEWS = 6;

/** The title and the controls of the camera, the cut and the fog; and over the level, the roster and the news. */
export class Toolbar {
  readonly element: HTMLElement;
  readonly roster = h("nav", { className: "roster", ariaLabel: "Characters" });
  readonly news = h("ol", { className: "news", ariaLabel: "Events" });
  private readonly view: HTMLSelectElement;
  private readonly cling: HTMLButtonElement;
  private readonly auto: HTMLButtonElement;
  private readonly height = h("input", {
    type: "range",
    step: "0.1",
    ariaLabel: "Height of the cut",
    title: "Height of the cut",
  });
  private readonly fog = h("span", { className: "group" });
  private readonly changed = { roster: onChange(), news: onChange(), fog: onChange() };

  constructor(private readonly viewer: Viewer) {
    const { storeys, camera, stage, recording } = viewer;
    const act = (change: () => void) => () => {
      change();
      viewer.redraw();
    };
    const views: [View, string][] = [
      ["free", "Free camera"],
      ["follow", "Follow"],
      ["eyes", "Its eyes"],
    ];
    this.view = menu("Camera", views, (view) => act(() => (viewer.view = view as View))());
    this.cling = button(
      "Cling",
      act(() => (camera.clings = !camera.clings)),
    );
    this.cling.title = "Pan over any face, up walls too";
    this.auto = button(
      "Auto",
      act(() => (storeys.chosen = storeys.chosen === undefined ? UNCUT : undefined)),
    );
    this.auto.title = "Cut open the storey where the action is";
    Object.assign(this.height, { min: stage.level.bounds.min.y, max: stage.level.bounds.max.y + 0.2 });
    this.height.onpointerup = () => this.height.blur();
    this.height.oninput = act(
      () =>
        (storeys.chosen =
          this.height.valueAsNumber > stage.level.bounds.max.y ? UNCUT : this.height.valueAsNumber + 0.013),
    );
    const help = h(
      "dl",
      { popover: "auto", className: "help" },
      ...HELP.flatMap(([keys, use]) => [h("dt", {}, keys), h("dd", {}, use)]),
    );
    this.element = h(
      "header",
      {},
      h("h1", {}, h("b", {}, "zaroff"), recording.header.title),
      this.fog,
      !recording.header.anyWayUp &&
        h(
          "span",
          { className: "group outside" },
          h("label", {}, "Cut"),
          button("Storey down", () => this.climb(-1), icon("M3 5h10l-5 7z")),
          this.height,
          button("Storey up", () => this.climb(1), icon("M3 11h10L8 4z")),
          this.auto,
        ),
      h(
        "span",
        { className: "group outside" },
        this.view,
        this.cling,
        h("button", { popoverTargetElement: help, ariaLabel: "Help" }, "?"),
        help,
      ),
    );
    addEventListener(
      "keydown",
      (event) => {
        if (isTaken(event) || viewer.tool.aim) return;
        if (event.code === "Escape" && !viewer.tool.click && !help.matches(":popover-open"))
          viewer.select(undefined);
        if (event.code.startsWith("Page")) this.climb(event.code === "PageUp" ? 1 : -1);
      },
      { signal: viewer.closing.signal },
    );
  }

  private climb(way: 1 | -1) {
    const { viewer } = this;
    // The stage's cut is a frame behind, and two presses may fall in one frame.
    const floor = viewer.storeys.step(viewer.storeys.chosen ?? viewer.stage.shared.cut.value, way);
    if (floor !== undefined && viewer.view === "free") viewer.camera.focus.y = floor;
    viewer.redraw();
  }

  update() {
    const { viewer } = this;
    const { recording, selected, time } = viewer;
    this.view.value = viewer.view;
    this.view.disabled = selected === undefined;
    this.cling.ariaPressed = String(viewer.camera.clings);
    this.auto.ariaPressed = String(viewer.storeys.chosen === undefined);
    this.height.valueAsNumber = viewer.stage.shared.cut.value;
    this.changed.fog([recording.fogs.size], () => this.offerFog());
    const cast = viewer.tool.click ? [] : recording.actors.flatMap((looks) => looks.at(time) ?? []);
    this.changed.roster([selected, ...cast], () => {
      const names = menu(
        "Character",
        [["", "Nobody"], ...cast.map(({ name }): [string, string] => [name, name])],
        (name) => viewer.select(name || undefined),
      );
      names.value = selected ?? "";
      const chips = () =>
        cast.map(({ name, team }) => {
          const chip = button(
            name,
            () => viewer.select(name === selected ? undefined : name),
            swatch(teamColour(recording, team)),
            name,
          );
          return Object.assign(chip, { ariaPressed: String(name === selected), title: team });
        });
      const focused = this.roster.querySelector(":focus")?.ariaLabel;
      const controls = cast.length > MOST_CHIPS ? [names] : chips();
      this.roster.replaceChildren(...controls);
      controls.find((control) => control.ariaLabel === focused)?.focus();
    });
    const { events } = recording;
    const last = events.indexAt(time);
    const first = Math.max(last - 2, events.indexAt(time - NEWS) + 1);
    const recent = events.values.slice(first, last + 1);
    this.changed.news(recent, () => {
      const lines = recent.map(({ text }, i) =>
        h("li", {}, h("time", {}, clock(events.times[first + i])), text),
      );
      this.news.replaceChildren(...lines);
    });
  }

  private offerFog() {
    const { viewer } = this;
    const { fog } = viewer;
    const teams = [...viewer.recording.fogs].map(([team, { name }]): [string, string] => [
      String(team),
      `Fog of ${name}`,
    ]);
    if (teams.length === 0) return;
    const team = menu("Fog", [...teams, ["", "No fog"]], (value) => {
      fog.team = value ? Number(value) : undefined;
      viewer.redraw();
    });
    team.value = String(fog.team ?? "");
    const toggle = (name: string, key: "isBlack" | "fades") => {
      const element = button(name, () => {
        element.ariaPressed = String((fog[key] = !fog[key]));
        viewer.redraw();
      });
      element.ariaPressed = String(fog[key]);
      return element;
    };
    this.fog.replaceChildren(team, toggle("Black", "isBlack"), toggle("Fading", "fades"));
  }
}
