version: 1
cases:
  matmul_relu:
    backend: model
    build: cc -O2 -o matmul_relu matmul_relu.c
    run: [./matmul_relu]
