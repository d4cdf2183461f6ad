# An operator on msim's own pipeline model, which needs no CANN. Try BUFFERS 2 in add.c.
version: 1
cases:
  add:
    backend: model                 # for CANN: msprof-sim, msprof-device or msprof-system
    shape: 128x2048                # a list is a matrix
    dtype: float32
    build: cc -O2 -o add add.c    # build, prepare and verify are shell
    run: [./add, "${MSIM_SHAPE}"]  # an argument list
    verify: grep -x 0 wrong.txt
