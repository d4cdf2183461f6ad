# For an msOpGen project. `msimctl submit --dry-run` shows what will run.
version: 1
cases:
  main:
    soc: Ascend910B1              # a list is a matrix; `msimctl doctor` names the installed ones
    # For source lines, add -g to the kernel's compile options in op_kernel/CMakeLists.txt.
    # The package is installed beside the source, since CANN itself is read-only.
    build: |
      bash build.sh
      bash build_out/custom_opp_*.run --install-path="$PWD/installed"
    source: installed/vendors/customize/bin/set_env.bash    # "customize" is vendor_name in CMakePresets.json
    # EDIT: the project has no program of its own. Name one that calls the operator, and build it above.
    run: [./call_the_operator]
    # Without `verify`, a faster kernel with wrong results passes.
    # verify: python3 scripts/verify_result.py output/output.bin output/golden.bin
    timeout: 2h
