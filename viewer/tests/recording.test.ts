import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { test } from "node:test";
import type { FogLevels } from "../src/data/fog-levels";
import { type Line, unpack } from "../src/data/lines";
import { Recording } from "../src/data/recording";
import { drawn, Folder, near } from "./harness";

/** Every later viewer must open it. tests/api/stored/kept_replay.rs says what was recorded. */
const KEPT = resolve("../crates/zaroff/tests/kept/replay-1.gz");

async function kept(): Promise<Recording> {
  const lines = [];
  for await (const line of unpack(readFileSync(KEPT, "base64"))) lines.push(line);
  const [header, ...rest] = lines;
  assert.ok(header.is === "header");
  const recording = new Recording(header);
  for (const line of rest) recording.add(line);
  return recording;
}

function brightnesses(fog: FogLevels | undefined, time: number): number[] {
  const all: number[] = [];
  fog?.read(time, true, (sample, brightness) => (all[sample] = brightness));
  return all;
}

test("each kind of line in the kept replay of version 1 is read", async () => {
  const recording = await kept();
  assert.deepEqual([recording.header.title, recording.start, recording.end], ["yard", 1, 2]);
  assert.deepEqual(
    recording.meshes.map(({ door, corners }) => [door, corners.length]),
    [
      [null, 6],
      [0, 6],
    ],
  );
  near(
    recording.hinges.map(({ radians }) => Math.abs(radians)),
    [Math.PI / 2],
    0.01,
  );
  assert.deepEqual([recording.doorsAt(1), recording.doorsAt(2)], [[0], [1]]);

  const poses = recording.posesAt(1.5);
  assert.deepEqual(
    poses.map(({ looks, feet, posture, hiddenFrom }) => [
      looks.name,
      looks.team,
      looks.figure,
      [...feet],
      posture,
      hiddenFrom,
    ]),
    [
      ["ann", "blue", "person", [-2, 0, 0.5], 0, 0],
      ["bob", "red", "person", [2, 0, 0], 1, 1],
      ["truck", "red", "vehicle", [3, 0, -4], 0, 0],
    ],
  );
  assert.deepEqual(
    [[...poses[0].gaze], poses[0].looks.view],
    [
      [1, 0, 0],
      [120, 30],
    ],
  );

  const event = recording.events.at(2);
  assert.deepEqual([recording.events.times, event?.kind, event?.who], [[2], "opened", "ann"]);

  const [home] = recording.shapesAt(null, 2);
  assert.deepEqual(
    [home.meaning, home.layer, home.form, home.radius, home.label],
    ["goal", "marks", "discs", 1.5, "home"],
  );
  const shapes = (time: number) =>
    recording
      .shapesAt("ann", time)
      .map(
        ({ form, strength, points }) => `${form} ${strength}: ${points.map((point) => [...point]).join(" ")}`,
      );
  assert.deepEqual(shapes(1), ["line 1: -2,0,0 -2,0,1", "area 0.25: 1,0,-1 1,0,1 3,0,0"]);
  assert.deepEqual(shapes(2), ["points 1: 2,0,0", "area 1: 1,0,-1 1,0,1 3,0,0"]);

  const thoughts = recording.thoughts.get("ann")?.at(2);
  assert.deepEqual(thoughts?.beliefs, ["The gate is open."]);
  assert.deepEqual(thoughts.awareness, [{ whom: "bob", level: 50, inSight: true }]);
  assert.deepEqual(
    thoughts.nets.map(({ net, state, fired }) => [net, state, fired?.from]),
    [["greet", "rest", "wait"]],
  );
  const net = recording.nets.get("greet");
  assert.deepEqual([net?.start, net?.arcs], ["wait", [{ from: "wait", to: "rest", when: "after(1)" }]]);

  const fog = recording.fogs.get(0);
  assert.deepEqual([fog?.name, recording.fogGrid?.cell], ["blue", 0.5]);
  const [shut, open, shutAgain] = [1, 2, 1].map(
    (time) => brightnesses(fog?.levels, time).filter((level) => level === 1).length,
  );
  assert.ok(shut > 100 && open > shut && shutAgain === shut, `${[shut, open, shutAgain]}`);
});

test("the kept replay of version 1 is shown, from its first frame", async (t) => {
  const folder = new Folder(t);
  folder.write("kept.replay", readFileSync(KEPT));
  folder.run("play kept.replay --html kept.html");
  const page = await folder.open("kept.html", "time=0&select=ann");
  await page.getByText("0:01.0 / 0:02.0").waitFor();
  assert.deepEqual(await page.evaluate(() => viewer.shown.map((pose) => pose.looks.name)), ["ann", "truck"]);
  await page.keyboard.press("Space");
  await page.getByText("ann opens the gate.").waitFor();
  await drawn(page);
  await page.getByText("The gate is open.").waitFor();
  assert.equal(await page.locator(".state.lit").textContent(), "rest");
  assert.equal(
    await page.getByLabel("Fog", { exact: true }).locator(":checked").textContent(),
    "Fog of blue",
  );
});

test("a live game forgets its past, and shows what it would have shown", async () => {
  const [live, whole] = [await kept(), await kept()];
  const [first, last] = [3, 3000];
  for (let time = first; time <= last; time++) {
    const sample = time % 290;
    const lines: Line[] = [
      { is: "frame", time, actors: [], doors: [[0, time % 100]] },
      { is: "event", kind: "tick", who: null, text: String(time) },
      { is: "fog", team: 0, name: "blue", samples: [time < 1000 ? sample : sample % 7], levels: [time % 16] },
      {
        is: "outline",
        meaning: "heard",
        layer: "others",
        form: "points",
        radius: null,
        label: "",
        points: [time, 0, 0],
      },
      // The kept replay has four outlines.
      { is: "shapes", owner: "bob", outlines: [4 + time - first], strengths: [100] },
    ];
    for (const line of lines) for (const recording of [live, whole]) recording.add(line);
    if (time % 500 === 0) live.add({ is: "forget-outlines" });
    live.forgetThePast();
    // A page in the background is not drawn.
    if (time < 500) brightnesses(live.fogs.get(0)?.levels, time);
  }
  for (const track of [live.frames, live.events, live.shapes.get("bob"), live.fogs.get(0)?.levels.changes])
    assert.ok(track && track.times.length < 400);
  const shown = (recording: Recording) => [
    brightnesses(recording.fogs.get(0)?.levels, last),
    [null, "ann", "bob"].map((owner) => recording.shapesAt(owner, last)),
    recording.doorsAt(last),
    recording.events.at(last),
  ];
  assert.deepEqual(shown(live), shown(whole));
});
