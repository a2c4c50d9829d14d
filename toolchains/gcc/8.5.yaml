schema: 1
version: "8.5"
finish: old_runtime.py

pieces:
  # toolchains/tools/pin.py gxx=8.5 gcc=8.5 binutils=2.40 sysroot_linux-64=2.17
  - {conda: linux-64/_openmp_mutex-4.5-20_gnu.conda, sha256: 1dd3fffd892081df9726d7eb7e0dea6198962ba775bd88842135a4ddb4deb3c9}
  - {conda: linux-64/binutils-2.40-h4852527_7.conda, sha256: 75d7f5cda999fe1efe9f1de1be2d3e4ce32b20cbf97d1ef7b770e2e90c062858}
  - {conda: linux-64/binutils_impl_linux-64-2.40-ha1999f0_7.conda, sha256: 230f3136d17fdcf0e6da3a3ae59118570bc18106d79dd29bf2f341338d2a42c4}
  - {conda: linux-64/gcc-8.5.0-h143be6b_10.tar.bz2, sha256: b239c1de859b953f870eb9656a1db45c184a0c68b70b30a25c760ebdcaaaa722}
  - {conda: linux-64/gcc_impl_linux-64-8.5.0-hef569ad_19.tar.bz2, sha256: 359aab32504eda204cadfba267eb036993858cafaedf1226aeaea995381dfc53}
  - {conda: linux-64/gxx-8.5.0-h143be6b_10.tar.bz2, sha256: 76bf23e146c4fd44a4b2524e455b9d0b59244fa619e41038a9871e1b8dbee88d}
  - {conda: linux-64/gxx_impl_linux-64-8.5.0-hef569ad_19.tar.bz2, sha256: 4c17fe1a60c96ceecd829ceebb2eee74d1b7b6dd7df361eed60eb091adc33596}
  - {conda: noarch/kernel-headers_linux-64-3.10.0-he073ed8_18.conda, sha256: a922841ad80bd7b222502e65c07ecb67e4176c4fa5b03678a005f39fcc98be4b}
  - {conda: linux-64/ld_impl_linux-64-2.40-hf3520f5_7.conda, sha256: 764b6950aceaaad0c67ef925417594dd14cd2e22fff864aeef455ac259263d15}
  - {conda: linux-64/libgcc-16.2.0-ha9f2e26_7.conda, sha256: e031634c3a928f9594eba868bc46ef5230d6571a364a0c63215b06c4563bfcea}
  - {conda: linux-64/libgcc-devel_linux-64-8.5.0-ha5d7ed8_19.tar.bz2, sha256: b5ac7b49304140e55cb4cdf6936a93ac800c59609f9c51965c761cf4dcf85830}
  - {conda: linux-64/libgcc-ng-16.2.0-h69a702a_7.conda, sha256: 03b54d7008de080a17cc2174b0e4acd6d06e1c981b2eb19846f46d8f59966034}
  - {conda: linux-64/libgomp-16.2.0-he0feb66_7.conda, sha256: 92a0bb350c7be6a4eedcb4e111c60aefd176018e6b1c009a6e025dbe9bbcd758}
  - {conda: linux-64/libsanitizer-8.5.0-hb70a093_19.tar.bz2, sha256: ab033710b84d1b576e90cbc44296e4f8566b85abd5bdc6b35797c92389c3ae28}
  - {conda: linux-64/libstdcxx-16.2.0-h934c35e_7.conda, sha256: fa7018298629fc429971fffd6ecba3d27a7b02e4e890d6a93ea01ffebe8cb745}
  - {conda: linux-64/libstdcxx-devel_linux-64-8.5.0-ha5d7ed8_19.tar.bz2, sha256: 4a97d23fd7fafc3e0c8b28e9957efdb0b01984b8c19924816b664a05e9c4684d}
  - {conda: linux-64/libstdcxx-ng-16.2.0-hdf11a46_7.conda, sha256: 337f481db36cc357884f05f404ccd1b3a7e0fc1ee48ec5c884e4281d213bc863}
  - {conda: noarch/sysroot_linux-64-2.17-h0157908_18.conda, sha256: 69ab5804bdd2e8e493d5709eebff382a72fab3e9af6adf93a237ccf8f7dbd624}
  - {conda: noarch/tzdata-2026c-h151e31d_0.conda, sha256: b928c30ddcb0e3f544c6eade8352737e6e610e263276b90232db6a578ef899d8}
  # The C++ runtime of manylinux2014, only to link against.
  - conda: linux-64/libgcc-4.8.5-2.tar.bz2
    sha256: 784aa7009a912d07e7d25f3d9b68375252e9f9c4bfc98d227cbb2e66eb395708
    take:
      lib/libstdc++.so.6.0.19: old-runtime/libstdc++-4.8.so
      lib/libgcc_s.so.1: old-runtime/libgcc_s-4.8.so
