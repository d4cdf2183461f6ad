# For a CMake project that uses find_package(ASC). `msimctl submit --dry-run` shows what will run.
version: 1
cases:
  main:
    soc: Ascend910B1              # a list is a matrix; `msimctl doctor` names the installed ones
    # The simulator needs a build of its own, and source lines need -g.
    build: |
      cmake -B build -DCMAKE_ASC_RUN_MODE=sim -DCMAKE_ASC_ARCHITECTURES="$MSIM_ARCH" -DCMAKE_ASC_FLAGS=-g
      cmake --build build
    run: ["build/@PROGRAM@"]
    # shape: [8x2048, 64x2048]    # steps get each as $MSIM_SHAPE
    # prepare: python3 scripts/gen_data.py
    # Without `verify`, a faster kernel with wrong results passes.
    # verify: python3 scripts/verify_result.py output/output.bin output/golden.bin
    timeout: 2h
