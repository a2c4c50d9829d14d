schema: 1
version: "11.8"
driver: "450.80.02"
gcc: ">=6 <=11"
visual_studio: "2019"
additions: [kepler/cublas]

origins:
  - name: debian
    finish: debian-layout.sh
    pieces:
      - &headers
        debian: non-free/n/nvidia-cuda-toolkit/nvidia-cuda-dev_11.8.89~11.8.0-5~deb12u1_amd64.deb
        sha256: dc63bf2fb94aaaf903e9bad0c35f631266077d016b34329ec7af456bd7fed5ec
        take:
          usr/include: include
          usr/lib/x86_64-linux-gnu: lib64
        skip: ["libcu[bfprs]*.a", "libn*.a", "liblapack*.a", "libmetis*.a"]
      - &nvcc
        debian: non-free/n/nvidia-cuda-toolkit/nvidia-cuda-toolkit_11.8.89~11.8.0-5~deb12u1_amd64.deb
        sha256: d1156026e704fe0368b6295db06224ed00a727966fb13454f34e3f3102db0457
        take:
          usr/bin: bin
          usr/lib/nvidia-cuda-toolkit/bin/cicc: nvvm/bin/cicc
          usr/lib/nvidia-cuda-toolkit/bin/crt: bin/crt
          usr/lib/nvidia-cuda-toolkit/bin/nvcc: bin/nvcc.real
          usr/lib/nvidia-cuda-toolkit/libdevice: nvvm/libdevice
      - &cudart
        debian: non-free/n/nvidia-cuda-toolkit/libcudart11.0_11.8.89~11.8.0-5~deb12u1_amd64.deb
        sha256: 6c0e4052f5cb7ffcd70989110ed51af7c506ff7dc60d49900ae316ac9abaee29
        take: {usr/lib/x86_64-linux-gnu: lib64}
      - &cub
        debian: main/c/cub/libcub-dev_1.17.2-2_all.deb
        sha256: 4a45bb1201d1cb96606574a3175d7bbed8a18f502e5ec679a0684835b74239a0
        take: {usr/include: include}
      - &thrust
        debian: main/libt/libthrust/libthrust-dev_1.17.2-2_all.deb
        sha256: 6dfec6791b9e7de6fa556555c9295ccab79efbf02793f78330c818cd84c260ff
        take: {usr/include: include}
      - &libcudacxx
        debian: main/libc/libcudacxx/libcu++-dev_1.8.1-2_all.deb
        sha256: 76b27664a8b8c67b660c23056fe838080a8c6bf8725154805676f12d672b31c0
        take: {usr/include: include}
      - &nvml
        debian: non-free/n/nvidia-cuda-toolkit/libnvidia-ml-dev_11.8.86~11.8.0-5~deb12u1_amd64.deb
        sha256: de7f0cd8093d3f91cec69ca6ef15ccf577f2ba6538f623f7300f3d5bb0b3a34f
        take: {usr/include: include}
      - debian: non-free/n/nvidia-cuda-toolkit/libcublas11_11.11.3.6~11.8.0-5~deb12u1_amd64.deb
        sha256: 3d995cec30df45e0c6bbd9cbd4fefa1a0635294077066f81ecfa9ee92a49d144
        take: {usr/lib/x86_64-linux-gnu: lib64}
        component: cublas
      - debian: non-free/n/nvidia-cuda-toolkit/libcublaslt11_11.11.3.6~11.8.0-5~deb12u1_amd64.deb
        sha256: 078aa59e43c8d8c58b816160c37391913c78c23185f81a98ee29bbdddf6d04a7
        take: {usr/lib/x86_64-linux-gnu: lib64}
        component: cublas
      - debian: non-free/n/nvidia-cuda-toolkit/libcufft10_11.1.1+~10.9.0.58~11.8.0-5~deb12u1_amd64.deb
        sha256: aa7b44341017ae9791213d58b1368137302b9c6f5690d62a3c8c77a21dbddff5
        take: {usr/lib/x86_64-linux-gnu: lib64}
        component: cufft
      - debian: non-free/n/nvidia-cuda-toolkit/libcurand10_11.1.1+~10.3.0.86~11.8.0-5~deb12u1_amd64.deb
        sha256: 34fae1f33456a830ab9fc8c9e631b2d4e11cdb61f8c5af6f7904d05e3eb83747
        take: {usr/lib/x86_64-linux-gnu: lib64}
        component: curand
      - debian: non-free/n/nvidia-cuda-toolkit/libcusolver11_11.4.1.48~11.8.0-5~deb12u1_amd64.deb
        sha256: bfa18e7385c0e04f98a45c9a8c4eb3ceaf9d5846a75e6933653aef43f8974fd0
        take: {usr/lib/x86_64-linux-gnu: lib64}
        component: cusolver
      - debian: non-free/n/nvidia-cuda-toolkit/libcusparse11_11.7.5.86~11.8.0-5~deb12u1_amd64.deb
        sha256: 3f7c2472f8367d62bdfc693ba8e764be648ed1a01644b89f3e09d7688f7161b2
        take: {usr/lib/x86_64-linux-gnu: lib64}
        component: cusparse
      - debian: non-free/n/nvidia-cuda-toolkit/libnvrtc11.2_11.8.89~11.8.0-5~deb12u1_amd64.deb
        sha256: 051b70a3d8737eae470b4158e234cf112c803f631b2c77ae60a24a1146309c22
        take: {usr/lib/x86_64-linux-gnu: lib64}
        component: nvrtc
      - debian: non-free/n/nvidia-cuda-toolkit/libnvrtc-builtins11.8_11.8.89~11.8.0-5~deb12u1_amd64.deb
        sha256: e446e112c304b86a35925bea6a3991a866a29736fac261adb218ec29efb49bb8
        take: {usr/lib/x86_64-linux-gnu: lib64}
        component: nvrtc
      - &nvtx
        debian: non-free/n/nvidia-cuda-toolkit/libnvtoolsext1_11.8.86~11.8.0-5~deb12u1_amd64.deb
        sha256: 06cd28ce55e73d9d7a1b0634a2204f848a3e12749bafe999754b233c7125890c
        take: {usr/lib/x86_64-linux-gnu: lib64}
        component: nvtx
      - debian: non-free/n/nvidia-cuda-toolkit/libnvjpeg11_11.9.0.86~11.8.0-5~deb12u1_amd64.deb
        sha256: 689834a07900df854e800bbaa7796a1a80583ca3d61071dead1458c483879e3a
        take: {usr/lib/x86_64-linux-gnu: lib64}
        component: nvjpeg
  - name: nvidia
    untried: true
    pieces:
      - url: https://developer.download.nvidia.com/compute/cuda/11.8.0/local_installers/cuda_11.8.0_520.61.05_linux.run
        sha256: 9223c4af3aebe4a7bbed9abd9b163b03a1b34b855fbc2b4a0d1b706ac09a5a16
        take:
          builds/cuda_*/bin: bin
          builds/cuda_nvcc/nvvm: nvvm
          builds/*/targets: targets
    links: {include: targets/x86_64-linux/include, lib64: targets/x86_64-linux/lib}

wheels:
  - &cudart_wheel
    requirement: nvidia-cuda-runtime-cu11==11.8.89
    folder: nvidia/cuda_runtime/lib
    libraries: [libcudart.so.11.0]
  - requirement: nvidia-cublas-cu11==11.11.3.6
    folder: nvidia/cublas/lib
    libraries: [libcublas.so.11, libcublasLt.so.11]
  - requirement: nvidia-cufft-cu11==10.9.0.58
    folder: nvidia/cufft/lib
    libraries: [libcufft.so.10]
  - requirement: nvidia-curand-cu11==10.3.0.86
    folder: nvidia/curand/lib
    libraries: [libcurand.so.10]
  - requirement: nvidia-cusolver-cu11==11.4.1.48
    folder: nvidia/cusolver/lib
    libraries: [libcusolver.so.11]
  - requirement: nvidia-cusparse-cu11==11.7.5.86
    folder: nvidia/cusparse/lib
    libraries: [libcusparse.so.11]
  - requirement: nvidia-cuda-nvrtc-cu11==11.8.89
    folder: nvidia/cuda_nvrtc/lib
    libraries: [libnvrtc.so.11.2]
  - &nvtx_wheel
    requirement: nvidia-nvtx-cu11==11.8.86
    folder: nvidia/nvtx/lib
    libraries: [libnvToolsExt.so.1]
  - requirement: nvidia-nvjpeg-cu11==11.9.0.86
    folder: nvidia/nvjpeg/lib
    libraries: [libnvjpeg.so.11]
  - requirement: nvidia-nccl-cu11==2.21.5
    folder: nvidia/nccl/lib
    libraries: [libnccl.so.2]

# What `--sm 30 --cuda 11.8` names. NVIDIA's libraries for CUDA 11 have no code for sm_30.
lowered:
  sm: [30]
  libraries: "10.2"
  gcc: "11" # The assembler step is C++20.
  additions: [kepler/assembler, kepler/libraries]
  wheels: [*cudart_wheel, *nvtx_wheel]
  origins:
    - name: debian
      finish: debian-layout.sh
      pieces:
        - *headers
        - *nvcc
        - *cudart
        - *cub
        - *thrust
        - *libcudacxx
        - *nvml
        - *nvtx
        - debian: non-free/n/nvidia-graphics-drivers-tesla-470/libnvidia-tesla-470-ptxjitcompiler1_470.256.02-1~deb12u1_amd64.deb
          sha256: 55f887a7311dab63f5c3b46a086882713dc14efcaacb6d0270fff077ec7c96f9
          take: {usr/lib/x86_64-linux-gnu/nvidia/tesla-470: assembler}
        - conda: &libraries_10_2 linux-64/cudatoolkit-10.2.89-hdec6ad0_13.conda
          sha256: &their_hash 84b16923505e7507c39acb406d66485bafdaabbfb16b6c8419556d5714b17e76
          take:
            lib/libcublas.so.10.2.2.89: lib64/libcublas.so.10
            lib/libcublasLt.so.10.2.2.89: lib64/libcublasLt.so.10
          component: cublas
        - conda: *libraries_10_2
          sha256: *their_hash
          take:
            lib/libcufft.so.10.1.2.89: lib64/libcufft.so.10
          component: cufft
        - conda: *libraries_10_2
          sha256: *their_hash
          take:
            lib/libcurand.so.10.1.2.89: lib64/libcurand.so.10
          component: curand
        - conda: *libraries_10_2
          sha256: *their_hash
          take:
            lib/libcusolver.so.10.3.0.89: lib64/libcusolver.so.10
          component: cusolver
        - conda: *libraries_10_2
          sha256: *their_hash
          take:
            lib/libcusparse.so.10.3.1.89: lib64/libcusparse.so.10
          component: cusparse
        - conda: *libraries_10_2
          sha256: *their_hash
          take:
            lib/libnvrtc.so.10.2.89: lib64/libnvrtc.so.10.2
            lib/libnvrtc-builtins.so.10.2.89: lib64/libnvrtc-builtins.so
          component: nvrtc
      links:
        lib64/libcublas.so: libcublas.so.10
        lib64/libcublasLt.so: libcublasLt.so.10
        # debian-layout.sh removes what leads nowhere. So nothing links to a stub of 11.8's, or to
        # one of 10.2's libraries without its bridge.
        lib64/libcufft.so: none
        lib64/libcurand.so: none
        lib64/stubs/libcublas.so: none
        lib64/stubs/libcublasLt.so: none
        lib64/stubs/libcufft.so: none
        lib64/stubs/libcufftw.so: none
        lib64/stubs/libcurand.so: none
        lib64/stubs/libcusolver.so: none
        lib64/stubs/libcusolverMg.so: none
        lib64/stubs/libcusparse.so: none
        lib64/stubs/libnvjpeg.so: none
        lib64/stubs/libnvrtc.so: none
