# Sourced by the other scripts. Moves to the root of the checkout.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}
venv=$PWD/build/venv

# stage NAME COMMAND...: runs the command, and says how long it took.
stage() {
  local name=$1 start=$SECONDS
  shift
  echo "== $name"
  "$@"
  echo "== $name: $((SECONDS - start)) s"
}

# install_packages GROUP...: installs what is missing from those groups of debian-packages.txt.
install_packages() {
  if ! command -v apt-get >/dev/null; then
    echo "There is no apt-get here; docs/install.md lists what to install."
    return
  fi
  local group wanted plan
  wanted=$(for group; do sed -n "s/^$group //p" debian-packages.txt; done | paste -sd, -)
  local satisfy=(apt-get satisfy --no-install-recommends --no-remove "$wanted")
  if plan=$("${satisfy[@]}" --simulate 2>&1) && ! grep -q '^Inst ' <<<"$plan"; then
    return
  fi
  local as_root=(env DEBIAN_FRONTEND=noninteractive)
  if ((EUID != 0)); then
    as_root=(sudo "${as_root[@]}")
  fi
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" "${satisfy[@]}" -qq
}

# Makes build/venv, with what the Python package and its tests need but not the package itself.
install_venv() {
  [[ -x $venv/bin/pip ]] || python3 -m venv "$venv"
  local wanted
  wanted=$("$venv/bin/python" -c '
import tomllib
project = tomllib.load(open("pyproject.toml", "rb"))["project"]
print(*project["dependencies"], *project["optional-dependencies"]["test"], sep="\n")')
  "$venv/bin/pip" install --quiet --disable-pip-version-check --no-compile -r /dev/stdin <<<"$wanted"
}

# build PRESET [CMAKE_OPTION...]
build() {
  cmake --preset "$@" --log-level=WARNING >/dev/null
  cmake --build --preset "$1" --parallel "$jobs"
}

# build_for_tests [CMAKE_OPTION...]: builds all that the tests need, and installs it in build/installed.
build_for_tests() {
  build release -DWASSERFIT_TESTS=ON -DWASSERFIT_PYTHON=ON -DPython_EXECUTABLE="$venv/bin/python" "$@"
  rm -rf build/installed
  cmake --install build/release --prefix build/installed >/dev/null
}

# Gives R an empty repository in the current folder, since its tools would otherwise ask CRAN.
keep_r_offline() {
  mkdir -p repository/src/contrib
  touch repository/src/contrib/PACKAGES
  echo "options(repos = c(CRAN = 'file://$PWD/repository'))" >repository/profile
  export R_PROFILE_USER=$PWD/repository/profile
}

# run_ctest FOLDER [OPTION...]: prints the failures and the counts, but no line for a passed test.
run_ctest() {
  ctest --test-dir "$@" --parallel "$jobs" --output-on-failure --no-tests=error |
    sed -E '/^ +Start +[0-9]+: /d; /^ *[0-9]+\/[0-9]+ Test .* Passed /d'
}

# check_consumer FOLDER CMAKE_OPTION...: builds and runs tests/package there, as a user's project.
check_consumer() {
  local folder=$1
  shift
  cmake -S tests/package -B "$folder" -G Ninja --log-level=WARNING "$@"
  cmake --build "$folder" --parallel "$jobs"
  run_ctest "$folder"
}
