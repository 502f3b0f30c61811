// Starts the game, and runs it once for each of the browser's frames. A hidden tab gets no frames.
import { fromBase64 } from "./base64";
import { Clipboard } from "./clipboard";
import { Disk } from "./disk";
import { Engine, load } from "./engine";
import { FileList } from "./file_list";
import { FileOpener } from "./files";
import { Fullscreen } from "./fullscreen";
import { findGameZip } from "./game_zip";
import { showIdentity } from "./identity";
import { listenToKeys } from "./keyboard";
import { followLink, unzip } from "./links";
import { listenToMenu, openMenu } from "./menu";
import { workOffline } from "./offline";
import { Pads } from "./pads";
import { element, showMessage } from "./page";
import { PhoneKeyboard } from "./phone_keyboard";
import { Picture } from "./picture";
import { Playground } from "./playground";
import { Draft } from "./playground/drafts";
import { listenToPointer } from "./pointer";
import { Speaker } from "./speaker";
import { Storage } from "./storage";
import { saveBeside } from "./storage/conflicts";

function animate(engine: Engine, picture: Picture, playground: Playground, storage: Storage): void {
  const speaker = new Speaker(engine);
  const pads = new Pads(engine, () => speaker.start());
  const clipboard = new Clipboard(engine);
  const fullscreen = new Fullscreen(engine);
  const phoneKeyboard = new PhoneKeyboard(engine);
  const frame = (time: number) => {
    try {
      pads.poll();
      picture.reportDisplay();
      const report = engine.frame(time);
      phoneKeyboard.follow(report);
      if (report.openMenu) openMenu();
      storage.syncClaims();
      picture.show(report);
      if (report.sounding) speaker.fill();
      void clipboard.handleRequests(report);
      void fullscreen.set(report.fullscreen);
      playground.update();
      requestAnimationFrame(frame);
    } catch (error) {
      showMessage(`The game has stopped (${error}). Reload the page to go on from its last save.`);
    }
  };
  requestAnimationFrame(frame);
}

async function start(): Promise<void> {
  let print: (line: string) => void = console.warn;
  document.title = "Loading…";
  const loading = load((line) => print(line));
  const [program, gameZip] = await Promise.all([loading, findGameZip(loading)]);
  const engine = new Engine(program);
  if (gameZip) engine.startAlone(new Uint8Array(await gameZip.arrayBuffer()));
  showIdentity(engine.ownGame);
  const disk = new Disk(program);
  const playground = new Playground(engine, disk);
  const fileList = new FileList(engine, disk);
  const storage = new Storage(engine, disk, {
    filesChanged() {
      playground.reloadFiles();
      fileList.refresh();
    },
    conflict(path, content) {
      const found = Draft.containing(disk, path);
      if (found) {
        playground.saveAsCopy(found.draft, found.file, content);
      } else {
        const copy = saveBeside(disk, path, content);
        showMessage(`Another tab wrote ${path} at the same time. This tab's is kept as ${copy}.`);
      }
    },
  });
  await storage.load();
  const files = new FileOpener(engine, disk);
  if (!engine.ownGame) print = (line) => playground.print(line);
  listenToKeys(engine, playground);
  listenToMenu();
  const picture = new Picture(engine);
  listenToPointer(engine, picture);

  const pauseAndSave = () => {
    playground.flush();
    engine.send({ is: "interrupt" });
    storage.save();
  };
  // A hidden tab may be closed without any further event.
  document.onvisibilitychange = () => {
    if (document.hidden) pauseAndSave();
  };
  // Firefox may stop a script in the middle of `pagehide`, and waits for this earlier event.
  addEventListener("beforeunload", pauseAndSave);
  onpagehide = () => {
    try {
      pauseAndSave();
    } finally {
      // `pauseAndSave` throws if the game has crashed. Its last save must still be offered after the reload.
      storage.close();
    }
  };
  // If the browser restored the page from its back/forward cache, another tab may have continued its game meanwhile.
  onpageshow = ({ persisted }) => {
    if (persisted) location.reload();
  };

  element("loading").remove();
  for (const button of document.querySelectorAll("button")) button.disabled = false;
  // A page that has the game in a frame must not jump to it.
  element("picture").focus({ preventScroll: true });
  const links = {
    puzzle(text: string) {
      engine.send({ is: "title" });
      engine.send({ is: "paste", text });
    },
    mod(text: string) {
      const mod = unzip(fromBase64(text));
      playground.open(Draft.create(disk, mod.name, mod.files));
    },
    replay: (text: string) => files.open("link.replay", fromBase64(text)),
  };
  const follow = () => followLink(engine.ownGame ? { replay: links.replay } : links);
  addEventListener("hashchange", follow);
  follow();
  animate(engine, picture, playground, storage);
  workOffline().catch(console.warn);
}

function showStartError(advice: string): void {
  document.title = "The game cannot start";
  element("loading")?.remove();
  element("status").replaceChildren(advice);
}

if (location.protocol === "file:") {
  showStartError(
    "A browser does not run this page straight from the disk. Put its folder on a web host, or run " +
      "'python3 -m http.server --bind 127.0.0.1' in the folder and open http://127.0.0.1:8000.",
  );
} else {
  start().catch((error) =>
    showStartError(
      `The game cannot start (${error}). It needs a recent browser, and all of its files. Reload the page to try again.`,
    ),
  );
}
