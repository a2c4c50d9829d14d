# shellcheck shell=bash
# Shared by the scripts that try real artifacts. Needs micromamba and bwrap (Debian: bubblewrap).
root=$(readlink -f "$(dirname "${BASH_SOURCE[0]}")/../..")
oldgpu=${OLDGPU:-$root/oldgpu}
cache=$("$oldgpu" cache | head -n 1)

new_python() { micromamba create -qy -p "$PWD/$1" -c conda-forge python=3.10 pip; }

# Runs a command with no network, none of our variables, and oldgpu's cache out of sight.
hidden() {
  bwrap --dev-bind / / --dev /dev --tmpfs "$(readlink -f "$cache")" --unshare-net \
    --clearenv --setenv PATH /usr/bin:/bin --setenv HOME "$PWD" "$@"
}
