# For a program that uses PTO Perf-Sim. `msimctl submit --dry-run` shows what will run.
version: 1
cases:
  main:
    backend: perf-sim
    # Headers outside the repository belong under `mounts` and `fingerprint` in the daemon's toolchain.
    build: |
      cmake -B build
      cmake --build build
    run: ["build/@PROGRAM@"]      # it writes perf_sim_output/ where it runs
    # shape: [8x2048, 64x2048]    # steps get each as $MSIM_SHAPE
    timeout: 30m
