schema: 1
version: "14.3"
finish: old_runtime.py

pieces:
  # toolchains/tools/pin.py gxx=14.3 gcc=14.3 binutils sysroot_linux-64=2.17
  - {conda: linux-64/_openmp_mutex-4.5-20_gnu.conda, sha256: 1dd3fffd892081df9726d7eb7e0dea6198962ba775bd88842135a4ddb4deb3c9}
  - {conda: linux-64/binutils-2.46.1-default_h4852527_103.conda, sha256: 1198587b78b20fa00ee397d4ea1bdb5098b08100c08ad7b3e6d10912cd487466}
  - {conda: linux-64/binutils_impl_linux-64-2.46.1-default_hfdba357_103.conda, sha256: 98f9ddc6dc5d56a824b7eaea5bab6ad4bb47642288fc70d6b1b4024ac39d5595}
  - {conda: linux-64/conda-gcc-specs-14.3.0-he8ccf15_20.conda, sha256: 4f938c0e555ff03447ad1eb403396abbaa4d6abcf3bc9783ac7764e21153dcae}
  - {conda: linux-64/gcc-14.3.0-hc6a0c74_20.conda, sha256: 2890545801ef819f4c6180ba256908b14c1f0eb20b39558583232381ffb863f3}
  - {conda: linux-64/gcc_impl_linux-64-14.3.0-h054831b_20.conda, sha256: 09bb9b0d54b012c36a115e3ecebc80276df261555e847afbb3fbc7ab5566408c}
  - {conda: linux-64/gxx-14.3.0-he448592_7.conda, sha256: 7acf0ee3039453aa69f16da063136335a3511f9c157e222def8d03c8a56a1e03}
  - {conda: linux-64/gxx_impl_linux-64-14.3.0-h99ea42b_20.conda, sha256: 8cd46d6f94a5a34181492549e1e56e5795337007289e6ca30d9ff1864f0e33c1}
  - {conda: noarch/kernel-headers_linux-64-3.10.0-he073ed8_18.conda, sha256: a922841ad80bd7b222502e65c07ecb67e4176c4fa5b03678a005f39fcc98be4b}
  - {conda: linux-64/ld_impl_linux-64-2.46.1-default_hbd61a6d_103.conda, sha256: 901649b1edbe841fd4ee7e2d491a05184ed540eb01cdae506872f344babc1d28}
  - {conda: linux-64/libgcc-16.2.0-ha9f2e26_7.conda, sha256: e031634c3a928f9594eba868bc46ef5230d6571a364a0c63215b06c4563bfcea}
  - {conda: noarch/libgcc-devel_linux-64-14.3.0-hf649bbc_120.conda, sha256: 9e2a3e7de26fc149707f9ff3988dc3e6a0b9534aea1bedcaa6ec9ba93dfdd013}
  - {conda: linux-64/libgomp-16.2.0-he0feb66_7.conda, sha256: 92a0bb350c7be6a4eedcb4e111c60aefd176018e6b1c009a6e025dbe9bbcd758}
  - {conda: linux-64/libsanitizer-14.3.0-h91d2232_20.conda, sha256: 4b685b1da0f85f4771e1b243e66cf2cf7b2e625caa440efc082d800a4e9b091e}
  - {conda: linux-64/libstdcxx-16.2.0-h934c35e_7.conda, sha256: fa7018298629fc429971fffd6ecba3d27a7b02e4e890d6a93ea01ffebe8cb745}
  - {conda: noarch/libstdcxx-devel_linux-64-14.3.0-h9f08a49_120.conda, sha256: 5b7fd889a648c71d71a7cdda09107c0f189aa306f77c33cd66678a56cb225e53}
  - {conda: linux-64/libzlib-1.3.2-h25fd6f3_3.conda, sha256: eb8a0db0aa570124f7d2a93d7c7f596e3390df5e047818d873baad32985fc736}
  - {conda: noarch/sysroot_linux-64-2.17-h0157908_18.conda, sha256: 69ab5804bdd2e8e493d5709eebff382a72fab3e9af6adf93a237ccf8f7dbd624}
  - {conda: noarch/tzdata-2026c-h151e31d_0.conda, sha256: b928c30ddcb0e3f544c6eade8352737e6e610e263276b90232db6a578ef899d8}
  - {conda: linux-64/zstd-1.5.7-hb78ec9c_7.conda, sha256: 47d682b9f6d6ec9eb1a6e6c3e75ea6273e899e78fb7fc59f81d39745009fbc60}
  # The C++ runtime of manylinux2014, only to link against.
  - conda: linux-64/libgcc-4.8.5-2.tar.bz2
    sha256: 784aa7009a912d07e7d25f3d9b68375252e9f9c4bfc98d227cbb2e66eb395708
    take:
      lib/libstdc++.so.6.0.19: old-runtime/libstdc++-4.8.so
      lib/libgcc_s.so.1: old-runtime/libgcc_s-4.8.so
