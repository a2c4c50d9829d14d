schema: 1

# The first Linux driver for each CUDA release, oldest first, and the newest PTX that it compiles.
# From 11.0 on a driver also loads the cubins of later releases with the same major version.
drivers:
  - {cuda: "8.0", driver: "375.26", ptx: "5.0"}
  - {cuda: "9.0", driver: "384.81", ptx: "6.0"}
  - {cuda: "9.1", driver: "390.46", ptx: "6.1"}
  - {cuda: "9.2", driver: "396.26", ptx: "6.2"}
  - {cuda: "10.0", driver: "410.48", ptx: "6.3"}
  - {cuda: "10.1", driver: "418.39", ptx: "6.4"}
  - {cuda: "10.2", driver: "440.33", ptx: "6.5"}
  - {cuda: "11.0", driver: "450.80.02", ptx: "7.0"}
  - {cuda: "11.1", driver: "455.32", ptx: "7.1"}
  - {cuda: "11.2", driver: "460.32.03", ptx: "7.2"}
  - {cuda: "11.3", driver: "465.19.01", ptx: "7.3"}
  - {cuda: "11.4", driver: "470.42.01", ptx: "7.4"}
  - {cuda: "11.5", driver: "495.29.05", ptx: "7.5"}
  - {cuda: "11.6", driver: "510.39.01", ptx: "7.6"}
  - {cuda: "11.7", driver: "515.43.04", ptx: "7.7"}
  - {cuda: "11.8", driver: "520.61.05", ptx: "7.8"}
  - {cuda: "12.0", driver: "525.60.13", ptx: "8.0"}
  - {cuda: "12.1", driver: "530.30.02", ptx: "8.1"}
  - {cuda: "12.2", driver: "535.54.03", ptx: "8.2"}
  - {cuda: "12.3", driver: "545.23.06", ptx: "8.3"}
  - {cuda: "12.4", driver: "550.54.14", ptx: "8.4"}
  - {cuda: "12.5", driver: "555.42.02", ptx: "8.5"}
  - {cuda: "12.6", driver: "560.28.03", ptx: "8.5"}
  - {cuda: "12.8", driver: "570.26", ptx: "8.7"}
  - {cuda: "12.9", driver: "575.51.03", ptx: "8.8"}
  - {cuda: "13.0", driver: "580.65.06", ptx: "9.0"}
  - {cuda: "13.1", driver: "590.44.01", ptx: "9.1"}
  - {cuda: "13.2", driver: "595.45.04", ptx: "9.2"}
