# shellcheck shell=bash
# Functions that install and build what the other scripts need. Each does nothing the second time.

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
ORACLES=$ROOT/build/oracles
JOBS=${ATT_JOBS:-2}

# Installs those of the given Debian packages that are missing.
need_packages() {
  if ! command -v dpkg-query >/dev/null; then
    echo "note: no apt here, so install the equivalents of these yourself: $*" >&2
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f='${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || as_root=(sudo)
  echo "Installing ${missing[*]}" >&2
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

need_build_tools() {
  local packages=(libcli11-dev libfmt-dev libtomlplusplus-dev libutf8proc-dev libxxhash-dev
    libyaml-cpp-dev nlohmann-json3-dev zlib1g-dev)
  command -v c++ >/dev/null || packages+=(g++)
  command -v cmake >/dev/null || packages+=(cmake)
  command -v ninja >/dev/null || packages+=(ninja-build)
  command -v npm >/dev/null || packages+=(npm)
  need_packages "${packages[@]}"
}

# build PRESET [CMAKE OPTION...]
build() {
  local preset=$1
  shift
  (cd "$ROOT" && cmake --preset "$preset" --log-level=WARNING "$@" >/dev/null &&
    cmake --build --preset "$preset" -j "$JOBS" >&2)
}

make_venv() {
  python3 -c 'import ensurepip' 2>/dev/null || need_packages python3-venv
  python3 -m venv "$1"
}

# pip_install ENVIRONMENT REQUIREMENTS [PIP OPTION...]
pip_install() {
  local environment=$1 requirements=$2
  shift 2
  local stamp=$environment/installed-${requirements//\//-}
  cmp -s "$ROOT/$requirements" "$stamp" && return
  "$environment/bin/python" -m pip install --quiet --disable-pip-version-check "$@" \
    -r "$ROOT/$requirements"
  cp "$ROOT/$requirements" "$stamp"
}

# CPU PyTorch runs the rewritten programs, and CPython 3.14 judges the newest syntax.
need_oracles() {
  if command -v micromamba >/dev/null; then
    [[ -x $ORACLES/torch/bin/python ]] ||
      micromamba create -q -y -p "$ORACLES/torch" -c conda-forge python=3.12 pytorch-cpu=2.13.0 pip
    [[ -x $ORACLES/python/bin/python ]] ||
      micromamba create -q -y -p "$ORACLES/python" -c conda-forge python=3.14.8
  elif ! "$ORACLES/torch/bin/python" -c 'import torch' 2>/dev/null; then
    echo "note: without micromamba PyTorch comes from PyPI, with gigabytes of CUDA libraries" >&2
    make_venv "$ORACLES/torch"
    "$ORACLES/torch/bin/python" -m pip install --quiet torch==2.13.0
  fi
  pip_install "$ORACLES/torch" tests/requirements.txt
}

# Paddle and MindSpore judge the rules about them. Their gigabytes stay apart from PyTorch's.
need_framework_oracles() {
  [[ -x $ORACLES/frameworks/bin/python ]] || "$ORACLES/torch/bin/python" -m venv "$ORACLES/frameworks"
  pip_install "$ORACLES/frameworks" tests/graph/requirements.txt
  pip_install "$ORACLES/torch" tests/conversion/requirements.txt \
    --no-deps --upgrade --target "$ORACLES/torchvision"
}

# The vendor's run-time tools and TensorBoard see PyTorch, but its other tests must not see them.
need_vendor_oracles() {
  [[ -x $ORACLES/vendor/bin/python ]] ||
    "$ORACLES/torch/bin/python" -m venv --system-site-packages "$ORACLES/vendor"
  local where='import sysconfig; print(sysconfig.get_path("purelib"))'
  # A virtual environment that is made from another does not see that one's packages by itself.
  "$ORACLES/torch/bin/python" -c "$where" >"$("$ORACLES/vendor/bin/python" -c "$where")/torch.pth"
  pip_install "$ORACLES/vendor" tests/verify/requirements.txt --no-deps --no-compile
}

# need_npm_package NAME@VERSION FOLDER: unpacks one that has no dependencies.
need_npm_package() {
  local package=$1 folder=$2
  [[ -f $folder/installed && $(<"$folder/installed") == "$package" ]] && return
  rm -rf "$folder"
  mkdir -p "$folder"
  (cd "$folder" && archive=$(npm pack --loglevel=error --ignore-scripts "$package") &&
    tar -xf "$archive" --strip-components 1 && rm "$archive")
  echo "$package" >"$folder/installed"
}

# The programs that users meet att-migrate through, and an independent judge of SARIF.
need_clients() {
  pip_install "$ORACLES/torch" tests/browser/requirements.txt
  pip_install "$ORACLES/torch" tests/install/requirements.txt
  need_npm_package @microsoft/sarif-multitool-linux@5.7.0 "$ORACLES/sarif"
  chmod +x "$ORACLES/sarif/Sarif.Multitool"
}
