schema: 1
version: "11.4"
finish: old_runtime.py

pieces:
  # toolchains/tools/pin.py gxx=11.4 gcc=11.4 binutils=2.40 sysroot_linux-64=2.17 libstdcxx-ng=11.4 libgcc-ng=11.4 libgomp=11.4
  - {conda: linux-64/_libgcc_mutex-0.1-conda_forge.tar.bz2, sha256: fe51de6107f9edc7aa4f786a70f4a883943bc9d39b3bb7307c04c41410990726}
  - {conda: linux-64/_openmp_mutex-4.5-20_gnu.conda, sha256: 1dd3fffd892081df9726d7eb7e0dea6198962ba775bd88842135a4ddb4deb3c9}
  - {conda: linux-64/binutils-2.40-h4852527_7.conda, sha256: 75d7f5cda999fe1efe9f1de1be2d3e4ce32b20cbf97d1ef7b770e2e90c062858}
  - {conda: linux-64/binutils_impl_linux-64-2.40-ha1999f0_7.conda, sha256: 230f3136d17fdcf0e6da3a3ae59118570bc18106d79dd29bf2f341338d2a42c4}
  - {conda: linux-64/gcc-11.4.0-h602e360_13.conda, sha256: 34fc2b2a32d4dc96de68012df13a39d1afd2e7fa2ad6eee71e71c0f45e616912}
  - {conda: linux-64/gcc_impl_linux-64-11.4.0-h00c12a0_13.conda, sha256: 92d19dcacde45abe3011d559d34db72f5d038ad2e78b5d6ea54ff3819a26f244}
  - {conda: linux-64/gxx-11.4.0-h602e360_13.conda, sha256: ff539ef20255cfb57c9a36d01aac2ebad783f69399a2908de1222c0ba542ce36}
  - {conda: linux-64/gxx_impl_linux-64-11.4.0-h634f3ee_13.conda, sha256: ba6cd472e28268a6de1d4af74bafd9034789c132b15c38e727900fe6b85ebdb7}
  - {conda: noarch/kernel-headers_linux-64-3.10.0-he073ed8_18.conda, sha256: a922841ad80bd7b222502e65c07ecb67e4176c4fa5b03678a005f39fcc98be4b}
  - {conda: linux-64/ld_impl_linux-64-2.40-hf3520f5_7.conda, sha256: 764b6950aceaaad0c67ef925417594dd14cd2e22fff864aeef455ac259263d15}
  - {conda: noarch/libgcc-devel_linux-64-11.4.0-h8f596e0_113.conda, sha256: 45fe07880c918baf144377abfdaf0d409617ceb1758f28e022e83615b9f67863}
  - {conda: linux-64/libgcc-ng-11.4.0-h77fa898_13.conda, sha256: 9d726bbe28a852c5d583b5c05b362fbb9d2812f550af02c53fd3b6857a8e39ec}
  - {conda: linux-64/libgomp-11.4.0-h77fa898_13.conda, sha256: dfcdb086e90bdf5c04b3e70b458dbf9548cfbb5c7daa6ffce37950440b86bca4}
  - {conda: linux-64/libsanitizer-11.4.0-h5763a12_13.conda, sha256: c565078a650e3bab45b63d43c34cea10b1169560547d032a04297560849c362e}
  - {conda: noarch/libstdcxx-devel_linux-64-11.4.0-h8f596e0_113.conda, sha256: 3bb19ec8f159db05b94e15905eeb7e9be6400567a210213480cd33cb59afb69a}
  - {conda: linux-64/libstdcxx-ng-11.4.0-hc0a3c3a_13.conda, sha256: 50f176c5fa83e1b01cf1f28b9e65796bb1115f3ec72393588b6ab0590723dd39}
  - {conda: noarch/sysroot_linux-64-2.17-h0157908_18.conda, sha256: 69ab5804bdd2e8e493d5709eebff382a72fab3e9af6adf93a237ccf8f7dbd624}
  - {conda: noarch/tzdata-2026c-h151e31d_0.conda, sha256: b928c30ddcb0e3f544c6eade8352737e6e610e263276b90232db6a578ef899d8}
  # The C++ runtime of manylinux2014, only to link against.
  - conda: linux-64/libgcc-4.8.5-2.tar.bz2
    sha256: 784aa7009a912d07e7d25f3d9b68375252e9f9c4bfc98d227cbb2e66eb395708
    take:
      lib/libstdc++.so.6.0.19: old-runtime/libstdc++-4.8.so
      lib/libgcc_s.so.1: old-runtime/libgcc_s-4.8.so
