schema: 1
# Fits CUDA 10.2's libraries to CUDA 11's headers. cuBLAS has a layer of its own.
run: [sh, "${recipe}/install.sh", "${recipe}", "${toolkit}", "${out}"]
