version: 1
cases:
  add:
    backend: model
    shape: 128x2048
    dtype: float32
    build: cc -O2 -o add add.c
    run: [./add, "${MSIM_SHAPE}"]
    verify: grep -x 0 wrong.txt
