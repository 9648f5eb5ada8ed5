/** The command, a browser, and a small level for the two to show. */

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { after, type TestContext } from "node:test";
import { pathToFileURL } from "node:url";
import { type Browser, chromium, type Page } from "playwright-core";
import type { Viewer } from "../src/viewer";

declare global {
  const viewer: Viewer;
}

const ZAROFF = process.env.ZAROFF ?? resolve("..", process.env.CARGO_TARGET_DIR ?? "target", "debug/zaroff");
const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
const CHROMIUM = process.env.CHROMIUM ?? onPath.find((path) => existsSync(path));

let browser: Promise<Browser> | undefined;
after(async () => (await browser)?.close());

export class Folder {
  readonly path = mkdtempSync(join(tmpdir(), "zaroff-viewer-"));

  constructor(
    private readonly t: TestContext,
    files: Record<string, string> = {},
  ) {
    t.after(() => rmSync(this.path, { recursive: true }));
    for (const [name, text] of Object.entries({ "yard.obj": YARD, ...files })) this.write(name, text);
  }

  write(name: string, content: string | Uint8Array) {
    writeFileSync(join(this.path, name), content);
  }

  run(line: string): string {
    return execFileSync(ZAROFF, line.split(" "), { cwd: this.path, encoding: "utf8", maxBuffer: 1 << 28 });
  }

  /** Opens a page from the disk, with the network off. */
  async open(name: string, wishes = "time=0"): Promise<Page> {
    const page = await this.page(true);
    const address = `${pathToFileURL(join(this.path, name))}#${wishes}`;
    await page.goto(address);
    await drawn(page);
    return page;
  }

  /** Opens the page of `zaroff play`. `heard` fills with each line that the page is sent. */
  async play(line: string): Promise<{ page: Page; heard: string[] }> {
    const server = spawn(ZAROFF, ["play", "--no-open", "--json", ...line.split(" ")], {
      cwd: this.path,
      stdio: ["ignore", "pipe", "inherit"],
    });
    this.t.after(() => server.kill());
    const ended = once(server, "exit").then(() => ['{"address": "the server has stopped"}']);
    const [first] = await Promise.race([once(createInterface(server.stdout), "line"), ended]);
    const [page, heard] = [await this.page(false), [] as string[]];
    page.on("websocket", (socket) =>
      socket.on("framereceived", ({ payload }) => heard.push(...String(payload).trim().split("\n"))),
    );
    await page.goto(JSON.parse(first).address);
    return { page, heard };
  }

  private async page(offline: boolean): Promise<Page> {
    assert.ok(CHROMIUM, "install Chromium, or name it in $CHROMIUM");
    browser ??= chromium.launch({ executablePath: CHROMIUM, args: ["--enable-unsafe-swiftshader"] });
    const page = await (await browser).newPage({ viewport: { width: 640, height: 400 }, offline });
    const errors: string[] = [];
    page.setDefaultTimeout(120_000);
    page.on(
      "request",
      (request) => request.isNavigationRequest() || errors.push(`asked for ${request.url()}`),
    );
    page.on("pageerror", (error) => errors.push(String(error)));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    this.t.after(async () => {
      await page.close();
      assert.deepEqual(errors, []);
    });
    return page;
  }
}

export async function drawn(page: Page) {
  await page.waitForSelector(".viewer[aria-busy=false]");
}

export function press(page: Page, name: string) {
  return page.getByRole("button", { name, exact: true }).click();
}

/** Where a place is in the window. */
export function pixel(page: Page, place: number[]): Promise<[number, number]> {
  return page.evaluate((place) => {
    const { left, top } = viewer.screen.getBoundingClientRect();
    const at = viewer.pixelOf(viewer.camera.focus.clone().fromArray(place));
    return [left + (at?.x ?? NaN), top + (at?.y ?? NaN)] as [number, number];
  }, place);
}

/** An actor's feet at the viewer's time, or none if it is not there. */
export function feet(page: Page, name: string): Promise<number[]> {
  return page.evaluate(
    (name) =>
      viewer.recording
        .posesAt(viewer.time)
        .find((pose) => pose.looks.name === name)
        ?.feet.toArray() ?? [],
    name,
  );
}

/** The red, green and blue that the window shows at each of some pixels. */
export async function colours(page: Page, pixels: [number, number][]): Promise<number[][]> {
  const picture = [...(await page.screenshot())];
  return page.evaluate(
    async ([picture, pixels]) => {
      const image = await createImageBitmap(new Blob([Uint8Array.from(picture)]));
      const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
      pen?.drawImage(image, 0, 0);
      return pixels.map(([x, y]) => [...(pen?.getImageData(x, y, 1, 1).data ?? [])].slice(0, 3));
    },
    [picture, pixels] as const,
  );
}

export const brightness = (colour: number[]) => colour[0] + colour[1] + colour[2];

export function near(actual: number[], expected: number[], within: number) {
  const miss = Math.hypot(...expected.map((part, axis) => part - actual[axis]));
  assert.ok(miss <= within, `${actual} is not within ${within} of ${expected}`);
}

export function boxes(list: Record<string, [number[], number[]]>): string {
  const faces = ["1 5 7 3", "2 4 8 6", "1 2 6 5", "3 7 8 4", "1 3 4 2", "5 6 8 7"];
  return Object.entries(list)
    .flatMap(([name, ends]) => [
      `o ${name}`,
      ...Array.from(
        { length: 8 },
        (_, corner) => `v ${[0, 1, 2].map((axis) => ends[(corner >> axis) & 1][axis]).join(" ")}`,
      ),
      ...faces.map((face) => `f ${face.replace(/\d/g, (corner) => String(Number(corner) - 9))}`),
    ])
    .join("\n");
}

/** 24 by 16 m, with a wall across x = 4 that ends at z = 2. Its places are the page's too. */
const YARD = boxes({
  ground: [
    [-12, -0.5, -8],
    [12, 0, 8],
  ],
  wall: [
    [3.8, 0, -8],
    [4.2, 2.6, 2],
  ],
  crate: [
    [-8, 0, 3],
    [-6, 2.2, 5],
  ],
});

/** Ann seeks, from home at the origin. */
export function scenario(hider: { name?: string; at: number[]; stays?: boolean }, more = ""): string {
  return `level = "yard.obj"\nup = "y"\nhome = [0, 0, 0]\n${more}
[[character]]\nname = "Ann"\nrole = "seeker"\nat = [0, 0, 0]
[[character]]\nname = ${JSON.stringify(hider.name ?? "Bob")}\nrole = "hider"\nat = [${hider.at}]\nstay = ${hider.stays ?? false}\n`;
}
