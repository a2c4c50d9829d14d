schema: 1
version: 7.6.5
cuda: "10.2"
sm: ">=30 <=75"

origin:
  name: conda-forge
  pieces:
    - conda: linux-64/cudnn-7.6.5.32-h01f27c4_1.tar.bz2
      sha256: 8188fd65d9e6d665f262a35210cceabb63e4081797f9bb00b29dd8b4af100978
