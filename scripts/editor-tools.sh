# shellcheck shell=bash
# Functions that install what tests/editors needs, and all that the tests need. Each does nothing the second time.

# shellcheck source=scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"
EDITORS=$ROOT/build/editors
TEST_PACKAGES=(catch2 ccache chromium fish git zsh)
# shellcheck disable=SC2034  # For the scripts that source this one.
LINT_PACKAGES=(catch2 clang-format-19 clang-tidy-19 shellcheck)

need_extension_packages() {
  local folder=$ROOT/editors/vscode
  local stamp=$folder/node_modules/installed-package-lock.json
  cmp -s "$folder/package-lock.json" "$stamp" && return
  (cd "$folder" && npm ci --silent) && cp "$folder/package-lock.json" "$stamp"
}

# Debian's Neovim is too old for vim.lsp.config.
need_editor_tools() {
  need_oracles
  pip_install "$ORACLES/torch" tests/editors/requirements.txt
  need_extension_packages
  if command -v micromamba >/dev/null; then
    [[ -x $EDITORS/nvim/bin/nvim ]] || micromamba create -q -y -p "$EDITORS/nvim" -c conda-forge nvim=0.12
  else
    echo "note: without micromamba, install Neovim 0.11 or later yourself" >&2
  fi
}

need_test_tools() {
  need_packages "${TEST_PACKAGES[@]}"
  need_oracles
  need_framework_oracles
  need_vendor_oracles
  need_clients
  need_editor_tools
}

# Uses the extension in a real editor. Needs micromamba.
try_vscode() {
  need_build_tools
  need_packages chromium
  need_editor_tools
  pip_install "$ORACLES/torch" tests/browser/requirements.txt
  [[ -x $EDITORS/code-server/bin/code-server ]] ||
    micromamba create -q -y -p "$EDITORS/code-server" -c conda-forge code-server=4.114
  build release
  "$ORACLES/torch/bin/python" "$ROOT/tests/editors/try_vscode.py" \
    "$EDITORS/code-server/bin/code-server" "$ROOT/build/release/att-migrate" "$EDITORS/screens"
}
