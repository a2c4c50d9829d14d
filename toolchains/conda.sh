# shellcheck shell=bash
# Makes pinned conda-forge environments with whichever client this machine has.

micromamba_release=https://github.com/mamba-org/micromamba-releases/releases/download/2.9.0-0/micromamba-linux-64
micromamba_sha256=366cd9cd8be14df1ab8ed50352a82111082a36686b2d389fdb79a92c3fafb3e3

# Prints the path of a conda client, downloading micromamba into the folder $1 if there is none.
conda_client() {
  type -P micromamba || type -P mamba || type -P conda || {
    local file=$1/micromamba
    if [[ ! -x $file ]]; then
      curl -fsSL -o "$file.part" "$micromamba_release" || wget -q -O "$file.part" "$micromamba_release" || {
        echo "error: cannot download micromamba; put micromamba, mamba or conda on the PATH" >&2
        return 3
      }
      [[ $(sha256sum <"$file.part") == "$micromamba_sha256 "* ]] || {
        echo "error: $micromamba_release does not have the pinned SHA-256" >&2
        return 3
      }
      chmod +x "$file.part" && mv "$file.part" "$file"
    fi
    echo "$file"
  }
}

# Makes the environment $2 from the pieces in the file $1, and leaves a copy of that file in it.
make_environment() {
  local pins=$1 prefix=$2 parent client mirror
  parent=$(dirname "$prefix")
  client=$(conda_client "$parent") || return
  mirror=$({ "$client" config list --all channel_alias || "$client" config --show channel_alias; } 2>/dev/null |
    sed -n 's/^channel_alias: *//p')
  {
    echo @EXPLICIT
    sed -n 's/.*{conda: \(.*\), sha256: \([0-9a-f]*\)}.*/\1#\2/p' "$pins" |
      while read -r package; do echo "${mirror%/}/conda-forge/$package"; done
  } >"$prefix.txt"
  rm -rf "$prefix"
  CONDA_REGISTER_ENVS=false "$client" create --quiet --yes --prefix "$prefix" --file "$prefix.txt" || {
    echo "error: $client could not install the packages in $pins" >&2
    return 3
  }
  rm "$prefix.txt"
  cp "$pins" "$prefix/pins.yaml"
}
