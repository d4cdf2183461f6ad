version: 1
cases:
  square:
    backend: model
    build: cc -O2 -o square square.c
    run: [./square]
