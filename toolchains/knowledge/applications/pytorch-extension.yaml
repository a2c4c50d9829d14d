schema: 1
# Any package that compiles kernels of its own against PyTorch. It takes the name that was matched.
name: ${1}
extends: PyTorch

signs: &names '(?i)(?<![a-z])(mmcv|detectron2|maskrcnn.benchmark|torch.(?:scatter|sparse|cluster)|pytorch3d|spconv|MinkowskiEngine|apex|deepspeed|exllama(?:v\d)?|auto.?gptq|gptq.for.llama|autoawq|mamba.ssm|causal.conv1d|sageattention|tinycudann|nvdiffrast|gsplat|diff.gaussian.rasterization|simple.knn|pointnet2|kaolin|natten|groundingdino|DCNv\d|warp.?rnnt|warpctc)(?![a-z])'
traces: *names

remedies:
  compile:
    - kind: build
      message: >-
        in the source folder of ${program}, delete build/ and any -gencode flags in setup.py, then
        compile it for this GPU; PyTorch stays as it is
      env: {TORCH_CUDA_ARCH_LIST: "${ccs}"}
      command: pip install --force-reinstall --no-deps --no-build-isolation --no-cache-dir .
