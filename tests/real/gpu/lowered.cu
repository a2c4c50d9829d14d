// Runs what the toolchain lowers for sm_30, and Thrust and CUB as they are tuned for it, and holds
// the results to the CPU's.

#include <cuda_fp16.h>
#include <thrust/copy.h>
#include <thrust/device_vector.h>
#include <thrust/scan.h>
#include <thrust/sort.h>
#include <thrust/unique.h>

#include <algorithm>
#include <cstdio>
#include <cub/device/device_segmented_radix_sort.cuh>
#include <numeric>
#include <random>
#include <vector>

using Wide = unsigned long long;
constexpr int kBlock = 256;
std::mt19937_64 dice(1);

#define CHECK(condition) \
  ((condition) || (std::printf("line %d: %s fails\n", __LINE__, #condition), std::exit(1), 0))

template <typename T>
struct Array : thrust::device_vector<T> {
  using thrust::device_vector<T>::device_vector;
  T* raw() { return this->data().get(); }
  std::vector<T> fetched() const {
    CHECK(cudaDeviceSynchronize() == cudaSuccess && cudaGetLastError() == cudaSuccess);
    std::vector<T> values(this->size());
    thrust::copy(this->begin(), this->end(), values.begin());
    return values;
  }
};

template <typename T>
std::vector<T> random_values(int count) {
  std::vector<T> values(count);
  for (T& value : values) value = static_cast<T>(dice());
  return values;
}

__device__ int thread_index() { return blockIdx.x * blockDim.x + threadIdx.x; }

__global__ void shift(const Wide* __restrict__ pairs, Wide* results) {
  const int i = thread_index();
  const Wide pair = __ldg(pairs + i);
  const unsigned low = pair, high = pair >> 32, by = i % 100;
  Wide* result = results + 6 * i;
  result[0] = __funnelshift_l(low, high, by);
  result[1] = __funnelshift_lc(low, high, by);
  result[2] = __funnelshift_r(low, high, by);
  result[3] = __funnelshift_rc(low, high, by);
  result[4] = low << 5 | low >> 27;
  result[5] = pair << by % 64 | pair >> (64 - by % 64) % 64;
}

void check_shifts() {
  const std::vector<Wide> pairs = random_values<Wide>(100 * kBlock);
  std::vector<Wide> expected;
  for (size_t i = 0; i < pairs.size(); ++i) {
    const Wide pair = pairs[i];
    const unsigned low = pair, by = i % 100, wrapped = by % 32, clamped = std::min(by, 32U);
    expected.insert(expected.end(),
                    {pair << wrapped >> 32, pair << clamped >> 32, unsigned(pair >> wrapped),
                     unsigned(pair >> clamped), low << 5 | low >> 27,
                     pair << by % 64 | pair >> (64 - by % 64) % 64});
  }
  Array<Wide> inputs(pairs), results(expected.size());
  shift<<<100, kBlock>>>(inputs.raw(), results.raw());
  CHECK(results.fetched() == expected);
}

__global__ void load_halves(const __half2* pairs, __half* swapped) {
  const int i = thread_index();
  __stcg(swapped + 2 * i, __high2half(__ldg(pairs + i)));
  __stcs(swapped + 2 * i + 1, __ldcs(reinterpret_cast<const __half*>(pairs + i)));
}

void check_halves() {
  std::vector<unsigned> words = random_values<unsigned>(kBlock);
  Array<unsigned> inputs(words), results(kBlock);
  load_halves<<<1, kBlock>>>(reinterpret_cast<__half2*>(inputs.raw()),
                             reinterpret_cast<__half*>(results.raw()));
  for (unsigned& word : words) word = word << 16 | word >> 16;
  CHECK(results.fetched() == words);
}

/// Every thread fights for the same words, first in its block and then in the grid.
__global__ void contend(const Wide* values, Wide* totals) {
  __shared__ Wide near[4];
  if (threadIdx.x < 4) near[threadIdx.x] = 0;
  __syncthreads();
  const Wide value = values[thread_index()];
  atomicMax(near, value);
  atomicMax(reinterpret_cast<long long*>(near + 1), value);
  atomicMin(reinterpret_cast<long long*>(near + 2), value);
  if (value % 3 == 0) atomicXor(near + 3, value);
  __syncthreads();
  atomicMax(totals, near[0]);
  atomicMax(reinterpret_cast<long long*>(totals + 1), near[1]);
  atomicMin(reinterpret_cast<long long*>(totals + 2), near[2]);
  if (threadIdx.x == 0) atomicXor(totals + 3, near[3]);
  if (value % 3 != 0) atomicXor(totals + 3, value);
  atomicMin(totals + 4, value);
}

/// Of all the threads that set or clear one bit, exactly one may see that it was the first.
__global__ void claim(Wide* words, int* firsts) {
  const Wide bit = 1ULL << thread_index() % 64;
  if (!(atomicOr(words, bit) & bit)) atomicAdd(firsts, 1);
  if (atomicAnd(words + 1, ~bit) & bit) atomicAdd(firsts + 1, 1);
}

void check_atomics() {
  const std::vector<Wide> values = random_values<Wide>(64 * kBlock);
  const auto [least, most] = std::minmax_element(values.begin(), values.end());
  const auto [lowest, highest] =
      std::minmax_element(values.begin(), values.end(), std::less<long long>());
  const Wide parity = std::accumulate(values.begin(), values.end(), 0ULL, std::bit_xor<>());
  Array<Wide> inputs(values), totals(std::vector<Wide>{0, 0, 0, 0, ~0ULL});
  contend<<<64, kBlock>>>(inputs.raw(), totals.raw());
  CHECK(totals.fetched() == std::vector<Wide>({*most, *highest, *lowest, parity, *least}));

  Array<Wide> words(std::vector<Wide>{0, ~0ULL});
  Array<int> firsts(2);
  claim<<<64, kBlock>>>(words.raw(), firsts.raw());
  CHECK(words.fetched() == std::vector<Wide>({~0ULL, 0}));
  CHECK(firsts.fetched() == std::vector<int>({64, 64}));
}

struct IsOdd {
  __host__ __device__ bool operator()(Wide value) const { return value % 2 == 1; }
};
struct ByLastDigit {
  __host__ __device__ bool operator()(Wide left, Wide right) const {
    return left % 10 < right % 10;
  }
};

template <typename T>
void check_thrust(int count) {
  std::vector<T> values = random_values<T>(count);
  Array<T> array(values);
  CHECK(thrust::reduce(array.begin(), array.end()) ==
        std::accumulate(values.begin(), values.end(), T()));

  thrust::inclusive_scan(array.begin(), array.end(), array.begin());
  std::partial_sum(values.begin(), values.end(), values.begin());
  CHECK(array.fetched() == values);

  thrust::stable_sort(array.begin(), array.end(), ByLastDigit());  // A merge sort.
  std::stable_sort(values.begin(), values.end(), ByLastDigit());
  CHECK(array.fetched() == values);

  thrust::sort(array.begin(), array.end());  // A radix sort.
  std::sort(values.begin(), values.end());
  CHECK(array.fetched() == values);

  array.erase(thrust::unique(array.begin(), array.end()), array.end());
  values.erase(std::unique(values.begin(), values.end()), values.end());
  CHECK(array.fetched() == values);

  Array<T> odd(count);
  odd.erase(thrust::copy_if(array.begin(), array.end(), odd.begin(), IsOdd()), odd.end());
  values.erase(std::remove_if(values.begin(), values.end(), std::not_fn(IsOdd())), values.end());
  CHECK(odd.fetched() == values);
}

/// As PyTorch sorts the rows of a matrix.
void check_segmented_sort(int rows, int width) {
  std::vector<float> keys = random_values<float>(rows * width);
  std::vector<int> starts;
  for (int row = 0; row <= rows; ++row) starts.push_back(row * width);
  Array<float> unsorted(keys), sorted(keys.size());
  Array<int> offsets(starts);
  size_t bytes = 0;
  const auto sort = [&](void* room) {
    return cub::DeviceSegmentedRadixSort::SortKeys(room, bytes, unsorted.raw(), sorted.raw(),
                                                   rows * width, rows, offsets.raw(),
                                                   offsets.raw() + 1);
  };
  CHECK(sort(nullptr) == cudaSuccess && sort(Array<char>(bytes).raw()) == cudaSuccess);
  for (int row = 0; row < rows; ++row) std::sort(&keys[row * width], &keys[row * width] + width);
  CHECK(sorted.fetched() == keys);
}

int main() {
  cudaFuncAttributes kernel;
  CHECK(cudaFuncGetAttributes(&kernel, shift) == cudaSuccess && kernel.ptxVersion == 30);
  check_shifts();
  check_halves();
  check_atomics();
  for (const int count : {1, 31, 1000, 4097, 100'003, 3'000'001}) {
    check_thrust<unsigned short>(count);
    check_thrust<unsigned>(count);
    check_thrust<Wide>(count);
    check_segmented_sort(3, count / 3 + 1);
  }
  std::printf("code for compute_30 is right on sm_%d\n", kernel.binaryVersion);
}
