version: 1
cases:
  scale:
    backend: model
    build: cc -O2 -o scale scale.c
    run: [./scale]
