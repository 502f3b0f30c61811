// `node wasm.cjs FOLDER/pillbox.js ARGUMENTS` runs a command of the web build, which sees the current folder.
/* eslint-disable @typescript-eslint/no-require-imports -- Emscripten's output is CommonJS */
const [script, ...args] = process.argv.slice(2);

require(script)().then((program) => {
  program.FS.mkdir("/here");
  program.FS.mount(program.FS.filesystems.NODEFS, { root: "." }, "/here");
  program.FS.chdir("/here");
  process.exitCode = program.callMain(args);
});
