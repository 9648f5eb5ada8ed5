import { unpack } from "./data/lines";
import { Recording, VersionError } from "./data/recording";
import { Session } from "./play/session";
import { h } from "./ui/dom";
import { Viewer } from "./viewer";

/** The address may say what to show, as in `game.html#time=12&select=Ada`. */
const wish = (name: string) => new URLSearchParams(location.hash.slice(1)).get(name);

function grantWishes(viewer: Viewer) {
  const [name, time] = [wish("select"), wish("time")];
  if (name !== null) viewer.select(name || undefined);
  if (time === null) return;
  viewer.seek(Number(time) || 0);
  viewer.isPlaying = false;
}

async function replay(packed: string) {
  let recording: Recording | undefined;
  for await (const line of unpack(packed)) {
    if (line.is === "header") recording = new Recording(line);
    else recording?.add(line);
  }
  if (!recording) throw new Error("The page holds no recording.");
  const viewer = new Viewer(recording, false, wish("quality"));
  viewer.isPlaying = true;
  grantWishes(viewer);
  addEventListener("hashchange", () => grantWishes(viewer));
  document.title = `${recording.header.title} · zaroff`;
  document.body.replaceChildren(viewer.element);
  // For the browser's console.
  Object.assign(window, { viewer });
}

function remedyFor(error: unknown): string {
  if (error instanceof VersionError) return "Write it again with a newer zaroff.";
  if (/webgl/i.test(String(error))) return "It needs a browser with WebGL 2 turned on.";
  return "The file may be damaged or cut short.";
}

function fail(error: unknown) {
  const [remedy, cause] = [remedyFor(error), error instanceof Error ? error.message : String(error)];
  document.body.replaceChildren(
    h("p", { className: "notice", role: "alert" }, `This page cannot be shown. ${remedy}\n${cause}`),
  );
}

const packed = document.getElementById("replay")?.textContent;
document.body.append(h("p", { className: "notice" }, "Loading…"));
if (packed || location.protocol === "file:") replay(packed ?? "").catch(fail);
else new Session(wish("quality"), fail);
