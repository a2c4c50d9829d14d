# Checks that each function that a bridge passes to CUDA 10.2 is declared there as in 11.8:
#   oldgpu build bridges --sm 30 --cuda 11.8 --catalog tests/real/bridges
# No registry has 10.2's headers, but TensorFlow's source lists their declarations.
schema: 1
name: bridges
summary: Compares the declarations of CUDA 10.2 and 11.8

versions:
  - version: "1"
    origins:
      - name: debian
        pieces:
          - debian: main/t/tensorflow/tensorflow_2.14.1+dfsg.orig.tar.xz
            sha256: 9dfff0627def4e999f66a80d0fb57fd0651d12d525dcd67d6c24f1e9bca72b93
            take: {"*/tensorflow/tsl/cuda": .}

cuda_libraries: [cufft, curand, cusolver, cusparse]

arch: {each: "-arch=sm_${sm}"}

steps:
  - {name: compare, run: [python, "${recipe}/compare.py"]}
  - {name: leave something to pack, run: [nvcc, "${arch}", -shared, -Xcompiler=-fPIC, -x, cu, /dev/null, -o, "${out}/nothing.so"]}

resources: {memory_per_job_gib: 0.3, disk_gib: 0.1, cpu_minutes: 0.2}

artifact: {kind: tarball, fatbins: 1}
