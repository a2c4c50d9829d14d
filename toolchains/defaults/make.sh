#!/bin/sh
# Runs make. A Makefile may ignore $(LDFLAGS) or give it to nvcc, which takes no -Wl, so those
# options go straight to the linker. CC and CXX are unset since it may choose nvcc with `CC ?=`.
set -eu
OLDGPU_LINKER=$(command -v ld)
export COMPILER_PATH="$TMPDIR/linker" OLDGPU_LINKER OLDGPU_LDFLAGS="${LDFLAGS-}"
mkdir -p "$COMPILER_PATH"
# GCC runs a program of this name in place of ld.
cat >"$COMPILER_PATH/real-ld" <<'END'
#!/bin/sh
set -f
case " $* " in *" -static "* | *" -r "*) exec "$OLDGPU_LINKER" "$@" ;; esac
exec "$OLDGPU_LINKER" "$@" $(printf '%s\n' $OLDGPU_LDFLAGS | sed -n 's/^-Wl,//p' | tr , ' ')
END
chmod +x "$COMPILER_PATH/real-ld"
exec env -u LDFLAGS -u CC -u CXX make "$@"
