# shellcheck shell=sh
# Does what the packages' own install scripts would, and makes the mount points.

ln -sf mawk usr/bin/awk
rm -rf usr/share/doc usr/share/info usr/share/locale usr/share/man
mkdir -p dev nvcc oldgpu proc sys tmp var/tmp
touch etc/passwd etc/group
# An image made from a list of files would lose its empty folders.
for folder in dev nvcc oldgpu proc sys tmp var/tmp; do touch "$folder/.keep"; done
