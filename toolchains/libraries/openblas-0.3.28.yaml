schema: 1

# The OpenMP build: the pthreads one fights a program's own threads. It runs on GCC's libgomp.
pieces:
  - conda: linux-64/libopenblas-0.3.28-openmp_hd680484_1.conda
    sha256: a3250af599973f2f0c3d3424d398256b9a60ce033db2c66eaa34a90e1989941f
  - conda: linux-64/openblas-0.3.28-openmp_hd77311e_1.conda
    sha256: affaeb91703079b364b8680fd670960492759820fa515fc35141f81f662974ae
  - conda: linux-64/libgfortran5-14.2.0-hf1ad2bd_2.conda
    sha256: c17b7cf3073a1f4e1f34d50872934fa326346e104d3c445abc1e62481ad6085c
