schema: 1
version: "12.6"
driver: "525.60.13"
gcc: ">=6 <=13"
visual_studio: "2022"
additions: [kepler/cublas]

origins:
  - name: conda-forge
    pieces:
      - conda: noarch/cuda-cccl_linux-64-12.6.77-ha770c72_0.conda
        sha256: 00a7de1d084896758dc2d24b1faf4bf59e596790b22a3a08bf163a810bbacde8
      - conda: noarch/cuda-crt-dev_linux-64-12.6.85-ha770c72_0.conda
        sha256: 2515c1bddde769ad8628411e08deb31a7eafe6ace9e46bea33a3a99fbb95aea0
      - conda: linux-64/cuda-crt-tools-12.6.85-ha770c72_0.conda
        sha256: 83b6f3332a17bc891f2ecdc9b1424658009e37e14e888d0bd0458b6aa4db59a2
      - conda: linux-64/cuda-cudart-12.6.77-h5888daf_0.conda
        sha256: e7a256a61d5b8c9d7d31932b5f4f35a8fda5a18c789cb971d98dca266fdd8792
      - conda: linux-64/cuda-cudart-dev-12.6.77-h5888daf_0.conda
        sha256: 527329f312ac6feb775e8e4d22d5b634feab2fe5cc8afb15b453d64a773945d9
      - conda: noarch/cuda-cudart-dev_linux-64-12.6.77-h3f2d84a_0.conda
        sha256: 60847bd8c74b02ca17d68d742fe545db84a18bf808344eb99929f32f79bffcf9
      - conda: linux-64/cuda-cudart-static-12.6.77-h5888daf_0.conda
        sha256: 79a58bc3eb216dd32f7adb8fe13619c34c23705d997460864293859ecea38f33
      - conda: noarch/cuda-cudart-static_linux-64-12.6.77-h3f2d84a_0.conda
        sha256: aefed29499bdbe5d0c65ca44ef596929cf34cc3014f0ae225cdd45a0e66f2660
      - conda: noarch/cuda-cudart_linux-64-12.6.77-h3f2d84a_0.conda
        sha256: cf8433afa236108dba2a94ea5d4f605c50f0e297ee54eb6cb37175fd84ced907
      - conda: linux-64/cuda-cuobjdump-12.6.77-hbd13f7d_1.conda
        sha256: d2781e96a544e9824509ef1f81ff1fafa51e9ce04017dad75a08c9b57596f7de
      - conda: linux-64/cuda-driver-dev-12.6.77-h5888daf_0.conda
        sha256: 2be5376ff696ddc081b083edd76273f1091fe803d40e733136947ef4f5e6afbd
      - conda: noarch/cuda-driver-dev_linux-64-12.6.77-h3f2d84a_0.conda
        sha256: 0045dfd95c42eee2cf093d0a34bdecf2ecfcf155416adf3f11b01c9efd8c119c
      - conda: noarch/cuda-nvcc-dev_linux-64-12.6.85-he91c749_0.conda
        sha256: 2f16919e10291d6c39a0d7969b3fe63ca9f7c7ede4798d6882cd74b38219468e
      - conda: linux-64/cuda-nvcc-impl-12.6.85-h85509e4_0.conda
        sha256: 40bb419caa57e641070f6a4679fee902263fff365b1d409fbc169002a7ba90b5
      - conda: linux-64/cuda-nvcc-tools-12.6.85-he02047a_0.conda
        sha256: 0f8cc474130f9654cacc6e5ff4b62b731da28019c5e28ca318a3e38a84e3b1a8
      - conda: linux-64/cuda-nvml-dev-12.6.77-hbd13f7d_1.conda
        sha256: 468986a3c3409d132f4be3a38fb222a3f9800f7f18e154bfa0255e2062144920
      - conda: linux-64/cuda-nvrtc-12.6.85-hbd13f7d_0.conda
        sha256: 3ddec2c3b68cea5edba728ffc61a2257300d401d428b9d60aca7363c0c0d4ad5
        component: nvrtc
      - conda: linux-64/cuda-nvrtc-dev-12.6.85-h5888daf_0.conda
        sha256: cccf02bca5c7eb037ee77895fb248258b374458ec2ead1b42b2f2a62c1e10cdd
        component: nvrtc
      - conda: noarch/cuda-nvvm-dev_linux-64-12.6.85-ha770c72_0.conda
        sha256: f1df1d3ba7a8292d06acca271c5c5793b4b1f25e7c8c005b841f866816edf2c7
      - conda: linux-64/cuda-nvvm-impl-12.6.85-he02047a_0.conda
        sha256: 98c1b86b9f6b6a184aabae6ac614ec8e1692cda7e21fe3ff09fab6358364a0b8
      - conda: linux-64/cuda-nvvm-tools-12.6.85-he02047a_0.conda
        sha256: 5c7ab2b1367cefaa15a8d8880e9985ed2753a990765d047df23fa8ddb2ba9e7a
      - conda: linux-64/cuda-profiler-api-12.6.77-h7938cbb_0.conda
        sha256: 068851d0cc11622f4cec5a4acbd593f494b98fba7dc494c75c03b0fdd8e349c3
      - conda: linux-64/libcublas-12.6.4.1-h5888daf_1.conda
        sha256: b2b13f16fd91d612ddabc057ad64b256744a86a78cfc423720181444a82de7d6
        component: cublas
      - conda: linux-64/libcublas-dev-12.6.4.1-h5888daf_1.conda
        sha256: 5a89870e71348d0aad329f74b3ab0c85fa884dde713b56ded83d937466d89dc9
        component: cublas
      - conda: linux-64/libcufft-11.3.0.4-hbd13f7d_0.conda
        sha256: fc64a2611a15db7baef61efee2059f090b8f866d06b8f65808c8d2ee191cf7db
        component: cufft
      - conda: linux-64/libcufft-dev-11.3.0.4-h5888daf_0.conda
        sha256: 6e102281119d38eef0fee707eaa51254db7e9a76c4a9cec6c4b3a6260a4929fa
        component: cufft
      - conda: linux-64/libcurand-10.3.7.77-hbd13f7d_0.conda
        sha256: 58ee962804a9df475638e0e83f1116bfbf00a5e4681ed180eb872990d49d7902
        component: curand
      - conda: linux-64/libcurand-dev-10.3.7.77-h5888daf_0.conda
        sha256: 409d598d56536bb23b944dff81508496835ff9f04858cc3c608ba3e34bffb3af
        component: curand
      - conda: linux-64/libcusolver-11.7.1.2-h5888daf_1.conda
        sha256: 3a8fce3b93a34a8eb2b54e52dece713bc2e73d05bf431464af7fb5a085b6f36c
        component: cusolver
      - conda: linux-64/libcusolver-dev-11.7.1.2-h5888daf_1.conda
        sha256: def386ebad6cb61bae970887c83863be1064bfb9416b9a76efc0b6eabf35e08e
        component: cusolver
      - conda: linux-64/libcusparse-12.5.4.2-hbd13f7d_0.conda
        sha256: 9db5d983d102c20f2cecc494ea22d84c44df37d373982815fc2eb669bf0bd376
        component: cusparse
      - conda: linux-64/libcusparse-dev-12.5.4.2-h5888daf_0.conda
        sha256: 9db5e524f101b005c0ada807df1109055285f564e78b19aad87e1db46cb13c9f
        component: cusparse
      - conda: linux-64/libnvjitlink-12.9.86-hecca717_2.conda
        sha256: 3b1c851f4fc42d347ce1c1606bdd195343a47f121e0fceb7a1f1e5aa1d497da9
        component: cusparse
      - conda: linux-64/libnvjpeg-12.3.3.54-h5888daf_0.conda
        sha256: 6697036f462cce63f15b98104348228e60e33301d805a097720b6d2b05e9dfa7
        component: nvjpeg
      - conda: linux-64/libnvjpeg-dev-12.3.3.54-ha770c72_0.conda
        sha256: ee6bdd0936aa066f44fc5d469e9c88c30dcf1063cfe97287b7d1291563c774fb
        component: nvjpeg
      - pypi: nvidia-nvtx-cu12==12.6.77
        sha256: b90bed3df379fa79afbd21be8e04a0314336b8ae16768b58f2d34cb1d04cd7d2
        take: {nvidia/nvtx/include: targets/x86_64-linux/include, nvidia/nvtx/lib: targets/x86_64-linux/lib}
        component: nvtx
    links: {include: targets/x86_64-linux/include, lib64: targets/x86_64-linux/lib}
  - name: nvidia
    untried: true
    pieces:
      - url: https://developer.download.nvidia.com/compute/cuda/12.6.3/local_installers/cuda_12.6.3_560.35.05_linux.run
        sha256: 81d60e48044796d7883aa8a049afe6501b843f2c45639b3703b2378de30d55d3
        take:
          builds/cuda_*/bin: bin
          builds/cuda_nvcc/nvvm: nvvm
          builds/*/targets: targets
    links: {include: targets/x86_64-linux/include, lib64: targets/x86_64-linux/lib}

wheels:
  - requirement: nvidia-cuda-runtime-cu12==12.6.77
    folder: nvidia/cuda_runtime/lib
    libraries: [libcudart.so.12]
  - requirement: nvidia-cublas-cu12==12.6.4.1
    folder: nvidia/cublas/lib
    libraries: [libcublas.so.12, libcublasLt.so.12]
  - requirement: nvidia-cufft-cu12==11.3.0.4
    folder: nvidia/cufft/lib
    libraries: [libcufft.so.11]
  - requirement: nvidia-curand-cu12==10.3.7.77
    folder: nvidia/curand/lib
    libraries: [libcurand.so.10]
  - requirement: nvidia-cusolver-cu12==11.7.1.2
    folder: nvidia/cusolver/lib
    libraries: [libcusolver.so.11]
  - requirement: nvidia-cusparse-cu12==12.5.4.2
    folder: nvidia/cusparse/lib
    libraries: [libcusparse.so.12]
  - requirement: nvidia-cuda-nvrtc-cu12==12.6.85
    folder: nvidia/cuda_nvrtc/lib
    libraries: [libnvrtc.so.12]
  - requirement: nvidia-nvtx-cu12==12.6.77
    folder: nvidia/nvtx/lib
    libraries: [libnvToolsExt.so.1]
  - requirement: nvidia-nvjpeg-cu12==12.3.3.54
    folder: nvidia/nvjpeg/lib
    libraries: [libnvjpeg.so.12]
