# An image with built wheels installed. BASE must have the Python that they were built for.
#
#   podman build -f containers/runtime.Containerfile -t lab out
#   podman run --rm --device nvidia.com/gpu=all lab python -c "import torch; print(torch.ones(1).cuda())"
#
# NVIDIA's libraries come as pip dependencies and the driver from the host, so no CUDA image is used.
ARG PYTHON=3.10
ARG BASE=python:${PYTHON}-slim
FROM ${BASE}
COPY constraints.txt oldgpu-probe-* /opt/oldgpu/
ENV PIP_CONSTRAINT=/opt/oldgpu/constraints.txt
RUN --mount=type=bind,target=/wheels python -m pip install --no-cache-dir /wheels/*.whl
