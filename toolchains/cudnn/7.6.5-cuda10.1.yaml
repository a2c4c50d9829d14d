schema: 1
version: 7.6.5
cuda: "10.1"
sm: ">=30 <=75"

origin:
  name: conda-forge
  pieces:
    - conda: linux-64/cudnn-7.6.5.32-hc0a50b0_1.tar.bz2
      sha256: fc1e51652765dafecc87f43384b170bcb48963000cdbf3111096f79e5e181643
