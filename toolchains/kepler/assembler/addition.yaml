schema: 1
# Teaches CUDA 11's nvcc sm_30. stages.hpp says how.
run: [sh, "${recipe}/install.sh", "${recipe}", "${toolkit}", "${out}"]
