# Installs what the other scripts need and this machine lacks, and says so. Source it from the
# repository's root. System packages come from apt; the rest goes in one folder, never system-wide.

TOOLS=${ISOTERRA_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/isoterra}
CONDA_RUST=1.96.0

# The packages that build for this machine. One selection for every command gives each crate one set of features, and so one build.
NATIVE=(--locked --workspace --exclude isoterra-js)

build_for_tests() { cargo build "${NATIVE[@]}" --lib --bins --tests --examples; }

has() { command -v "$1" >/dev/null; }

# Runs a command as the phase called $1, and prints its time. It is also added to the file $ISOTERRA_PHASES, if that is set.
phase() {
  local start=$SECONDS
  echo "== $1"
  "${@:2}"
  printf '== %4d s  %s\n' $((SECONDS - start)) "$1" | tee -a "${ISOTERRA_PHASES:-/dev/null}"
}

need_apt() {
  has dpkg-query || { echo "This is not Debian or Ubuntu. Make sure that you have: $*" >&2; return; }
  local missing=() package root=()
  for package in "$@"; do
    dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  echo "Installing with apt: ${missing[*]}" >&2
  [ "$(id -u)" = 0 ] || root=(sudo)
  "${root[@]}" apt-get update -qq
  "${root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# The first name on Debian, and the second on Ubuntu.
browser_package() { if grep -qs '^ID=ubuntu' /etc/os-release; then echo "$2"; else echo "$1"; fi; }

# Ubuntu's browsers are snaps under other names, and may be there already.
need_chromium() { has chromium || has chromium-browser || has google-chrome || need_apt "$(browser_package chromium chromium-browser)"; }
need_firefox() { has firefox-esr || has firefox || need_apt "$(browser_package firefox-esr firefox)"; }

# Mesa's two software drivers, lavapipe and llvmpipe, and the programs with which the tests check windows and files.
need_test_programs() {
  need_apt mesa-vulkan-drivers libvulkan1 libegl1 libgl1-mesa-dri \
    xvfb xdotool imagemagick libxkbcommon-x11-0 libxcursor1 libxi6 gdal-bin openexr gcc libc6-dev python3
  need_node_modules
}

# Puts cargo and rustc for a target first on PATH: rustup's, or conda-forge's where rustup cannot download.
need_target() {
  local target=$1 version=${2:-$CONDA_RUST}
  [ ! -d "$(rustc --print sysroot)/lib/rustlib/$target" ] || return 0
  local prefix=$TOOLS/rust-$version
  if [ ! -d "$prefix/lib/rustlib/$target" ]; then
    echo "Adding Rust's $target target" >&2
    if has rustup && rustup target add "$target" 2>/dev/null; then return 0; fi
    has micromamba || { echo "rustup cannot add $target, and there is no micromamba to try instead" >&2; return 1; }
    micromamba "$([ -d "$prefix" ] && echo install || echo create)" -y -q -p "$prefix" -c conda-forge "rust=$version" "rust-std-$target=$version"
  fi
  # Its own target folder, since a change of compiler would rebuild the usual one.
  export PATH=$prefix/bin:$PATH CARGO_TARGET_DIR=$PWD/target/rust-$version
  [ -z "${CARGO_BUILD_BUILD_DIR:-}" ] || CARGO_BUILD_BUILD_DIR+=/rust-$version
}

# The standard library's source, which cargo needs to build that itself.
need_rust_source() {
  [ ! -d "$(rustc --print sysroot)/lib/rustlib/src" ] || return 0
  echo "Adding the source of Rust's standard library" >&2
  case $(rustc --print sysroot) in
    "$TOOLS"/*) micromamba install -y -q -p "$(rustc --print sysroot)" -c conda-forge "rust-src=$CONDA_RUST" ;;
    *) rustup component add rust-src ;;
  esac
}

# Whether wasm-opt is version 116 or later. Older ones lack passes, or corrupt the module without a word.
has_sound_wasm_opt() {
  [[ $(wasm-opt --version 2>/dev/null) =~ version[\ _]([0-9]+) ]] && [ "${BASH_REMATCH[1]}" -ge 116 ]
}

# The wasm target, trunk, wasm-opt and the wasm-bindgen of Cargo.lock.
need_wasm_tools() {
  export PATH=$TOOLS/bin:$TOOLS/web/bin:$PATH
  if ! has trunk || ! has_sound_wasm_opt; then
    echo "Installing trunk and binaryen in $TOOLS" >&2
    if has micromamba; then
      micromamba create -y -q -p "$TOOLS/web" -c conda-forge trunk binaryen
    else
      has trunk || cargo install --quiet --locked --root "$TOOLS" trunk
      has_sound_wasm_opt || cargo install --quiet --force --locked --root "$TOOLS" wasm-opt
    fi
    hash -r
    has_sound_wasm_opt || { echo "$(command -v wasm-opt) is older than version 116" >&2; return 1; }
  fi
  local version
  version=$(sed -n '/^name = "wasm-bindgen"$/{n;s/.*"\(.*\)"/\1/p;}' Cargo.lock)
  if [ "$(wasm-bindgen --version 2>/dev/null)" != "wasm-bindgen $version" ]; then
    echo "Installing wasm-bindgen $version in $TOOLS" >&2
    CARGO_PROFILE_RELEASE_OPT_LEVEL=0 cargo install --quiet --force --root "$TOOLS" --bin wasm-bindgen --version "$version" wasm-bindgen-cli
  fi
  need_target wasm32-unknown-unknown
}

# The npm packages of the browser tests, the linter and the type checker.
need_node_modules() {
  has npm || need_apt nodejs npm
  [ tests/web/node_modules/.package-lock.json -nt tests/web/package-lock.json ] && return 0
  echo "Installing npm packages in tests/web" >&2
  (cd tests/web && npm ci --silent --no-audit --no-fund)
}

# Puts the tools that build, check and test the Python package on PATH.
need_python_tools() {
  local folder=$TOOLS/python list=crates/python/tests/requirements.txt
  if ! cmp --silent $list "$folder/requirements.txt"; then
    need_apt python3-venv
    echo "Installing Python packages in $folder" >&2
    python3 -m venv "$folder"
    "$folder/bin/pip" install --quiet --disable-pip-version-check --requirement $list
    cp $list "$folder"
  fi
  export PATH=$folder/bin:$PATH
}

# Minifies, in place, the scripts in the folder $1 that match the pattern $2.
minify() {
  need_node_modules
  tests/web/node_modules/.bin/esbuild "$1/$2" --minify --outdir="$1" --allow-overwrite --log-level=warning
}

# Prints the wasm file $2, packed with xz at the level $1, as the `xz-decompress` package reads it.
pack_wasm() {
  has xz || need_apt xz-utils
  xz --stdout --threads 1 --check crc32 --lzma2="preset=$1,pb=0,dict=4MiB" "$2"
}

# Starts a PostgreSQL for tests on a free port of this machine, and sets ISOTERRA_POSTGRES. Call stop_postgres on exit.
start_postgres() {
  need_apt postgresql python3
  local programs port
  programs=$(find /usr/lib/postgresql -name initdb -printf '%h\n' | sort -V | tail -1)
  port=$(python3 -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])')
  postgres_folder=$(mktemp -d)
  pg_ctl=(env --chdir / "$programs/pg_ctl" --silent --pgdata "$postgres_folder/data")
  # It refuses to run as root.
  if [ "$(id -u)" = 0 ]; then
    chown postgres "$postgres_folder"
    pg_ctl=(runuser --user postgres -- "${pg_ctl[@]}")
  fi
  "${pg_ctl[@]}" initdb --options '--username referee --auth trust --encoding UTF8 --no-locale --no-sync'
  "${pg_ctl[@]}" start --log "$postgres_folder/log" \
    --options "-h 127.0.0.1 -p $port -k $postgres_folder -c max_connections=400"
  export ISOTERRA_POSTGRES=postgres://referee@127.0.0.1:$port
}

stop_postgres() {
  [ -n "${postgres_folder:-}" ] || return 0
  "${pg_ctl[@]}" stop --mode immediate || true
  rm -rf "$postgres_folder"
}
