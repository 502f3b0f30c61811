// Starts the game, and runs it once for each of the browser's frames. A hidden tab gets none.
import { Clipboard } from "./clipboard";
import { Disk } from "./disk";
import { Draft } from "./drafts";
import { Engine, load } from "./engine";
import { FileExchange } from "./files";
import { Fullscreen } from "./fullscreen";
import { listenToKeys } from "./keyboard";
import { followLink, toBytes, unzip } from "./links";
import { Pads } from "./pads";
import { element, tell } from "./page";
import { Picture } from "./picture";
import { Playground } from "./playground";
import { listenToPointer } from "./pointer";
import { Speaker } from "./speaker";
import { Storage } from "./storage";

const SAVE_INTERVAL = 500;

function animate(engine: Engine, playground: Playground): void {
  const [pads, picture, speaker] = [new Pads(engine), new Picture(engine), new Speaker(engine)];
  const [clipboard, fullscreen] = [new Clipboard(engine), new Fullscreen(engine)];
  const frame = (time: number) => {
    try {
      pads.poll();
      const news = engine.frame(time);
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
  const storage = new Storage(disk);
  await storage.load();
  const [playground, files] = [new Playground(engine, disk), new FileExchange(engine, disk)];
  print = (line) => playground.print(line);
  listenToKeys(engine);
  listenToPointer(engine);

  // A hidden tab may be closed with no further word.
  document.onvisibilitychange = () => {
    if (!document.hidden) return;
    playground.flush();
    engine.send({ is: "interrupt" });
    void storage.save();
  };
  const keepSaving = () => storage.save().then(() => void setTimeout(keepSaving, SAVE_INTERVAL));
  void keepSaving();

  element("status").replaceChildren();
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
  animate(engine, playground);
}

start().catch((error) => tell(`The game cannot start (${error}). It needs a recent browser, and a web server.`));
