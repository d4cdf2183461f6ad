# Spread the remainder over the cores
s/^#define SPREAD_REMAINDER 0$/#define SPREAD_REMAINDER 1/
