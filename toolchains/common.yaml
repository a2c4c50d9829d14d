schema: 1

# Every build starts from exactly these variables. Nothing comes from the user's environment.
env:
  PATH: ${bin}:${tools}/bin:${gcc}/bin:${cuda}/bin:/usr/bin:/bin
  LANG: C.UTF-8
  TZ: UTC
  USER: oldgpu
  CC: ${bin}/gcc
  CXX: ${bin}/g++
  CUDACXX: ${cuda}/bin/nvcc
  CUDAHOSTCXX: ${gcc}/bin/g++
  CUDA_HOME: ${cuda}
  CMAKE_GENERATOR: Ninja
  CMAKE_PREFIX_PATH: ${libraries}:${cuda}
  # So that configure tests link and run. Packaging replaces these paths.
  LDFLAGS: -Wl,--disable-new-dtags,-rpath,${libraries}/lib:${gcc}/lib,-rpath-link,${libraries}/lib:${gcc}/lib:${cuda}/lib64
  PYTHONHASHSEED: "0"
  PYTHONDONTWRITEBYTECODE: "1"
  PYTHONUNBUFFERED: "1"

# A build takes the first that all its recipes accept.
pythons: ["3.10", "3.9", "3.11", "3.12", "3.8", "3.13", "3.14", "3.15", "3.7"]

probe: probe.cu

# Debian keeps every file here for good. Untried: the build machines cannot reach it.
debian_archive: https://snapshot.debian.org/archive/debian/20261225T000000Z/

# The programs that oldgpu drives.
pieces:
  # toolchains/tools/pin.py ccache bubblewrap patchelf=0.17.2 python=3.12 pip
  - {conda: linux-64/_openmp_mutex-4.5-20_gnu.conda, sha256: 1dd3fffd892081df9726d7eb7e0dea6198962ba775bd88842135a4ddb4deb3c9}
  - {conda: linux-64/bubblewrap-0.11.1-h008f793_0.conda, sha256: 63cba44b69dc6c5685d393b9a9354c775519f9dc5cbf3429e1c5a31350479133}
  - {conda: linux-64/bzip2-1.0.8-hda65f42_10.conda, sha256: 1a0d382c515ebf55f8ee1f38c8b81bc95af5c2acc42ad53b66bc5df932032f96}
  - {conda: noarch/ca-certificates-2026.10.18-hbd8a1cb_0.conda, sha256: d65aa0c8990f34e1e86e6b505c8a149fea6cfbfcccef087a77c0bcb0b4fbe159}
  - {conda: linux-64/ccache-4.14-h420ae53_0.conda, sha256: adace394e3f21541d1740b64f8f683cb6f6b9693fe419f49d4460a076090675d}
  - {conda: linux-64/ld_impl_linux-64-2.46.1-default_hbd61a6d_103.conda, sha256: 901649b1edbe841fd4ee7e2d491a05184ed540eb01cdae506872f344babc1d28}
  - {conda: linux-64/libcap-2.77-hd0affe5_1.conda, sha256: 37c41b1024d0c75da76822e3c079aabaf121618a32fe05e53a897b35a88008fc}
  - {conda: linux-64/libexpat-2.8.5-hd2095e1_0.conda, sha256: 6de73033a7c5f712c9c5a54124e4581e025691029835e5bceaf10a333a7e7bc0}
  - {conda: linux-64/libffi-3.7.0-h81df57d_1.conda, sha256: c8c7583ef063bc3c430f1d48298e5ad24f796a35c22ed5b14183325825a61106}
  - {conda: linux-64/libgcc-16.2.0-ha9f2e26_7.conda, sha256: e031634c3a928f9594eba868bc46ef5230d6571a364a0c63215b06c4563bfcea}
  - {conda: linux-64/libgcc-ng-16.2.0-h69a702a_7.conda, sha256: 03b54d7008de080a17cc2174b0e4acd6d06e1c981b2eb19846f46d8f59966034}
  - {conda: linux-64/libgomp-16.2.0-he0feb66_7.conda, sha256: 92a0bb350c7be6a4eedcb4e111c60aefd176018e6b1c009a6e025dbe9bbcd758}
  - {conda: linux-64/libhiredis-1.3.0-h5888daf_1.conda, sha256: 5638e321719590b00826d218431d5028d1a22a76f281532ce621d9a40d5e0f42}
  - {conda: linux-64/liblzma-5.8.3-hb03c661_1.conda, sha256: 9787df8c22a59c9a70d3e5a10db9ad663485e75e9ccc3f09bd092cb7b95e0dab}
  - {conda: linux-64/libnsl-2.0.1-hb9d3cd8_1.conda, sha256: 927fe72b054277cde6cb82597d0fcf6baf127dcbce2e0a9d8925a68f1265eef5}
  - {conda: linux-64/libpython-3.12.15-ha57cdbe_2_cpython.conda, sha256: 37017ac4a784c50f1fc73c7b0eb090c7f29f4541c9014c4b4e10daa275488fdd}
  - {conda: linux-64/libsqlite-3.54.1-h0737f62_100.conda, sha256: 107ba2f9134b45a6fdaf8d2485f432e3a643fdfaf711a325d0c9139b580b3523}
  - {conda: linux-64/libstdcxx-16.2.0-h934c35e_7.conda, sha256: fa7018298629fc429971fffd6ecba3d27a7b02e4e890d6a93ea01ffebe8cb745}
  - {conda: linux-64/libstdcxx-ng-16.2.0-hdf11a46_7.conda, sha256: 337f481db36cc357884f05f404ccd1b3a7e0fc1ee48ec5c884e4281d213bc863}
  - {conda: linux-64/libuuid-2.42.4-hcfc3c73_0.conda, sha256: f34b8d1de9a2bf62476d8608057d9b8a918d97444236dc53a47128f2fae79041}
  - {conda: linux-64/libxcrypt-4.4.38-h280c20c_0.conda, sha256: f7e9292dd219a6435bbb1223da9586c3e70d66d169c5a92f08db3f2127df04e9}
  - {conda: linux-64/libzlib-1.3.2-h25fd6f3_3.conda, sha256: eb8a0db0aa570124f7d2a93d7c7f596e3390df5e047818d873baad32985fc736}
  - {conda: linux-64/ncurses-6.6-hdb14827_1.conda, sha256: 5d46557214ed184381dafe835b7c94a474a1c3b307a08a250b1ea4779b44ffb3}
  - {conda: linux-64/openssl-3.6.5-h781a0a9_0.conda, sha256: 9c1533f1cf784f0e250919c0c9762d0b0e6bc727a79290ffb7cea1ceca1d038c}
  - {conda: noarch/packaging-26.3-pyhc364b38_0.conda, sha256: c432626b16768b8dab228bfb706f7060c2d462a21c516d240f68f2f902b5a044}
  - {conda: linux-64/patchelf-0.17.2-h58526e2_0.conda, sha256: eb355ac225be2f698e19dba4dcab7cb0748225677a9799e9cc8e4cadc3cb738f}
  - {conda: noarch/pip-26.2.1-pyh8b19718_0.conda, sha256: c205bae42eb11b364fe3663a817cbcbc20a8ef544c6b2ff6f391013487117259}
  - {conda: linux-64/python-3.12.15-h5f976f7_2_cpython.conda, sha256: f8a38c33f627c68e35d02cc5a11eff25eadb853791ac40bf9cc569315d25bc54}
  - {conda: linux-64/readline-8.3-hd6e31c0_1.conda, sha256: 01b3fe073a66e321970d09e04b388708f8cbdca5cdfbfcb7c9eeb470ad10383d}
  - {conda: noarch/setuptools-84.0.0-pyh332efcf_0.conda, sha256: 9e200ee5f9ff19a4d94e4b51c4856d53dec849f91032f345cf0c6bc3d51a7183}
  - {conda: linux-64/tk-8.6.13-noxft_h1df4ec4_4.conda, sha256: a1a241d172c1ccab067ba245206dd048bc3c2d1b84504b53c9468e99adfc16a1}
  - {conda: noarch/tzdata-2026c-h151e31d_0.conda, sha256: b928c30ddcb0e3f544c6eade8352737e6e610e263276b90232db6a578ef899d8}
  - {conda: noarch/wheel-0.48.0-pyhd8ed1ab_0.conda, sha256: ba64b29b6d418024cb565081a1799262cb2780d2534ff4c14f76aa858c4286cd}
  - {conda: linux-64/xxhash-0.8.3-hec8ed23_1.conda, sha256: 540cf88e742b381244cbfdd2918cd5ed7523c1b0cc2945f3bb63620095c10e50}
  - {conda: linux-64/zstd-1.5.7-hb78ec9c_7.conda, sha256: 47d682b9f6d6ec9eb1a6e6c3e75ea6273e899e78fb7fc59f81d39745009fbc60}
