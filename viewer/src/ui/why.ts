import type { NetState, Thoughts } from "../data/lines";
import type { Pose, Shape } from "../data/recording";
import { entry } from "../data/track";
import { LAYERS, styleOf, teamColour } from "../stage/styles";
import type { Viewer } from "../viewer";
import { button, clock, h, icon, onChange, swatch } from "./dom";
import { NetDiagram } from "./net-diagram";

/** The panel that tells what the selected character believes, and which layers of that are drawn. */
export class Why {
  readonly element: HTMLElement;
  private readonly heading = h("h2");
  private readonly layers = h("div", { className: "layers" });
  private readonly toggles = new Map<string, HTMLButtonElement>();
  private readonly key = h("div", { className: "key" });
  private readonly thoughts = h("div");
  private readonly nets = h("div");
  private readonly beliefs = h("div");
  private readonly panels = new Map<string, NetPanel>();
  private readonly changed = { heading: onChange(), key: onChange(), thoughts: onChange() };

  constructor(private readonly viewer: Viewer) {
    const close = button(
      "Close",
      () => viewer.select(undefined),
      icon("M4 3l4 4 4-4 1 1-4 4 4 4-1 1-4-4-4 4-1-1 4-4-4-4z"),
    );
    this.element = h(
      "aside",
      { hidden: true, ariaLabel: "Why" },
      h("div", { className: "row" }, this.heading, close),
      this.layers,
      this.key,
      this.thoughts,
      this.nets,
      this.beliefs,
    );
    for (const [layer, name] of LAYERS) {
      const toggle = button(name, () => {
        if (!viewer.hiddenLayers.delete(layer)) viewer.hiddenLayers.add(layer);
        viewer.redraw();
      });
      this.toggles.set(layer, toggle);
      this.layers.append(toggle);
    }
  }

  update(subject: Pose | undefined, shapes: Shape[]) {
    const { recording, selected, time, hiddenLayers } = this.viewer;
    if (selected === undefined) return;
    for (const [layer, toggle] of this.toggles) toggle.ariaPressed = String(!hiddenLayers.has(layer));
    const team = subject?.looks.team;
    this.changed.heading([selected, team], () => {
      this.heading.replaceChildren(
        team === undefined ? "" : swatch(teamColour(recording, team)),
        selected,
        h("small", {}, team ?? "not here now"),
      );
    });
    this.changed.key([shapes], () => {
      const styles = [...new Set(shapes.map((shape) => shape.meaning))].map(styleOf);
      this.key.replaceChildren(...styles.map(({ name, colour }) => h("span", {}, swatch(colour), name)));
    });
    const thoughts = recording.thoughts.get(selected)?.at(time);
    this.changed.thoughts([thoughts], () => {
      this.thoughts.replaceChildren(...(thoughts ? tell(thoughts) : []));
      this.beliefs.replaceChildren(
        ...section("Believes", thoughts?.beliefs.map((belief) => h("p", {}, belief)) ?? []),
      );
      const nets = thoughts?.nets ?? [];
      const panels = nets.map((state, i) =>
        entry(this.panels, state.net, () => new NetPanel(this.viewer, state.net, i === 0)).show(state),
      );
      const isSame =
        panels.length === this.nets.children.length &&
        panels.every((panel, i) => panel === this.nets.children[i]);
      if (!isSame) this.nets.replaceChildren(...panels);
    });
  }
}

function section(title: string, rows: HTMLElement[]): HTMLElement[] {
  return rows.length ? [h("section", { ariaLabel: title }, h("h3", {}, title), ...rows)] : [];
}

function tell({ awareness, nets }: Thoughts): HTMLElement[] {
  const plan = nets.flatMap((net) => net.plan);
  const aware = awareness.map(({ whom, level, inSight }) =>
    h(
      "div",
      { className: "aware" },
      h("span", {}, whom),
      h("progress", { max: 100, value: level, title: `${level}%` }),
      h("small", {}, inSight ? "in sight" : "out of sight"),
    ),
  );
  return [
    ...section("Aware of", aware),
    ...section(
      "Plan",
      plan.map((step) => h("p", { className: "step" }, step)),
    ),
  ];
}

class NetPanel {
  private readonly element: HTMLDetailsElement;
  private readonly state = h("b");
  private readonly reason = h("p", { className: "reason" });
  private readonly diagram?: NetDiagram;

  constructor(viewer: Viewer, name: string, open: boolean) {
    const net = viewer.recording.nets.get(name);
    this.diagram = net && new NetDiagram(net);
    const summary = h("summary", {}, name, this.state);
    // As a button does, it hands the keys back to the game after a click with the mouse.
    summary.onclick = (event) => {
      if (event.detail > 0) summary.blur();
    };
    this.element = h("details", { open }, summary, this.reason, this.diagram?.element);
  }

  show(now: NetState): HTMLElement {
    const { state, doing, fired } = now;
    this.state.textContent = state;
    const since = fired && `since ${clock(fired.time)}${fired.when ? `, when ${fired.when}` : ""}`;
    this.reason.textContent = [doing, since].filter(Boolean).join("\n");
    this.diagram?.show(now);
    return this.element;
  }
}
