# An image with built wheels installed. Untried: it needs an image registry.
#
#   podman build -f containers/runtime.Containerfile -t lab out
#   podman run --rm --device nvidia.com/gpu=all lab python -c "import torch; print(torch.ones(1).cuda())"
#
# NVIDIA's libraries come as pip dependencies and the driver from the host, so no CUDA image is used.
ARG PYTHON=3.10
FROM docker.io/library/python:${PYTHON}-slim
COPY constraints.txt oldgpu-probe-* /opt/oldgpu/
ENV PIP_CONSTRAINT=/opt/oldgpu/constraints.txt
RUN --mount=type=bind,target=/wheels pip install --no-cache-dir /wheels/*.whl
