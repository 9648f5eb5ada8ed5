import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { colours, drawn, feet, Folder, near, pixel, press, scenario } from "./harness";

const BEHIND_WALL = [7.37, 0, -4.21];

/** Turns with the mouse and walks with the keys, until the place is reached or `isDone`. */
async function walk(page: Page, name: string, [x, , z]: number[], isDone = () => false) {
  const deadline = Date.now() + 120_000;
  for (
    let at = await feet(page, name);
    Math.hypot(x - at[0], z - at[2]) > 1 && !isDone();
    at = await feet(page, name)
  ) {
    assert.ok(Date.now() < deadline, `${name} is stuck at ${at}`);
    const yaw = await page.evaluate(() => {
      const way = viewer.lens.getWorldDirection(viewer.camera.focus.clone());
      return Math.atan2(way.x, way.z);
    });
    const miss = Math.atan2(x - at[0], z - at[2]) - yaw;
    const pixels = Math.max(-300, Math.min(300, -Math.atan2(Math.sin(miss), Math.cos(miss)) / 0.003));
    if (Math.abs(pixels) > 60) {
      await page.keyboard.up("KeyW");
      await page.mouse.move(320, 300);
      await page.mouse.down();
      await page.mouse.move(320 + pixels, 300);
      await page.mouse.up();
    } else await page.keyboard.down("KeyW");
    await page.evaluate(() => new Promise((done) => requestAnimationFrame(done)));
  }
  await page.keyboard.up("KeyW");
}

function until(page: Page, time: number) {
  return page.waitForFunction((time) => viewer.recording.end > time, time);
}

const events = (heard: string[]) =>
  heard.map((line) => JSON.parse(line)).filter((line) => line.is === "event");

test("a seeker counts in the dark, is told nothing of the hider, and wins by finding them", async (t) => {
  const { page, heard } = await new Folder(t, {
    "game.toml": scenario({ at: BEHIND_WALL, stays: true }),
  }).play("game.toml");
  await press(page, "Play as Ann");
  await page.locator(".blindfold").waitFor();
  assert.deepEqual(
    await colours(page, [
      [30, 250],
      [600, 130],
      [320, 380],
    ]),
    [
      [0, 0, 0],
      [0, 0, 0],
      [0, 0, 0],
    ],
  );
  await page.locator(".blindfold").waitFor({ state: "hidden" });
  await walk(page, "Ann", [1, 0, 4]);
  assert.deepEqual(await page.evaluate(() => viewer.recording.actors.map((actor) => actor.values[0].name)), [
    "Ann",
  ]);

  await walk(page, "Ann", [7, 0, 4]);
  await walk(page, "Ann", [7.3, 0, 0]);
  await page.waitForFunction(() => viewer.recording.posesAt(viewer.time).length === 2);
  near(await feet(page, "Bob"), BEHIND_WALL, 0.1);
  const hasWon = () => events(heard).some(({ kind }) => kind === "won");
  await walk(page, "Ann", BEHIND_WALL, hasWon);
  await page.waitForFunction(() => viewer.recording.events.values.some(({ kind }) => kind === "won"));
});

test("a seeker is sent the same messages wherever an unseen hider is", async (t) => {
  const transcripts = [];
  for (const [at, seat] of [
    [BEHIND_WALL, "Play as Ann"],
    [[9.5, 0, -6.5], "Play as Ann"],
    [BEHIND_WALL, "Guide Ann by menu"],
    [[9.5, 0, -6.5], "Guide Ann by menu"],
  ] as const) {
    const { page, heard } = await new Folder(t, { "game.toml": scenario({ at: [...at], stays: true }) }).play(
      "game.toml",
    );
    // The player's first order would come at a different tick in each game.
    await page.evaluate(() => {
      const send = WebSocket.prototype.send;
      WebSocket.prototype.send = function (order) {
        if (!String(order).includes("steer")) send.call(this, order);
      };
    });
    await press(page, seat);
    await page.getByLabel("Speed").selectOption("8");
    await until(page, 15);
    await page.close();
    const last = heard.findIndex((line) => JSON.parse(line).is === "frame" && JSON.parse(line).time >= 14);
    assert.ok(last > 280);
    transcripts.push(heard.slice(0, last));
  }
  assert.deepEqual(transcripts[0], transcripts[1]);
  assert.deepEqual(transcripts[2], transcripts[3]);
});

test("a hider runs and crouches in the third person, and the round is played to its end", async (t) => {
  const { page } = await new Folder(t, { "game.toml": scenario({ at: [-1.5, 0, 0] }) }).play("game.toml");
  await press(page, "Play as Bob");
  await page.getByText("W A S D walk").waitFor();
  await page.keyboard.press("KeyV");
  await walk(page, "Bob", [-9, 0, 0]);
  await page.keyboard.press("KeyC");
  await page.waitForFunction(() => viewer.shown.find((pose) => pose.looks.name === "Bob")?.posture === 1);
  assert.ok(await page.locator(".blindfold").isHidden());
  await page.getByLabel("Speed").selectOption("8");
  await page.waitForFunction(() => viewer.recording.events.values.some(({ kind }) => kind === "won"));
});

test("a seeker who is guided by menu waits for each choice", async (t) => {
  const { page } = await new Folder(t, { "game.toml": scenario({ at: BEHIND_WALL, stays: true }) }).play(
    "game.toml",
  );
  await press(page, "Guide Ann by menu");
  await page.getByLabel("Speed").selectOption("8");
  const choice = page.locator(".choices button").first();
  await choice.waitFor();
  const start = await feet(page, "Ann");
  await until(page, await page.evaluate(() => viewer.recording.end + 5));
  near(await feet(page, "Ann"), start, 0.5);
  await choice.click();
  await page.waitForFunction(([x, , z]) => {
    const { feet } = viewer.recording.posesAt(viewer.time)[0];
    return Math.hypot(feet.x - x, feet.z - z) > 1;
  }, start);
});

test("units go where they are sent, and the others stay", async (t) => {
  const { page } = await new Folder(t).play("yard.obj --up y --game scout --scouts 2");
  await press(page, "Command blue");
  await page.getByText("0 selected").waitFor();
  await page.getByLabel("Speed").selectOption("0");
  await page.evaluate(() => {
    Object.assign(viewer.camera, { distance: 40, pitch: 1.5 }).focus.set(0, 0, -3);
    viewer.redraw();
  });
  await drawn(page);
  const [first, second] = [await feet(page, "blue1"), await feet(page, "blue2")];
  await page.mouse.click(...(await pixel(page, [first[0], 0.85, first[2]])));
  await page.getByText("1 selected").waitFor();
  const goal = [first[0] > 0 ? -3 : 8, 0, 5];
  await page.mouse.click(...(await pixel(page, goal)));
  await page.getByLabel("Speed").selectOption("4");
  await page.waitForFunction(
    ([x, , z]) => Math.hypot(viewer.shown[0].feet.x - x, viewer.shown[0].feet.z - z) < 1,
    goal,
  );
  near(await feet(page, "blue2"), second, 2);
});

test("the probe's body is seen in the open and hidden behind the wall", async (t) => {
  const { page } = await new Folder(t).play("yard.obj --up y");
  await press(page, "Probe the level");
  const status = page.getByRole("status");
  await status.getByText("--from").waitFor();
  await page.locator(".hud").evaluate((hud) => (hud.style.pointerEvents = "none"));
  await page.evaluate(() => {
    Object.assign(viewer.camera, { distance: 40, pitch: 1.55 }).focus.set(-5, 0, 0);
    viewer.redraw();
  });
  const drag = async (name: string, to: number[]) => {
    await drawn(page);
    await page.mouse.move(...(await pixel(page, await feet(page, name))));
    await page.mouse.down();
    await page.mouse.move(...(await pixel(page, to)), { steps: 2 });
    await page.mouse.up();
    await page.waitForFunction(
      ([name, to]) =>
        viewer.recording
          .posesAt(1)
          .some(({ looks, feet }) => looks.name === name && Math.hypot(feet.x - to[0], feet.z - to[2]) < 0.5),
      [name, to] as const,
    );
  };
  await drag("Threat", [-3, 0, -5]);
  await drag("Body", [1, 0, -2]);
  await status.getByText("The threat sees 100% of the body.").waitFor();
  await status.getByText(/Cover is a walk of [5-9]\.\d m/).waitFor();
  assert.ok(
    await page.evaluate(() => viewer.tool.shapes?.some(({ points }) => points.every(({ x }) => x > 4))),
  );
  await drag("Body", [7, 0, -5]);
  await status.getByText("The body is hidden behind wall.").waitFor();
});

test("a saved scenario or net restarts the game, or shows its error", async (t) => {
  const net = (state: string, to = "done") =>
    `version = 1\ncharacter = ["play"]\n[net.play.state.${state}]\non = [{ when = "after(1e6)", to = "${to}" }]\n`;
  const game = (name: string) => scenario({ name, at: [1.5, 0, 0] }, 'rules = "rules.toml"');
  const folder = new Folder(t, { "game.toml": game("Bob"), "rules.toml": net("dozing") });
  const { page } = await folder.play("game.toml");
  await press(page, "Watch");
  await press(page, "Ann");
  await page.locator("summary", { hasText: "dozing" }).waitFor();

  await page.getByLabel("Speed").selectOption("0");
  await press(page, "Cover");
  await press(page, "Auto");

  folder.write("rules.toml", net("dozing", "nowhere"));
  assert.match(await page.getByRole("alert").innerText(), /rules\.toml.*nowhere/s);
  folder.write("rules.toml", net("awake"));
  await page.locator("summary", { hasText: "awake" }).waitFor();
  assert.equal(await page.getByRole("alert").count(), 0);
  assert.equal(await page.getByLabel("Speed").inputValue(), "0");
  for (const name of ["Cover", "Auto"]) await page.getByRole("button", { name, pressed: false }).waitFor();
  await page.waitForTimeout(300);
  assert.equal(await page.evaluate(() => viewer.recording.end), 0);

  folder.write("game.toml", game("Cy"));
  await page.getByRole("button", { name: "Cy" }).waitFor();
});
