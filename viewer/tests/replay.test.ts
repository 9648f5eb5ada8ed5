import assert from "node:assert/strict";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gunzipSync, gzipSync } from "node:zlib";
import { boxes, brightness, colours, drawn, feet, Folder, near, pixel, press, scenario } from "./harness";

test("a replay opens offline, and scrubs and steps to the places in the trace", async (t) => {
  const folder = new Folder(t, { "game.toml": scenario({ at: [1.5, 0, 0] }) });
  folder.run("run game.toml --seconds 20 --html game.html --trace trace.csv");
  const rows = readFileSync(join(folder.path, "trace.csv"), "utf8")
    .trim()
    .split("\n")
    .map((row) => row.split(","));
  const traced = (time: number) =>
    rows
      .find((row) => Number(row[0]) === time && row[1] === "Bob")
      ?.slice(2, 5)
      .map(Number) ?? [NaN];
  const page = await folder.open("game.html");
  for (const time of [15, 1.5, 3]) {
    await page.getByLabel("Time", { exact: true }).fill(String(time));
    near(await feet(page, "Bob"), traced(time), 0.01);
  }
  assert.notDeepEqual(traced(1.5), traced(3));
  await press(page, "Step on");
  near(await feet(page, "Bob"), traced(3.05), 0.01);

  await press(page, "Next event");
  await drawn(page);
  const event = await page.evaluate(
    () => viewer.recording.events.values[viewer.recording.events.times.indexOf(viewer.time)].text,
  );
  assert.ok((await page.getByLabel("Events").innerText()).includes(event));

  await page.getByLabel("Speed").selectOption("16");
  await press(page, "Play");
  await page.getByText("0:20.0 / 0:20.0").waitFor();
});

test("a character that is clicked shows its view, its reasons and its live net", async (t) => {
  const folder = new Folder(t, { "game.toml": scenario({ at: [1.5, 0, 0] }) });
  folder.run("run game.toml --seconds 25 --html game.html");
  const page = await folder.open("game.html", "time=5");
  await page.mouse.click(...(await pixel(page, [0, 0.9, 0])));
  const why = page.getByLabel("Why");
  await why.getByRole("heading", { name: "Ann" }).waitFor();
  const state = why.locator(".state.lit").first();
  const states = () => why.locator("summary b").allTextContents();
  assert.ok((await states()).includes(String(await state.textContent())));
  assert.ok((await states()).includes("count"));
  await page.getByLabel("Time", { exact: true }).fill("16");
  await drawn(page);
  assert.ok(!(await states()).includes("count"));

  await press(page, "Bob");
  await page.getByLabel("Time", { exact: true }).fill("3");
  await why.getByText("chosen cover").waitFor();
  await press(page, "Cover");
  await why.getByText("chosen cover").waitFor({ state: "detached" });
});

test("a key does one thing at a time, and the address can be edited", async (t) => {
  const folder = new Folder(t, { "game.toml": scenario({ at: [1.5, 0, 0] }) });
  folder.run("run game.toml --seconds 4 --html game.html");
  const page = await folder.open("game.html", "time=1");
  await page.getByRole("button", { name: "Ann" }).press("Enter");
  await page.getByRole("heading", { name: "Ann" }).waitFor();
  assert.equal(await page.evaluate(() => document.activeElement?.ariaLabel), "Ann");

  await page.locator("summary").first().press("Space");
  assert.equal(await page.locator("details[open]").count(), 0);
  await press(page, "Help");
  await page.keyboard.press("Escape");
  await page.locator(".help").waitFor({ state: "hidden" });
  assert.deepEqual(await page.evaluate(() => [viewer.selected, viewer.time]), ["Ann", 1]);
  await page.keyboard.press("Escape");
  assert.equal(await page.evaluate(() => viewer.selected), undefined);

  await page.evaluate(() => (location.hash = "time=3&select=Bob"));
  await page.getByText("0:03.0 / 0:04.0").waitFor();
  await page.getByRole("heading", { name: "Bob" }).waitFor();
});

test("names stay text", async (t) => {
  const name = "</script><img src=x>";
  const folder = new Folder(t, { "game.toml": scenario({ name, at: [1.5, 0, 0] }) });
  folder.run("run game.toml --seconds 2 --html game.html");
  const page = await folder.open("game.html", "time=2");
  await press(page, name);
  await page.getByRole("heading", { name }).waitFor();
  assert.equal(await page.locator("img").count(), 0);
});

test("a page that was cut about says so", async (t) => {
  const folder = new Folder(t, { "game.toml": scenario({ at: [1.5, 0, 0] }) });
  folder.run("run game.toml --seconds 2 --html game.html");
  const text = readFileSync(join(folder.path, "game.html"), "utf8");
  folder.write("cut.html", text.replace(/(application\/gzip">.{200})[^<]*/, "$1"));
  const page = await folder.open("game.html");
  await page.goto(page.url().replace("game.html", "cut.html"));
  assert.match(await page.getByRole("alert").innerText(), /damaged/);
});

test("a replay of a newer version is refused by name, by the command and by the page", async (t) => {
  const folder = new Folder(t);
  folder.run("run yard.obj --up y --seconds 1 --html game.html");
  const text = readFileSync(join(folder.path, "game.html"), "utf8");
  const [packed] = text.split('type="application/gzip">')[1].split("<");
  const lines = gunzipSync(Buffer.from(packed, "base64")).toString();
  const newer = gzipSync(lines.replace('"version":1', '"version":99'));
  writeFileSync(join(folder.path, "newer.replay"), newer);
  assert.throws(() => folder.run("play newer.replay --html newer.html"), /newer.replay.*version 99/);
  folder.write("newer.html", text.replace(packed, newer.toString("base64")));
  const page = await folder.open("game.html");
  await page.goto(page.url().replace("game.html", "newer.html"));
  assert.match(await page.getByRole("alert").innerText(), /newer zaroff.*version 99/s);
});

test("fog darkens the ground that is unseen, hides units there, and leaves the background alone", async (t) => {
  const folder = new Folder(t, {
    "strip.obj": boxes({
      ground: [
        [-45, -1, -4],
        [45, 0, 4],
      ],
      post: [
        [0, 0, -1],
        [1, 2, 0],
      ],
    }),
  });
  folder.run("run strip.obj --up y --game scout --scouts 3 --seconds 1 --html game.html");
  const page = await folder.open("game.html", "time=1");
  assert.deepEqual(await page.evaluate(() => viewer.shown.map((pose) => pose.looks.team)), [
    "blue",
    "blue",
    "blue",
  ]);
  const lit = await page.evaluate(() =>
    viewer.shown[0].feet.clone().addScaledVector(viewer.shown[0].facing, 2).toArray(),
  );
  await page.locator(".labels").evaluate((labels) => (labels.style.opacity = "0"));
  const [dark] = await feet(page, "red1");
  await page.evaluate(() => {
    Object.assign(viewer.camera, { distance: 130, pitch: 1.5 }).focus.set(0, 0, 0);
    viewer.camera.heading.set(0, 0, -1);
  });
  await press(page, "Black");
  await drawn(page);
  const pixels = await Promise.all([lit, [dark, 0, 0], [dark, 0, -5.5]].map((place) => pixel(page, place)));
  const black = await colours(page, pixels);
  await press(page, "Black");
  await drawn(page);
  const grey = await colours(page, pixels);
  await page.getByLabel("Fog", { exact: true }).selectOption("");
  await drawn(page);
  const clear = await colours(page, pixels);
  assert.equal(await page.evaluate(() => viewer.shown.length), 6);
  assert.ok(brightness(black[0]) > 300 && brightness(black[1]) < 30, `${black}`);
  assert.ok(brightness(grey[1]) > 100 && brightness(grey[1]) < 300, `${grey}`);
  assert.deepEqual([black[2], grey[2]], [clear[2], clear[2]]);
});

test("the camera pans right round a solid, stays on it, and goes where the minimap is clicked", async (t) => {
  const folder = new Folder(t, {
    "cube.obj": boxes({
      cube: [
        [-10, -10, -10],
        [10, 10, 10],
      ],
    }),
  });
  folder.run("run cube.obj --up y --game scout --surface --scouts 2 --seconds 1 --html game.html");
  const page = await folder.open("game.html");
  const places = await page.evaluate(() => {
    viewer.camera.moveTo(viewer.camera.focus.clone().set(0, 10, 0));
    viewer.camera.settle(Infinity);
    viewer.camera.heading.set(1, 0, 0);
    return Array.from({ length: 150 }, () => {
      viewer.camera.pan(0, 1);
      viewer.camera.settle(0.1);
      return viewer.camera.focus.toArray();
    });
  });
  for (const place of places) near([Math.max(...place.map(Math.abs))], [10], 0.01);
  const passes = (middle: number[]) =>
    places.findIndex((place) => Math.hypot(...place.map((part, i) => part - middle[i])) < 1.5);
  const order = [
    [10, 0, 0],
    [0, -10, 0],
    [-10, 0, 0],
    [-4, 10, 0],
  ].map(passes);
  assert.ok(
    order.every((step, i) => step > (order[i - 1] ?? 0)),
    `${order}`,
  );

  // The minimap is the near side and the far side, so the middle of its right half is the opposite face.
  await page.evaluate(() => {
    viewer.camera.moveTo(viewer.camera.focus.clone().set(0, 10, 0));
    viewer.camera.settle(Infinity);
    viewer.redraw();
  });
  await drawn(page);
  const minimap = page.getByLabel("Minimap");
  const [width, height] = await minimap.evaluate((canvas) => [canvas.clientWidth, canvas.clientHeight]);
  await minimap.click({ position: { x: 0.75 * width, y: height / 2 } });
  near(await page.evaluate(() => viewer.camera.focus.toArray()), [0, -10, 0], 1);
});

test("the keys go up a tower one storey at a time", async (t) => {
  const slabs = Array.from({ length: 5 }, (_, i) => [
    `floor${i}`,
    [
      [-8, 3 * i - 0.2, -8],
      [8, 3 * i, 8],
    ],
  ]);
  const folder = new Folder(t, {
    "yard.obj": boxes(Object.fromEntries(slabs)),
    "game.toml": scenario({ at: [1.5, 0, 0] }),
  });
  folder.run("run game.toml --seconds 1 --html game.html");
  const page = await folder.open("game.html");
  const seen = () =>
    page.evaluate(() => [viewer.camera.focus.y, viewer.stage.shared.cut.value, viewer.shown.length]);
  near(await seen(), [0, 2, 2], 0.1);
  await page.keyboard.press("PageUp");
  await page.keyboard.press("PageUp");
  await drawn(page);
  near(await seen(), [6, 8, 0], 0.1);
});

test("a thousand units take a few draws", async (t) => {
  const folder = new Folder(t, {
    "plain.obj": boxes({
      ground: [
        [-40, -1, -40],
        [40, 0, 40],
      ],
    }),
  });
  folder.run("run plain.obj --up y --game scout --scouts 500 --seconds 1 --html game.html");
  const page = await folder.open("game.html", "time=1");
  await page.getByLabel("Fog", { exact: true }).selectOption("");
  await drawn(page);
  const [units, { calls, triangles }] = await page.evaluate(
    () => [viewer.shown.length, viewer.stage.renderer.info.render] as const,
  );
  assert.equal(units, 1000);
  assert.ok(calls < 20 && triangles > 100 * units, `${calls} draws of ${triangles} triangles`);
});

test("five minutes of ten characters in the house are under 5 MB", (t) => {
  const folder = new Folder(t);
  folder.run("run builtin:house --seekers 1 --hiders 9 --seconds 300 --html game.html");
  const { size } = statSync(join(folder.path, "game.html"));
  t.diagnostic(`${size} bytes`);
  assert.ok(size < 5e6);
});
