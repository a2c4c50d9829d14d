// Sums the squares of 1 to 4096 on the GPU, or with --cpu on the CPU, and checks the answer.

#include <cuda_runtime.h>

#include <cstdio>
#include <cstring>
#include <numeric>
#include <vector>

using Sum = unsigned long long;

constexpr unsigned kCount = 4096;
constexpr unsigned kBlock = 128;

__host__ __device__ unsigned square(unsigned value) { return value * value; }

__global__ void sum_squares(const unsigned* values, Sum* total) {
  unsigned sum = square(__ldg(values + blockIdx.x * blockDim.x + threadIdx.x));
  for (int distance = warpSize / 2; distance > 0; distance /= 2) {
    sum += __shfl_down_sync(0xFFFFFFFF, sum, distance);
  }
  if (threadIdx.x % warpSize == 0) atomicAdd(total, Sum(sum));
}

static cudaError_t sum_on_gpu(const std::vector<unsigned>& values, Sum& total) {
  const size_t bytes = values.size() * sizeof(unsigned);
  unsigned* gpu_values = nullptr;
  Sum* gpu_total = nullptr;
  cudaError_t status = cudaMalloc(&gpu_values, bytes);
  if (status == cudaSuccess) status = cudaMalloc(&gpu_total, sizeof(Sum));
  if (status == cudaSuccess) status = cudaMemset(gpu_total, 0, sizeof(Sum));
  if (status == cudaSuccess)
    status = cudaMemcpy(gpu_values, values.data(), bytes, cudaMemcpyHostToDevice);
  if (status != cudaSuccess) return status;
  sum_squares<<<kCount / kBlock, kBlock>>>(gpu_values, gpu_total);
  status = cudaGetLastError();
  if (status != cudaSuccess) return status;
  return cudaMemcpy(&total, gpu_total, sizeof(Sum), cudaMemcpyDeviceToHost);
}

int main(int argc, char** argv) {
  const bool on_cpu = argc > 1 && std::strcmp(argv[1], "--cpu") == 0;
  std::vector<unsigned> values(kCount);
  std::iota(values.begin(), values.end(), 1U);

  Sum total = 0;
  if (on_cpu) {
    for (const unsigned value : values) total += square(value);
  } else if (const cudaError_t status = sum_on_gpu(values, total)) {
    std::fprintf(stderr, "CUDA error: %s\n", cudaGetErrorString(status));
    return 2;
  }
  const Sum expected = Sum(kCount) * (kCount + 1) * (2 * kCount + 1) / 6;
  std::printf("%s: %llu, expected %llu\n", on_cpu ? "CPU" : "GPU", total, expected);
  return total == expected ? 0 : 1;
}
