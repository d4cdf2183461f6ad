# Give the workspace four slots
s/^#define SLOTS 1$/#define SLOTS 4/
