// Starts the game, and runs it once for each of the browser's frames. A hidden tab gets none.
import { toBytes } from "./base64";
import { Clipboard } from "./clipboard";
import { Disk } from "./disk";
import { Draft } from "./drafts";
import { Engine, load } from "./engine";
import { FileList } from "./file_list";
import { FileOpener } from "./files";
import { Fullscreen } from "./fullscreen";
import { listenToKeys } from "./keyboard";
import { followLink, unzip } from "./links";
import { Pads } from "./pads";
import { element, tell } from "./page";
import { Picture } from "./picture";
import { Playground } from "./playground";
import { listenToPointer } from "./pointer";
import { Speaker } from "./speaker";
import { Storage } from "./storage";
import { keepBeside } from "./storage/conflicts";

function animate(engine: Engine, playground: Playground, storage: Storage): void {
  const speaker = new Speaker(engine);
  const pads = new Pads(engine, () => speaker.start());
  const picture = new Picture(engine);
  const [clipboard, fullscreen] = [new Clipboard(engine), new Fullscreen(engine)];
  const frame = (time: number) => {
    try {
      pads.poll();
      const news = engine.frame(time);
      storage.followClaims();
      picture.show(news);
      if (news.sounding) speaker.fill();
      void clipboard.serve(news);
      void fullscreen.follow(news.fullscreen);
      playground.showOutput();
      requestAnimationFrame(frame);
    } catch (error) {
      tell(`The game has stopped (${error}). Reload the page to go on from its last save.`);
    }
  };
  requestAnimationFrame(frame);
}

async function start(): Promise<void> {
  let print: (line: string) => void = console.warn;
  const program = await load((line) => print(line));
  const [engine, disk] = [new Engine(program), new Disk(program)];
  const playground = new Playground(engine, disk);
  const fileList = new FileList(engine, disk);
  const storage = new Storage(engine, disk, {
    adopted() {
      playground.followFiles();
      fileList.refresh();
    },
    displaced(path, content) {
      const found = Draft.holding(disk, path);
      if (found) playground.keepAsCopy(found.draft, found.file, content);
      else
        tell(`Another tab wrote ${path} at the same time. This tab's is kept as ${keepBeside(disk, path, content)}.`);
    },
  });
  await storage.load();
  const files = new FileOpener(engine, disk);
  print = (line) => playground.print(line);
  listenToKeys(engine);
  listenToPointer(engine);

  const pauseAndSave = () => {
    playground.flush();
    engine.send({ is: "interrupt" });
    storage.save();
  };
  // A hidden tab may be closed with no further word.
  document.onvisibilitychange = () => document.hidden && pauseAndSave();
  // Firefox may stop a script in the middle of `pagehide`, and waits for this earlier event.
  addEventListener("beforeunload", pauseAndSave);
  onpagehide = () => {
    try {
      pauseAndSave();
    } finally {
      // A game that has stopped throws, and its last save must still be offered after the reload.
      storage.close();
    }
  };
  // The browser kept the page for its Back button, and another tab may have continued its game since.
  onpageshow = ({ persisted }) => persisted && location.reload();

  element("loading").remove();
  document.querySelectorAll("button").forEach((button) => (button.disabled = false));
  element("picture").focus();
  const follow = () =>
    followLink({
      puzzle(text) {
        engine.send({ is: "title" });
        engine.send({ is: "paste", text });
      },
      mod: (text) => playground.open(Draft.of(disk, ...unzip(toBytes(text)))),
      replay: (text) => files.open("link.replay", toBytes(text)),
    });
  addEventListener("hashchange", follow);
  follow();
  animate(engine, playground, storage);
}

function giveUp(advice: string): void {
  element("loading")?.remove();
  element("status").replaceChildren(advice);
}

if (location.protocol === "file:") {
  giveUp(
    "A browser does not run this page straight from the disk. Put its folder on a web host, or run " +
      "'python3 -m http.server --bind 127.0.0.1' in the folder and open http://127.0.0.1:8000.",
  );
} else {
  start().catch((error) =>
    giveUp(`The game cannot start (${error}). It needs a recent browser, and all of its files.`),
  );
}
