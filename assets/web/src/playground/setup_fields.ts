// The fields that say how a draft is played: the script, and what `--stage`, `--kick` and `--set` take.
import type { PageMessage } from "../engine";
import { element, fillList } from "../page";
import type { Draft, Setup } from "./drafts";
import { shippedKicks } from "./templates";

const MAX_STAGE = 1000;
const MAX_OPTIONS_LENGTH = 1000;
const NAMES = ["played", "stage", "kick", "options"] as const;

function field(name: keyof Setup): HTMLInputElement | HTMLSelectElement {
  return element(`setup-${name}`);
}

export function listenToSetup(changed: () => void): void {
  for (const name of NAMES) field(name).onchange = changed;
}

export function readSetup(): Setup {
  return Object.fromEntries(NAMES.map((name) => [name, field(name).value])) as Setup;
}

export function showSetup(draft: Draft): void {
  const setup = draft.setup();
  const scripts = draft.playable();
  fillList(element("setup-played"), scripts, setup.played, setup.played ? undefined : "Choose a script");
  fillList(element("setup-kick"), [...scripts, ...shippedKicks()], setup.kick, "The mode's own");
  for (const name of ["stage", "options"] as const) {
    if (document.activeElement !== field(name)) field(name).value = setup[name];
  }
  element("setup-menu").classList.toggle("changed", Boolean(setup.stage || setup.kick || setup.options));
}

/** Returns the message that starts the draft's game. Throws if the setup is wrong. */
export function startMessage(draft: Draft): PageMessage {
  const { played, stage, kick, options } = draft.setup();
  if (!played) throw new Error("Choose the script to play, in the list beside Play.");
  if (stage && !(/^\d+$/.test(stage) && Number(stage) >= 1 && Number(stage) <= MAX_STAGE)) {
    throw new Error(`Setup: a stage is a number from 1 to ${MAX_STAGE}.`);
  }
  if (options.length > MAX_OPTIONS_LENGTH) throw new Error(`Setup: options are over ${MAX_OPTIONS_LENGTH} characters.`);
  const settings = (options.match(/(?:"[^"]*"|\S)+/g) ?? []).map((setting) => setting.replaceAll('"', ""));
  const wrong = settings.find((setting) => !/^[^=]+=/.test(setting));
  if (wrong !== undefined) throw new Error(`Setup: write '${wrong}' as KEY=VALUE, such as level=10.`);
  return {
    is: "try",
    path: draft.pathToPlay(played),
    stage: stage ? Number(stage) : undefined,
    kick: draft.playable().includes(kick) ? draft.pathOf(kick) : shippedKicks().find((name) => name === kick),
    settings,
  };
}
