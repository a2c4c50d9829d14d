schema: 1
version: "9.5"
finish: old_runtime.py

pieces:
  # toolchains/tools/pin.py gxx=9.5 gcc=9.5 binutils=2.40 sysroot_linux-64=2.17
  - {conda: linux-64/_openmp_mutex-4.5-20_gnu.conda, sha256: 1dd3fffd892081df9726d7eb7e0dea6198962ba775bd88842135a4ddb4deb3c9}
  - {conda: linux-64/binutils-2.40-h4852527_7.conda, sha256: 75d7f5cda999fe1efe9f1de1be2d3e4ce32b20cbf97d1ef7b770e2e90c062858}
  - {conda: linux-64/binutils_impl_linux-64-2.40-ha1999f0_7.conda, sha256: 230f3136d17fdcf0e6da3a3ae59118570bc18106d79dd29bf2f341338d2a42c4}
  - {conda: linux-64/gcc-9.5.0-h1fea6ba_13.conda, sha256: ea928731cd4b06721e45694f03ba85b27fe8d10acebc232c1042a5c70fe944cf}
  - {conda: linux-64/gcc_impl_linux-64-9.5.0-h99780fb_19.tar.bz2, sha256: 2d4caeb0a0515edadc1f44fa8dc4018021057c341f7d6205b30cebff749130e2}
  - {conda: linux-64/gxx-9.5.0-h1fea6ba_13.conda, sha256: e58adca6d6b0c7dcfb95255af068271d99c03d74ed039c01bb952aa15512bce3}
  - {conda: linux-64/gxx_impl_linux-64-9.5.0-h99780fb_19.tar.bz2, sha256: 862c2b2bd41eeadf0816fc132bcaf59227812f83238471021e4ccbb020585261}
  - {conda: noarch/kernel-headers_linux-64-3.10.0-he073ed8_18.conda, sha256: a922841ad80bd7b222502e65c07ecb67e4176c4fa5b03678a005f39fcc98be4b}
  - {conda: linux-64/ld_impl_linux-64-2.40-hf3520f5_7.conda, sha256: 764b6950aceaaad0c67ef925417594dd14cd2e22fff864aeef455ac259263d15}
  - {conda: linux-64/libgcc-16.2.0-ha9f2e26_7.conda, sha256: e031634c3a928f9594eba868bc46ef5230d6571a364a0c63215b06c4563bfcea}
  - {conda: linux-64/libgcc-devel_linux-64-9.5.0-h0a57e50_19.tar.bz2, sha256: 7466ea3e709d14a104fab9c50559fe547368f5a91883e32e76ecadcf8973fa9d}
  - {conda: linux-64/libgcc-ng-16.2.0-h69a702a_7.conda, sha256: 03b54d7008de080a17cc2174b0e4acd6d06e1c981b2eb19846f46d8f59966034}
  - {conda: linux-64/libgomp-16.2.0-he0feb66_7.conda, sha256: 92a0bb350c7be6a4eedcb4e111c60aefd176018e6b1c009a6e025dbe9bbcd758}
  - {conda: linux-64/libsanitizer-9.5.0-h2f262e1_19.tar.bz2, sha256: fa184f936c0bbada2f62921ffccefb41e34339df510fe4ddf655d311859cb2f9}
  - {conda: linux-64/libstdcxx-16.2.0-h934c35e_7.conda, sha256: fa7018298629fc429971fffd6ecba3d27a7b02e4e890d6a93ea01ffebe8cb745}
  - {conda: linux-64/libstdcxx-devel_linux-64-9.5.0-h0a57e50_19.tar.bz2, sha256: a2a46472d0b6329fe96dd9ed9b150852384ab227ca44f5297b1882c8f9b78333}
  - {conda: linux-64/libstdcxx-ng-16.2.0-hdf11a46_7.conda, sha256: 337f481db36cc357884f05f404ccd1b3a7e0fc1ee48ec5c884e4281d213bc863}
  - {conda: noarch/sysroot_linux-64-2.17-h0157908_18.conda, sha256: 69ab5804bdd2e8e493d5709eebff382a72fab3e9af6adf93a237ccf8f7dbd624}
  - {conda: noarch/tzdata-2026c-h151e31d_0.conda, sha256: b928c30ddcb0e3f544c6eade8352737e6e610e263276b90232db6a578ef899d8}
  # The C++ runtime of manylinux2014, only to link against.
  - conda: linux-64/libgcc-4.8.5-2.tar.bz2
    sha256: 784aa7009a912d07e7d25f3d9b68375252e9f9c4bfc98d227cbb2e66eb395708
    take:
      lib/libstdc++.so.6.0.19: old-runtime/libstdc++-4.8.so
      lib/libgcc_s.so.1: old-runtime/libgcc_s-4.8.so
