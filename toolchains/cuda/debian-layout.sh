# shellcheck shell=sh
# Debian spreads the toolkit over /usr. This makes its unpacked packages look like NVIDIA's layout.

mv -f bin/nvcc.real bin/nvcc

cat >bin/nvcc.profile <<'PROFILE'
TOP = $(_HERE_)/..
NVVMIR_LIBRARY_DIR = $(TOP)/nvvm/libdevice
PATH += $(TOP)/nvvm/bin:$(_HERE_):
INCLUDES += "-I$(TOP)/include" $(_SPACE_)
LIBRARIES =+ $(_SPACE_) "-L$(TOP)/lib64/stubs" "-L$(TOP)/lib64"
PROFILE

# Links to the libraries that this build did not ask for, and files with Debian's paths.
find . -xtype l -delete
rm -rf lib64/pkgconfig
