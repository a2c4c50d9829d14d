schema: 1
# Kepler's cuBLAS refuses GemmEx in every type, and Maxwell's refuses 16-bit arithmetic until 5.3.
when: {sm: "<53"}
component: cublas
run: [sh, "${recipe}/build.sh", "${toolkit}", "${out}"]
