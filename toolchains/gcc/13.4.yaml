schema: 1
version: "13.4"
finish: old_runtime.py

pieces:
  # toolchains/tools/pin.py gxx=13.4 gcc=13.4 binutils sysroot_linux-64=2.17
  - {conda: linux-64/_openmp_mutex-4.5-20_gnu.conda, sha256: 1dd3fffd892081df9726d7eb7e0dea6198962ba775bd88842135a4ddb4deb3c9}
  - {conda: linux-64/binutils-2.46.1-default_h4852527_103.conda, sha256: 1198587b78b20fa00ee397d4ea1bdb5098b08100c08ad7b3e6d10912cd487466}
  - {conda: linux-64/binutils_impl_linux-64-2.46.1-default_hfdba357_103.conda, sha256: 98f9ddc6dc5d56a824b7eaea5bab6ad4bb47642288fc70d6b1b4024ac39d5595}
  - {conda: linux-64/conda-gcc-specs-13.4.0-h109b0d3_18.conda, sha256: c941e26b0898c85e5b4fdbc08d55f5b57d30a7008fcabe3a701f9ba008b79e45}
  - {conda: linux-64/gcc-13.4.0-h0dff253_18.conda, sha256: 3eaad231033739335f2b0dfebd000b2203891f198082d774a6fe8f3cbef6a81c}
  - {conda: linux-64/gcc_impl_linux-64-13.4.0-he2fa53e_18.conda, sha256: a72fc88869a522547c33aa80f8e9ab9a925636f074c3688be561b36a30504dd0}
  - {conda: linux-64/gxx-13.4.0-h76987e4_18.conda, sha256: 8c876de9409991e197eb6d723fc502a88012f60da38612166c403794392edc74}
  - {conda: linux-64/gxx_impl_linux-64-13.4.0-h6a38259_18.conda, sha256: 95676e274926fe9081205661db1a87169d9cf487bdb17072a63c1d907dfe7f8f}
  - {conda: noarch/kernel-headers_linux-64-3.10.0-he073ed8_18.conda, sha256: a922841ad80bd7b222502e65c07ecb67e4176c4fa5b03678a005f39fcc98be4b}
  - {conda: linux-64/ld_impl_linux-64-2.46.1-default_hbd61a6d_103.conda, sha256: 901649b1edbe841fd4ee7e2d491a05184ed540eb01cdae506872f344babc1d28}
  - {conda: linux-64/libgcc-16.2.0-ha9f2e26_7.conda, sha256: e031634c3a928f9594eba868bc46ef5230d6571a364a0c63215b06c4563bfcea}
  - {conda: noarch/libgcc-devel_linux-64-13.4.0-hd1d28cc_118.conda, sha256: 2f4150691400ec130ffebca96f375224ed47e062f3ab4adecec4acd79463357b}
  - {conda: linux-64/libgomp-16.2.0-he0feb66_7.conda, sha256: 92a0bb350c7be6a4eedcb4e111c60aefd176018e6b1c009a6e025dbe9bbcd758}
  - {conda: linux-64/libsanitizer-13.4.0-h2a15e64_18.conda, sha256: 019d5635f8b546e70886740a255f0ad92f777a990d504d7bb945539b16dbaee1}
  - {conda: linux-64/libstdcxx-16.2.0-h934c35e_7.conda, sha256: fa7018298629fc429971fffd6ecba3d27a7b02e4e890d6a93ea01ffebe8cb745}
  - {conda: noarch/libstdcxx-devel_linux-64-13.4.0-h6963c3b_118.conda, sha256: 29477fff696ba73c22dbb958835d0c9d6d78bac8df8fabe29b9508c4ada3e6b3}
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
