schema: 1
version: "12.9"
driver: "525.60.13"
gcc: ">=6 <=14"
visual_studio: "2022"
additions: [kepler/cublas]
glibc: "2.27" # For its libraries.

origins:
  - name: conda-forge
    pieces:
      - conda: noarch/cuda-cccl_linux-64-12.9.27-ha770c72_0.conda
        sha256: 2ee3b9564ca326226e5cda41d11b251482df8e7c757e333d28ec75213c75d126
      - conda: noarch/cuda-crt-dev_linux-64-12.9.86-ha770c72_2.conda
        sha256: e6257534c4b4b6b8a1192f84191c34906ab9968c92680fa09f639e7846a87304
      - conda: linux-64/cuda-crt-tools-12.9.86-ha770c72_2.conda
        sha256: 2da9964591af14ba11b2379bed01d56e7185260ee0998d1a939add7fb752db45
      - conda: linux-64/cuda-cudart-12.9.79-h5888daf_0.conda
        sha256: 57d1294ecfaf9dc8cdb5fc4be3e63ebc7614538bddb5de53cfd9b1b7de43aed5
      - conda: linux-64/cuda-cudart-dev-12.9.79-h5888daf_0.conda
        sha256: 04d8235cb3cb3510c0492c3515a9d1a6053b50ef39be42b60cafb05044b5f4c6
      - conda: noarch/cuda-cudart-dev_linux-64-12.9.79-h3f2d84a_0.conda
        sha256: ffe86ed0144315b276f18020d836c8ef05bf971054cf7c3eb167af92494080d5
      - conda: linux-64/cuda-cudart-static-12.9.79-h5888daf_0.conda
        sha256: 6261e1d9af80e1ec308e3e5e2ff825d189ef922d24093beaf6efca12e67ce060
      - conda: noarch/cuda-cudart-static_linux-64-12.9.79-h3f2d84a_0.conda
        sha256: d435f8a19b59b52ce460ee3a6bfd877288a0d1d645119a6ba60f1c3627dc5032
      - conda: noarch/cuda-cudart_linux-64-12.9.79-h3f2d84a_0.conda
        sha256: 6cde0ace2b995b49d0db2eefb7bc30bf00ffc06bb98ef7113632dec8f8907475
      - conda: linux-64/cuda-cuobjdump-12.9.82-hffce074_1.conda
        sha256: 113c354cb176eee131cc193507214a471bef73e000f5a143f7367c0e48d92959
      - conda: linux-64/cuda-driver-dev-12.9.79-h5888daf_0.conda
        sha256: 1aed57d1c2473f989c06a1aee16c7b017875ddf0dc58149192aee47632aab6d4
      - conda: noarch/cuda-driver-dev_linux-64-12.9.79-h3f2d84a_0.conda
        sha256: a15574d966e73135a79d5e6570c87e13accdb44bd432449b5deea71644ad442c
      - conda: noarch/cuda-nvcc-dev_linux-64-12.9.86-he91c749_2.conda
        sha256: a1672a34439a72869de9e011e935d41b62fc8dfb1a2700e85ed8a7a129b79981
      - conda: linux-64/cuda-nvcc-impl-12.9.86-h85509e4_2.conda
        sha256: 961cf20d411b7685cd744e6c6ed35efea547d095c62151d6f3053d9931bb994d
      - conda: linux-64/cuda-nvcc-tools-12.9.86-he02047a_2.conda
        sha256: 0e849be7b5e4832ca218ec2c48a9ba3a15a984f629e2e54f38a53f4f57220341
      - conda: linux-64/cuda-nvml-dev-12.9.79-hffce074_1.conda
        sha256: 82138fc5a18e0b3204749f8690936976a822d79bac35c525b6fad3554fd19bc3
      - conda: linux-64/cuda-nvrtc-12.9.86-hecca717_1.conda
        sha256: 68f81268c25befa9b70dc49af469ab0eb131960e3700b9a4edb46a32da343a28
        component: nvrtc
      - conda: linux-64/cuda-nvrtc-dev-12.9.86-hecca717_1.conda
        sha256: ae620051c16eabf7720a47c5115634d64f7703d32124555ad0afccfd4b8d7cf4
        component: nvrtc
      - conda: linux-64/cuda-nvtx-12.9.79-hecca717_1.conda
        sha256: b16600e48ef3247366b83d5f195852fcefbc4d52bb245f82a632c7129d1d6283
        component: nvtx
      - conda: linux-64/cuda-nvtx-dev-12.9.79-ha770c72_1.conda
        sha256: 59eb7c81f26d939f1d41e20a322106f2f9bd4f9ff3214caed469cb08528a5b3e
        component: nvtx
      - conda: noarch/cuda-nvvm-dev_linux-64-12.9.86-ha770c72_2.conda
        sha256: 522722dcaffd133e0c7500c69dc70e21ac34d6762dcbaabfe847439f944028f0
      - conda: linux-64/cuda-nvvm-impl-12.9.86-h4bc722e_2.conda
        sha256: f4d34556174e4faa9d374ba2244707082870e1bbc1bb441ad3d9d2cea37da6af
      - conda: linux-64/cuda-nvvm-tools-12.9.86-h4bc722e_2.conda
        sha256: 45f5e881ed0d973132a5475a0b5c066db6e748ef3a831a14dba8374b252e0067
      - conda: linux-64/cuda-profiler-api-12.9.79-h7938cbb_1.conda
        sha256: 4f679dfbf2bf2d17abb507f31b0176c0e3572337b5005b9e36179948a53988ac
      - conda: linux-64/libcublas-12.9.2.10-h676940d_0.conda
        sha256: 16666002786d59dd7d62ddbeffe08c4118d882c986c6bf72443c7f983c24fb0a
        component: cublas
      - conda: linux-64/libcublas-dev-12.9.2.10-h676940d_0.conda
        sha256: 3a68ef147c0a7fdd59286e49c4dd1a03be9ea6180b12ee5324ecd555c17419bb
        component: cublas
      - conda: linux-64/libcufft-11.4.1.4-hecca717_1.conda
        sha256: 62d4214c182c89cfb02271a42eaac56a41f50bbbea3b0d795a8e33f167a39a4e
        component: cufft
      - conda: linux-64/libcufft-dev-11.4.1.4-hecca717_1.conda
        sha256: 1cec99c995b321f4184075194bf0306584092e5ac4bdd39c48a22b56b0ab3cee
        component: cufft
      - conda: linux-64/libcurand-10.3.10.19-h676940d_1.conda
        sha256: 3d40daf956b220cc367a6306ede1e259446fb844051bcfed87c46539cc1aaf03
        component: curand
      - conda: linux-64/libcurand-dev-10.3.10.19-h676940d_1.conda
        sha256: b506f93e7bea6d0e060f09f4bac6db3f57586084ac309db0d44b3756f5b0bc80
        component: curand
      - conda: linux-64/libcusolver-11.7.5.82-h676940d_2.conda
        sha256: 8691cf6b1585cf6251663029e00485da5a912f6ca0ff7e5c31a6d8d604b29253
        component: cusolver
      - conda: linux-64/libcusolver-dev-11.7.5.82-h676940d_2.conda
        sha256: f2a974af90ecf6e47c2780741b5351c5f21d20bf6b9fb4448966f07d23ad27b8
        component: cusolver
      - conda: linux-64/libcusparse-12.5.10.65-hecca717_2.conda
        sha256: 7b511549a22df408d36dadbeabdfd9c35b124d9d6f000b29ffcbe4b38b7faeb7
        component: cusparse
      - conda: linux-64/libcusparse-dev-12.5.10.65-hecca717_2.conda
        sha256: c6d7ec3ccef6dce988c3acc93198973ec9ff5aa9ffe99e07dd953c2d3b409a3b
        component: cusparse
      - conda: linux-64/libnvjitlink-12.9.86-hecca717_2.conda
        sha256: 3b1c851f4fc42d347ce1c1606bdd195343a47f121e0fceb7a1f1e5aa1d497da9
        component: cusparse
      - conda: linux-64/libnvjpeg-12.4.0.76-hecca717_1.conda
        sha256: 14a57af0552fc9a4c929b4e278d05f9d431ee733264fac8e72eac9086509fad0
        component: nvjpeg
      - conda: linux-64/libnvjpeg-dev-12.4.0.76-ha770c72_1.conda
        sha256: 176801dbaf23ebbb3b43e1c41d6adf9fa6c507abc00beb8a43d84825ade695cb
        component: nvjpeg
    links: {include: targets/x86_64-linux/include, lib64: targets/x86_64-linux/lib}
  - name: nvidia
    untried: true
    pieces:
      - url: https://developer.download.nvidia.com/compute/cuda/12.9.1/local_installers/cuda_12.9.1_575.57.08_linux.run
        sha256: 0f6d806ddd87230d2adbe8a6006a9d20144fdbda9de2d6acc677daa5d036417a
        take:
          builds/cuda_*/bin: bin
          builds/cuda_nvcc/nvvm: nvvm
          builds/*/targets: targets
    links: {include: targets/x86_64-linux/include, lib64: targets/x86_64-linux/lib}

wheels:
  - requirement: nvidia-cuda-runtime-cu12==12.9.79
    folder: nvidia/cuda_runtime/lib
    libraries: [libcudart.so.12]
  - requirement: nvidia-cublas-cu12==12.9.2.10
    folder: nvidia/cublas/lib
    libraries: [libcublas.so.12, libcublasLt.so.12]
  - requirement: nvidia-cufft-cu12==11.4.1.4
    folder: nvidia/cufft/lib
    libraries: [libcufft.so.11]
  - requirement: nvidia-curand-cu12==10.3.10.19
    folder: nvidia/curand/lib
    libraries: [libcurand.so.10]
  - requirement: nvidia-cusolver-cu12==11.7.5.82
    folder: nvidia/cusolver/lib
    libraries: [libcusolver.so.11]
  - requirement: nvidia-cusparse-cu12==12.5.10.65
    folder: nvidia/cusparse/lib
    libraries: [libcusparse.so.12]
  - requirement: nvidia-cuda-nvrtc-cu12==12.9.86
    folder: nvidia/cuda_nvrtc/lib
    libraries: [libnvrtc.so.12]
  - requirement: nvidia-nvjpeg-cu12==12.4.0.76
    folder: nvidia/nvjpeg/lib
    libraries: [libnvjpeg.so.12]
