schema: 1

# For programs that call LAPACK with no string lengths, which 0.3.28's lapack.h demands.
pieces:
  - conda: linux-64/libopenblas-0.3.20-pthreads_h78a6416_1.tar.bz2
    sha256: a865572f556512fc49718318bb708b5f1be71e5e5feb13de88539fb5d15cc709
  - conda: linux-64/openblas-0.3.20-pthreads_h320a7e8_1.tar.bz2
    sha256: e6d1e3aa41c70fe0e6b9330618b2844ef7ee0f95c41cc1ee1957b6dc5454eaa2
  - conda: linux-64/libgfortran5-14.2.0-hf1ad2bd_2.conda
    sha256: c17b7cf3073a1f4e1f34d50872934fa326346e104d3c445abc1e62481ad6085c
