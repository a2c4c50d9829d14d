schema: 1
version: "11.2"
driver: "450.80.02"
gcc: ">=5 <=9" # It accepts GCC 10, but fails on its headers.
visual_studio: "2019"
additions: [kepler/cublas]

origins:
  - name: debian
    finish: debian-layout.sh
    pieces:
      - debian: non-free/n/nvidia-cuda-toolkit/nvidia-cuda-dev_11.2.2-3+deb11u3_amd64.deb
        sha256: 412b4900e53de43f020a8d0d362f68576f8ac5433d132a3de9d2d303d67f3a96
        take:
          usr/include: include
          usr/lib/x86_64-linux-gnu: lib64
        skip: ["libcu[bfprs]*.a", "libn*.a", "liblapack*.a", "libmetis*.a"]
      - debian: non-free/n/nvidia-cuda-toolkit/nvidia-cuda-toolkit_11.2.2-3+deb11u3_amd64.deb
        sha256: d6dda1647ca72d6c5f601b21355c631aba9849ae99cc3cfa14a7e6796eae4cb8
        take:
          usr/bin: bin
          usr/lib/nvidia-cuda-toolkit/bin/cicc: nvvm/bin/cicc
          usr/lib/nvidia-cuda-toolkit/bin/crt: bin/crt
          usr/lib/nvidia-cuda-toolkit/bin/nvcc: bin/nvcc.real
          usr/lib/nvidia-cuda-toolkit/libdevice: nvvm/libdevice
      - debian: non-free/n/nvidia-cuda-toolkit/libcudart11.0_11.2.152~11.2.2-3+deb11u3_amd64.deb
        sha256: 7d4904886b6bc32ab07a18a7372505ff12ac7053e06e4a6880d64312f85de2d1
        take: {usr/lib/x86_64-linux-gnu: lib64}
      - debian: main/c/cub/libcub-dev_1.11.0-1_all.deb
        sha256: b02f0a2ccb072c1095356bbbc68d77cf2577f54011321081e844eb8f08959225
        take: {usr/include: include}
      - debian: main/libt/libthrust/libthrust-dev_1.11.0-1_all.deb
        sha256: b7c6031cab5138fe0881438f02f6811c18e8f977e1b61363ce0cb2c91a6ca0aa
        take: {usr/include: include}
      - debian: non-free/n/nvidia-cuda-toolkit/libnvidia-ml-dev_11.2.152~11.2.2-3+deb11u3_amd64.deb
        sha256: ec14ff68f515ca1d067786fe21042eedb76fc5e996e10ab760ddb3874c3913ea
        take: {usr/include: include}
      - debian: non-free/n/nvidia-cuda-toolkit/libcublas11_11.4.1.1043~11.2.2-3+deb11u3_amd64.deb
        sha256: d03497137e46fcda0fb5fb9693e14d0dc54564666f3c2be0ce4ccaeab9625928
        take: {usr/lib/x86_64-linux-gnu: lib64}
        component: cublas
      - debian: non-free/n/nvidia-cuda-toolkit/libcublaslt11_11.4.1.1043~11.2.2-3+deb11u3_amd64.deb
        sha256: c0af95904f379643457322c4849abbe83f42e387c500407c09dcc54e7e216f21
        take: {usr/lib/x86_64-linux-gnu: lib64}
        component: cublas
      - debian: non-free/n/nvidia-cuda-toolkit/libcufft10_11.1.1+~10.4.1.152~11.2.2-3+deb11u3_amd64.deb
        sha256: 6df2d11d48cd7db12b5b71c2f70ec27fced2edc258b7572f627302b7842b6531
        take: {usr/lib/x86_64-linux-gnu: lib64}
        component: cufft
      - debian: non-free/n/nvidia-cuda-toolkit/libcurand10_11.1.1+~10.2.3.152~11.2.2-3+deb11u3_amd64.deb
        sha256: aa53a9819b6e9278ecdf2f4aafe902ef586df29786a2184bc33473760d8b06ae
        take: {usr/lib/x86_64-linux-gnu: lib64}
        component: curand
      - debian: non-free/n/nvidia-cuda-toolkit/libcusolver11_11.1.1+~11.1.0.152~11.2.2-3+deb11u3_amd64.deb
        sha256: a0aff6e3a9285ea14ad25472a804390eb6be3a6fbf2af95fea89611521fdc3ed
        take: {usr/lib/x86_64-linux-gnu: lib64}
        component: cusolver
      - debian: non-free/n/nvidia-cuda-toolkit/libcusparse11_11.4.1.1152~11.2.2-3+deb11u3_amd64.deb
        sha256: 1c4921ea9b995cd6a2f1dbff534a0fa1bc38e2aece5415654153013b2287494e
        take: {usr/lib/x86_64-linux-gnu: lib64}
        component: cusparse
      - debian: non-free/n/nvidia-cuda-toolkit/libnvrtc11.2_11.2.152~11.2.2-3+deb11u3_amd64.deb
        sha256: 335b32bb91ff2ec5a2bfa6c336d8626d61f62ca8e1cd9fa554d1a899d4ccf8b7
        take: {usr/lib/x86_64-linux-gnu: lib64}
        component: nvrtc
      - debian: non-free/n/nvidia-cuda-toolkit/libnvtoolsext1_11.2.152~11.2.2-3+deb11u3_amd64.deb
        sha256: 2b5d689c8fac64116141e758a443c43f7017fc763ee0af38ef6c6d99f85d4d7e
        take: {usr/lib/x86_64-linux-gnu: lib64}
        component: nvtx
      - debian: non-free/n/nvidia-cuda-toolkit/libnvjpeg11_11.4.0.152~11.2.2-3+deb11u3_amd64.deb
        sha256: f3e1b8556dfa95863073288a5d5a0864151be02cb42025798692051848405343
        take: {usr/lib/x86_64-linux-gnu: lib64}
        component: nvjpeg
  - name: nvidia
    untried: true
    pieces:
      - url: https://developer.download.nvidia.com/compute/cuda/11.2.2/local_installers/cuda_11.2.2_460.32.03_linux.run
        sha256: 0a2e477224af7f6003b49edfd2bfee07667a8148fe3627cfd2765f6ad72fa19d
        take:
          builds/cuda_*/bin: bin
          builds/cuda_nvcc/nvvm: nvvm
          builds/*/targets: targets
    links: {include: targets/x86_64-linux/include, lib64: targets/x86_64-linux/lib}

# With no wheels listed, its libraries are bundled into each artifact.
