# shellcheck shell=bash
# Functions that `run` and `release` share, to install tools and build for other platforms. They need Debian and rustup.

cache=${XDG_CACHE_HOME:-$HOME/.cache}/pillbox-ci
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$cache/target}
mkdir -p "$cache"

emscripten_version=4.0.9
windows=x86_64-pc-windows-gnu
wasm=wasm32-unknown-emscripten

step() {
  printf '\n== %s (at %d s)\n' "$*" "$SECONDS"
  "$@"
}

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

install_packages() {
  if [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$@" 2>&1 | sort -u) != installed ]]; then
    as_root apt-get update -qq
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
  fi
}

# `install_from_conda NAME VERSION` installs into the cache's folder NAME-VERSION.
install_from_conda() {
  if [[ ! -d $cache/$1-$2/conda-meta ]]; then
    micromamba create -y -q -p "$cache/$1-$2" -c conda-forge "$1=$2"
  fi
}

# Sets `target_flags` to what Cargo needs for a target. Where rustup cannot add it, its standard library is built from source.
use_target() {
  target_flags=(--locked --target "$1")
  if rustup target add "$1" &>/dev/null; then
    return
  fi
  local version libraries
  version=$(rustc --version | cut -d ' ' -f 2)
  libraries=$(rustc --print sysroot)/lib/rustlib
  if [[ ! -d $libraries/src ]]; then
    install_from_conda rust-src "$version"
    ln -sfn "$cache/rust-src-$version/lib/rustlib/src" "$libraries/src"
  fi
  export RUSTC_BOOTSTRAP=1
  target_flags+=("-Zbuild-std=std,panic_unwind")
  if [[ $1 == "$windows" && ! -f $libraries/$1/lib/rsend.o ]]; then
    mkdir -p "$libraries/$1/lib"
    for object in rsbegin rsend; do
      rustc --target "$1" --emit obj "$libraries/src/rust/library/rtstartup/$object.rs" -o "$libraries/$1/lib/$object.o"
    done
  fi
}

use_windows() {
  install_packages gcc-mingw-w64-x86-64-win32
  use_target $windows
}

# Sets up Wine, with a prefix of its own in the cache.
use_wine() {
  install_packages wine wine64 gcc-mingw-w64-x86-64-win32
  export WINEPREFIX=$cache/wine WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml="
  local library=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
  if [[ ! -f $library ]]; then
    env -u DISPLAY wineboot --init &>/dev/null
  fi
  # Wine 8 lacks the library from which Rust takes random numbers.
  if [[ ! -f $library ]]; then
    x86_64-w64-mingw32-gcc -Wall -Wextra -Werror -shared tests/platforms/random.c -ladvapi32 -o "$library"
  fi
}

use_emscripten() {
  if ! command -v emcc >/dev/null; then
    install_from_conda emscripten $emscripten_version
    export CONDA_PREFIX=$cache/emscripten-$emscripten_version
    export PATH=$CONDA_PREFIX/bin:$PATH
  fi
  use_target $wasm
}

# Builds the game and its commands as pillbox.js and pillbox.wasm.
build_wasm() (
  use_emscripten
  local settings=(
    # A higher level runs Binaryen, and the Binaryen in conda-forge's Emscripten is too old.
    -O1 -sASSERTIONS=0 "-Wl,--compress-relocations,--strip-debug"
    -sMODULARIZE -sEXPORT_NAME=Pillbox -sINVOKE_RUN=0 -sDYNAMIC_EXECUTION=0 -sSUPPORT_LONGJMP=wasm -lnodefs.js
    # The stack must be larger than the share of it that scripts may use.
    -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=4MB
    "-sEXPORTED_RUNTIME_METHODS=callMain,ccall,ENV,FS,HEAPU8,HEAPF32"
    "-sEXPORTED_FUNCTIONS=_main,_pillbox_start_alone,_pillbox_hear,_pillbox_frame,_pillbox_pixels,_pillbox_samples"
  )
  cargo rustc "${target_flags[@]}" --profile web --no-default-features --features web --bin pillbox -- "${settings[@]/#/-Clink-arg=}"
)

install_page_tools() {
  if [[ ! assets/web/node_modules -nt assets/web/package-lock.json ]]; then
    npm ci --prefix assets/web --no-audit --no-fund
  fi
}

# Builds the complete web page into the given folder. `build_wasm` must have run.
build_page() {
  install_packages xz-utils
  install_page_tools
  mkdir -p "$1"
  cp "$CARGO_TARGET_DIR/$wasm/web/pillbox.js" "$1"
  xz --stdout --check=crc32 --lzma2=preset=9e,dict=8MiB,pb=0 "$CARGO_TARGET_DIR/$wasm/web/pillbox.wasm" >"$1/pillbox.wasm.xz"
  node assets/web/build.mjs "$1"
}
