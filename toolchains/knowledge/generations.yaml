schema: 1

# last_driver is the last for Linux. A generation with no last_cuda is still current.
generations:
  - {name: Fermi, sm: [20, 21], first_cuda: "3.0", last_cuda: "8.0", last_driver: "390.157"}
  - {name: Kepler, sm: [30, 32], first_cuda: "5.0", last_cuda: "10.2", last_driver: "470.256.02", last_cudnn: "8.7"}
  - {name: Kepler, sm: [35, 37], first_cuda: "5.0", last_cuda: "11.8", last_driver: "470.256.02", last_cudnn: "8.7"}
  - {name: Maxwell, sm: [50, 52, 53], first_cuda: "6.0", last_cuda: "12.9", last_driver: "580", last_cudnn: "9.10"}
  - {name: Pascal, sm: [60, 61, 62], first_cuda: "8.0", last_cuda: "12.9", last_driver: "580", last_cudnn: "9.10"}
  - {name: Volta, sm: [70, 72], first_cuda: "9.0", last_cuda: "12.9", last_driver: "580", last_cudnn: "9.10"}
  - {name: Turing, sm: [75], first_cuda: "10.0"}
  - {name: Ampere, sm: [80], first_cuda: "11.0"}
  - {name: Ampere, sm: [86], first_cuda: "11.1"}
  - {name: Ampere, sm: [87], first_cuda: "11.4"}
  - {name: Ada, sm: [89], first_cuda: "11.8"}
  - {name: Hopper, sm: [90], first_cuda: "11.8"}
  - {name: Blackwell, sm: [100, 120], first_cuda: "12.8"}
  - {name: Blackwell, sm: [101], first_cuda: "12.8", last_cuda: "12.9"}
  - {name: Blackwell, sm: [103, 121], first_cuda: "12.9"}
  - {name: Blackwell, sm: [110], first_cuda: "13.0"}
