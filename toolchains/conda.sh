# shellcheck shell=bash
# Makes pinned conda-forge environments, always with the same micromamba: older clients refuse a
# SHA-256 in a list of packages, or take it for an MD5.

micromamba_spec=micromamba=2.9.0=0
micromamba_release=https://github.com/mamba-org/micromamba-releases/releases/download/2.9.0-0/micromamba-linux-64
micromamba_sha256=366cd9cd8be14df1ab8ed50352a82111082a36686b2d389fdb79a92c3fafb3e3

is_pinned_micromamba() { [[ -f $1 && $(sha256sum <"$1") == "$micromamba_sha256 "* ]]; }

# Fetches micromamba as the file $1 through the user's own conda client, which knows their mirror.
micromamba_from_client() {
  local name client scratch=$1.scratch
  rm -rf "$1" "$scratch"
  for name in micromamba mamba conda; do
    client=$(type -P "$name") || continue
    if is_pinned_micromamba "$client"; then
      cp "$client" "$1"
    elif CONDA_PKGS_DIRS=$scratch/pkgs "$client" create --yes --prefix "$scratch/env" \
      --override-channels --channel conda-forge "$micromamba_spec" >/dev/null; then
      # The copy in the environment has its prefix written into it.
      find "$scratch/pkgs" -path '*/bin/micromamba' -exec cp {} "$1" \;
    fi
    rm -rf "$scratch"
    is_pinned_micromamba "$1" && return
  done
  return 1
}

# Makes the file $1 the pinned micromamba. Keep it out of any conda environment: in one, it trusts
# that environment's certificates and not the machine's.
provide_micromamba() {
  local file=$1
  if ! is_pinned_micromamba "$file"; then
    micromamba_from_client "$file.part" ||
      curl -fsSL -o "$file.part" "$micromamba_release" || wget -q -O "$file.part" "$micromamba_release" || {
      echo "error: cannot fetch micromamba; save $micromamba_release as $file" >&2
      return 3
    }
    is_pinned_micromamba "$file.part" || {
      echo "error: $micromamba_release does not have the pinned SHA-256" >&2
      return 3
    }
    mv "$file.part" "$file"
  fi
  chmod +x "$file"
}

# Prints the address of conda-forge by the user's settings, as the micromamba $1 reads them.
channel_url() {
  local server
  "$1" config list --all mirrored_channels | sed -n '/^ *conda-forge:/{n;s/^ *- //p}' | grep . && return
  server=$("$1" config list --all custom_channels | sed -n 's/^ *conda-forge: //p' | grep .) ||
    server=$("$1" config list --all channel_alias | sed -n 's/^channel_alias: //p')
  server=${server%/}
  echo "${server%/conda-forge}/conda-forge"
}

# Makes the environment $2 from the pieces in the file $1. Leaves a copy of that file in it, and
# micromamba beside it.
make_environment() {
  local pins=$1 prefix=$2 micromamba channel
  micromamba=$(dirname "$prefix")/micromamba
  provide_micromamba "$micromamba" || return
  channel=$(channel_url "$micromamba")
  {
    echo @EXPLICIT
    sed -n 's/.*{conda: \(.*\), sha256: \([0-9a-f]*\)}.*/\1#\2/p' "$pins" |
      while read -r package; do echo "${channel%/}/$package"; done
  } >"$prefix.txt"
  rm -rf "$prefix"
  # --quiet would hide its errors too.
  "$micromamba" create --log-level error --yes --prefix "$prefix" --file "$prefix.txt" >/dev/null || {
    echo "error: micromamba could not install the packages in $pins" >&2
    return 3
  }
  rm "$prefix.txt"
  cp "$pins" "$prefix/pins.yaml"
}
