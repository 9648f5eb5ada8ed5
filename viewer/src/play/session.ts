import type { Line } from "../data/lines";
import { Recording } from "../data/recording";
import { teamColour } from "../stage/styles";
import { button, h, menu, swatch } from "../ui/dom";
import { Viewer } from "../viewer";
import { Avatar } from "./avatar";
import { Command } from "./command";
import type { Offer, Order, Seat, Told } from "./messages";
import { Probe } from "./probe";

const PACES: [string, string][] = [
  ["0", "Paused"],
  ["1", "1×"],
  ["2", "2×"],
  ["4", "4×"],
  ["8", "8×"],
];

/** A game that `zaroff play` runs. Each change of seat or of a file starts a new recording. */
export class Session {
  private readonly socket = new WebSocket(`ws://${location.host}/socket${location.search}`);
  private readonly problem = h("pre", { className: "problem", role: "alert", hidden: true });
  private seated: { seat: Seat; offers: Offer[] } = { seat: { as: "nobody" }, offers: [] };
  private recording?: Recording;
  private viewer?: Viewer;
  private tool?: Avatar | Command | Probe;
  /** What the viewer on the screen was made for. */
  private shown = { seat: "", header: "" };
  private readonly pace = menu("Speed", PACES, () => this.sendPace());

  constructor(
    private readonly quality: string | null,
    fail: (error: unknown) => void,
  ) {
    this.socket.onmessage = ({ data }: MessageEvent<string>) => {
      try {
        this.hear(
          data
            .split("\n")
            .filter(Boolean)
            .map((line) => JSON.parse(line) as Line | Told),
        );
      } catch (error) {
        this.socket.onclose = null;
        this.socket.close();
        fail(error);
      }
    };
    this.socket.onclose = ({ reason }) =>
      this.warn(
        reason || "The game has stopped. Start `zaroff play` again, and open the address that it prints.",
      );
  }

  private readonly send = (order: Order) => {
    if (this.socket.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(order));
  };

  private readonly sendPace = () => this.send({ do: "pace", speed: Number(this.pace.value) });

  private warn(text: string | null) {
    Object.assign(this.problem, { textContent: text, hidden: text === null });
    document.body.append(this.problem);
  }

  private hear(lines: (Line | Told)[]) {
    const forTool = [];
    for (const line of lines) {
      if (line.is === "seated") this.seated = line;
      else if (line.is === "problem") this.warn(line.text);
      else if (line.is === "you" || line.is === "findings") forTool.push(line);
      else if (line.is === "header") this.recording = new Recording(line);
      else this.recording?.add(line);
    }
    if (this.recording && this.recording !== this.viewer?.recording) this.show(this.recording);
    for (const line of forTool) {
      if (line.is === "you" && this.tool instanceof Avatar) this.tool.hear(line);
      if (line.is === "findings" && this.tool instanceof Probe) this.tool.hear(line);
    }
    this.recording?.forgetThePast();
    this.viewer?.redraw();
  }

  private show(recording: Recording) {
    const { seat } = this.seated;
    const [last, shown] = [
      this.viewer,
      { seat: JSON.stringify(seat), header: JSON.stringify(recording.header) },
    ];
    const viewer = new Viewer(recording, true, this.quality);
    // Whoever is editing a file keeps their choices, and their view unless the action has moved.
    const isSameSeat = last !== undefined && shown.seat === this.shown.seat;
    if (isSameSeat) for (const layer of last.hiddenLayers) viewer.hiddenLayers.add(layer);
    else this.pace.value = "1";
    if (isSameSeat && shown.header === this.shown.header) {
      viewer.storeys.chosen = last.storeys.chosen;
      viewer.camera.moveTo(last.camera.focus, last.camera.up);
      viewer.camera.heading.copy(last.camera.heading);
      viewer.camera.up.copy(last.camera.up);
      [viewer.camera.pitch, viewer.camera.distance] = [last.camera.pitch, last.camera.distance];
      [viewer.selected, viewer.view] = [last.selected, last.view];
    }
    last?.close();
    [this.viewer, this.shown, this.tool] = [viewer, shown, undefined];
    if (seat.as === "character") this.tool = new Avatar(viewer, seat.name, seat.byMenu, this.send);
    if (seat.as === "team") this.tool = new Command(viewer, seat.name, this.send);
    if (seat.as === "probe") this.tool = new Probe(viewer, this.send);
    viewer.tool = this.tool ?? {};
    const sit = (seat: Seat) => () => this.send({ do: "sit", seat });
    // The game waits until there is something to see.
    viewer.onceDrawn = this.sendPace;
    if (seat.as === "nobody") viewer.screen.append(this.lobby(recording, sit));
    else
      viewer.toolbar.element.append(
        h(
          "span",
          { className: "group" },
          seat.as !== "probe" && this.pace,
          button("Restart", sit(seat)),
          button("Leave", sit({ as: "nobody" })),
        ),
      );
    document.title = `${recording.header.title} · zaroff`;
    document.body.replaceChildren(viewer.element, this.problem);
    Object.assign(window, { viewer });
  }

  private lobby(recording: Recording, sit: (seat: Seat) => () => void): HTMLElement {
    const rows = this.seated.offers.map(({ name, role, isTeam }) =>
      h(
        "div",
        { className: "row" },
        h("span", {}, swatch(teamColour(recording, isTeam ? name : role)), name, h("small", {}, role)),
        ...(isTeam
          ? [button(`Command ${name}`, sit({ as: "team", name }), "Command")]
          : [
              button(`Play as ${name}`, sit({ as: "character", name, byMenu: false }), "Play"),
              button(`Guide ${name} by menu`, sit({ as: "character", name, byMenu: true }), "By menu"),
            ]),
      ),
    );
    return h(
      "section",
      { className: "card lobby" },
      h("h2", {}, "Take a part"),
      ...rows,
      h(
        "div",
        { className: "row" },
        h("span", {}, "Or"),
        rows.length > 0 && button("Watch", sit({ as: "watcher" })),
        button("Probe the level", sit({ as: "probe" })),
      ),
    );
  }
}
