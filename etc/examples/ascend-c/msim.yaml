# For a CMake project that uses find_package(ASC), with scripts that make its input and check its output.
version: 1
cases:
  add:
    soc: Ascend910B1
    shape: [8x2048, 64x2048]
    dtype: float16
    build: |
      cmake -B build -DCMAKE_ASC_RUN_MODE=sim -DCMAKE_ASC_ARCHITECTURES="$MSIM_ARCH" -DCMAKE_ASC_FLAGS=-g
      cmake --build build
    prepare: python3 scripts/gen_data.py "$MSIM_SHAPE"
    run: [build/add, "${MSIM_SHAPE}"]
    verify: python3 scripts/verify_result.py output/output.bin output/golden.bin
    kernel: add_custom
    timeout: 2h
gate:
  span: 2%
  bubble: 2%
