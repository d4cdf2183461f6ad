# Double-buffer the tiles
s/^#define BUFFERS 1$/#define BUFFERS 2/
