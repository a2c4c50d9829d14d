// Launches a kernel on every GPU and checks its numbers. Each build compiles this with its own
// toolchain and targets, so running it in the lab tests the driver and the card against that build.
//
// Exit codes: 0 every GPU that it has code for passed; 1 one failed; 2 it found none to run on.

#include <cuda_runtime.h>

#include <cstdio>
#include <vector>

namespace {

constexpr int kCount = 1 << 16;
constexpr int kBlock = 256;

// Uses global memory, shared memory, a barrier and floating point. All values are exact in a float.
__global__ void mirror_and_scale(const float* in, float* out) {
  __shared__ float tile[kBlock];
  const int index = blockIdx.x * kBlock + threadIdx.x;
  tile[threadIdx.x] = in[index];
  __syncthreads();
  out[index] = 3.0f * tile[kBlock - 1 - threadIdx.x] + 1.0f;
}

cudaError_t compute(int device, std::vector<float>& values) {
  const size_t bytes = values.size() * sizeof(float);
  float* memory = nullptr;
  cudaError_t status = cudaSetDevice(device);
  if (status == cudaSuccess) status = cudaMalloc(&memory, 2 * bytes);
  if (status == cudaSuccess)
    status = cudaMemcpy(memory, values.data(), bytes, cudaMemcpyHostToDevice);
  if (status == cudaSuccess) {
    mirror_and_scale<<<kCount / kBlock, kBlock>>>(memory, memory + kCount);
    status = cudaGetLastError();
  }
  if (status == cudaSuccess)
    status = cudaMemcpy(values.data(), memory + kCount, bytes, cudaMemcpyDeviceToHost);
  cudaFree(memory);
  return status;
}

int count_wrong(const std::vector<float>& values) {
  int wrong = 0;
  for (int i = 0; i < kCount; ++i) {
    const int mirrored = i / kBlock * kBlock + (kBlock - 1 - i % kBlock);
    if (values[i] != 3.0f * mirrored + 1.0f) ++wrong;
  }
  return wrong;
}

}  // namespace

int main() {
  int devices = 0;
  const cudaError_t found = cudaGetDeviceCount(&devices);
  if (found != cudaSuccess) {
    std::printf("no GPU to run on: %s\n", cudaGetErrorString(found));
    return 2;
  }
  int passed = 0;
  int failed = 0;
  for (int device = 0; device < devices; ++device) {
    cudaDeviceProp card{};
    cudaGetDeviceProperties(&card, device);
    std::printf("GPU %d, %s (sm_%d%d): ", device, card.name, card.major, card.minor);
    std::vector<float> values(kCount);
    for (int i = 0; i < kCount; ++i) values[i] = i;
    const cudaError_t status = compute(device, values);
    if (status == cudaErrorNoKernelImageForDevice) {
      std::printf("not a target of this build\n");
    } else if (status != cudaSuccess) {
      std::printf("FAILED: %s\n", cudaGetErrorString(status));
      ++failed;
    } else if (const int wrong = count_wrong(values)) {
      std::printf("FAILED: %d of %d numbers are wrong\n", wrong, kCount);
      ++failed;
    } else {
      std::printf("passed\n");
      ++passed;
    }
  }
  if (failed > 0) return 1;
  return passed > 0 ? 0 : 2;
}
